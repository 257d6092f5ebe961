import { isAbsolute, join, relative } from 'node:path';
import { messageOf } from '../common/errors.js';
import { renderTerminal } from '../report/terminal.js';
import { OUTPUT_FILES } from '../results/files.js';
import type { Batches } from '../store/batches.js';
import type { KeptRun } from '../store/keep-run.js';
import type { OutputOptions } from '../store/outputs.js';
import { writeOutputs } from '../store/outputs.js';
import { complain, EXIT_CODES, paint, print, say } from './console.js';

export function shortPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith('..') && isAbsolute(path) ? path : short || '.';
}

/** Prints a run's verdict, and then writes its outputs, so that a full disk cannot hide the verdict. */
export async function finishRun(
  { results, failure }: KeptRun,
  folder: string,
  earlier?: { batches: Batches; history: Promise<OutputOptions> },
): Promise<void> {
  print(renderTerminal(results, paint));
  process.exitCode = EXIT_CODES[results.verdict];
  const reportLoss = (what: string, cause: unknown): void => {
    complain(`${what} (${messageOf(cause)}). Make room or choose another folder, then run again.`);
    if (results.verdict === 'passed') process.exitCode = EXIT_CODES.error;
  };
  if (failure) reportLoss('The run could not be kept as a batch', failure);
  try {
    const written = failure ? undefined : earlier?.batches.resultsFile(results.run.id);
    await writeOutputs(results, folder, { ...(await earlier?.history), written });
    say(`Results: ${shortPath(folder)}`);
    say(`Report: ${shortPath(join(folder, OUTPUT_FILES.report))}`);
  } catch (error) {
    reportLoss(`The results could not be written to ${shortPath(folder)}`, error);
  }
}
