import { AnalysisFailed, analyze } from '../../analysis/analyze.js';
import { openWorkspace } from '../../changes/workspace.js';
import { stopSignal } from '../../common/signals.js';
import { analysisText } from '../../report/analysis.js';
import { Batches } from '../../store/batches.js';
import {
  type CommandDefinition,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { complain, EXIT_CODES, print } from '../console.js';
import { storedRun } from '../stored-runs.js';

async function analyzeRun(name: string, flags: ProjectFlags & { model?: string; json?: boolean }): Promise<void> {
  const workspace = await openWorkspace(workspaceOptions(flags));
  const results = await storedRun(name, new Batches(workspace.project));
  try {
    const analysis = await analyze(workspace, results, { signal: stopSignal(), model: flags.model });
    print(flags.json ? JSON.stringify(analysis, null, 2) : analysisText(analysis));
  } catch (error) {
    if (!(error instanceof AnalysisFailed)) throw error;
    complain(error.message);
    process.exitCode = EXIT_CODES.error;
  }
}

export const analyzeCommand: CommandDefinition = (program) =>
  program
    .command('analyze')
    .description('ask a model why cases failed, and for a fix; changes no verdict and no file')
    .argument('[run]', 'a batch, a results.json or its folder', 'latest')
    .option('--model <name>', "the model to ask, at the judge's endpoint (default: the judge's)")
    .option('--json', 'print the analysis as JSON')
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom run --base main; greenroom analyze'))
    .action(analyzeRun);
