import type { CommandDefinition } from './arguments.js';

/** In the order in which `--help` lists them. */
export const COMMANDS: [name: string, load: () => Promise<CommandDefinition>][] = [
  ['demo', async () => (await import('./commands/demo.js')).demoCommand],
  ['init', async () => (await import('./commands/init.js')).initCommand],
  ['validate', async () => (await import('./commands/validate.js')).validateCommand],
  ['plan', async () => (await import('./commands/plan.js')).planCommand],
  ['run', async () => (await import('./commands/run.js')).runCommand],
  ['merge', async () => (await import('./commands/merge.js')).mergeCommand],
  ['record', async () => (await import('./commands/record.js')).recordCommand],
  ['import', async () => (await import('./commands/import.js')).importCommand],
  ['report', async () => (await import('./commands/report.js')).reportCommand],
  ['serve', async () => (await import('./commands/serve.js')).serveCommand],
  ['batches', async () => (await import('./commands/batches.js')).batchesCommand],
  ['publish', async () => (await import('./commands/publish.js')).publishCommand],
  ['compare', async () => (await import('./commands/compare.js')).compareCommand],
  ['calibrate', async () => (await import('./commands/calibrate.js')).calibrateCommand],
  ['analyze', async () => (await import('./commands/analyze.js')).analyzeCommand],
];
