import { isAbsolute, join, relative } from 'node:path';
import { renderTerminal } from '../report/terminal.js';
import { OUTPUT_FILES } from '../results/files.js';
import type { Results } from '../results/results.js';
import type { Batches } from '../store/batches.js';
import { historyOf } from '../store/history.js';
import { writeOutputs } from '../store/outputs.js';
import { EXIT_CODES, paint, print, say } from './console.js';

export function shortPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith('..') && isAbsolute(path) ? path : short || '.';
}

/** Writes a run's outputs, keeps it as a batch, and gives its verdict. */
export async function finishRun(results: Results, folder: string, batches?: Batches): Promise<void> {
  await writeOutputs(results, folder, batches && (await historyOf(results, batches, 'brief')));
  await batches?.keep(results, join(folder, OUTPUT_FILES.results));
  print(renderTerminal(results, paint));
  say(`Results: ${shortPath(folder)}`);
  say(`Report: ${shortPath(join(folder, OUTPUT_FILES.report))}`);
  process.exitCode = EXIT_CODES[results.verdict];
}
