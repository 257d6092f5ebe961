import type { CommandDefinition } from './arguments.js';
import { analyzeCommand } from './commands/analyze.js';
import { batchesCommand } from './commands/batches.js';
import { calibrateCommand } from './commands/calibrate.js';
import { compareCommand } from './commands/compare.js';
import { demoCommand } from './commands/demo.js';
import { importCommand } from './commands/import.js';
import { initCommand } from './commands/init.js';
import { mergeCommand } from './commands/merge.js';
import { planCommand } from './commands/plan.js';
import { publishCommand } from './commands/publish.js';
import { recordCommand } from './commands/record.js';
import { reportCommand } from './commands/report.js';
import { runCommand } from './commands/run.js';
import { serveCommand } from './commands/serve.js';
import { validateCommand } from './commands/validate.js';

/** In the order in which `--help` lists them. */
export const COMMANDS: CommandDefinition[] = [
  demoCommand,
  initCommand,
  validateCommand,
  planCommand,
  runCommand,
  mergeCommand,
  recordCommand,
  importCommand,
  reportCommand,
  serveCommand,
  batchesCommand,
  publishCommand,
  compareCommand,
  calibrateCommand,
  analyzeCommand,
];
