import { createReadStream } from 'node:fs';
import { mkdir, open, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { allEnded } from '../common/async.js';
import { cached } from '../common/collections.js';
import { messageOf, UsageError } from '../common/errors.js';
import type { FileContent } from '../common/files.js';
import { writeAtomically } from '../common/files.js';
import { LIMITS, mebibytes } from '../common/limits.js';
import { type CommentOptions, renderComment } from '../report/comment/comment.js';
import { renderReport } from '../report/html.js';
import { renderJunit } from '../report/junit.js';
import type { Results } from '../results/conclusions.js';
import { type Digest, digestOf } from '../results/digest.js';
import { OUTPUT_FILES } from '../results/files.js';
import { loadPageAssets } from './page-assets.js';
import { readResults } from './read.js';
import { serialiseResults } from './serialise.js';

export interface OutputOptions {
  comment?: CommentOptions;
  /** Earlier runs, for the report's history. */
  history?: Results[];
  /** Further runs to plot, whose cases are not at hand. */
  digests?: Digest[];
  /** A `results.json` of these results, which is quicker to copy than to write again. */
  written?: string;
}

/** A results.csv is written only for a dataset. One without Greenroom's header is the user's own, and stays. */
async function earlierOutputs(folder: string): Promise<string[]> {
  const grid = await open(join(folder, OUTPUT_FILES.grid)).catch(() => undefined);
  const start = await grid?.read().finally(() => grid.close());
  const isOurs = String(start?.buffer).includes('"agent","suite","case"');
  return Object.values(OUTPUT_FILES).filter((name) => name !== OUTPUT_FILES.grid || isOurs);
}

/** Call it before a run: an earlier pass must not stand in for a run that ends without results. */
export async function clearOutputs(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await Promise.all((await earlierOutputs(folder)).map((name) => rm(join(folder, name), { force: true })));
  } catch (error) {
    throw new UsageError(`The results cannot be written to ${folder} (${messageOf(error)}). Choose another folder.`);
  }
}

export async function reportOf(
  results: Results,
  { history = [], digests = [] }: OutputOptions,
): Promise<Iterable<string>> {
  const known = new Map([...digests, digestOf(results)].map((digest) => [digest.id, digest]));
  for (const run of history) cached(known, run.run.id, () => digestOf(run));
  return renderReport(results, { runs: history, digests: [...known.values()] }, await loadPageAssets('report'));
}

/** Returns the paths of the files that it wrote. */
export async function writeOutputs(results: Results, folder: string, options: OutputOptions = {}): Promise<string[]> {
  const contents: [name: string, content: FileContent][] = [
    [OUTPUT_FILES.results, options.written ? createReadStream(options.written) : serialiseResults(results)],
    [OUTPUT_FILES.comment, renderComment(results, options.comment)],
    [OUTPUT_FILES.junit, renderJunit(results)],
    [OUTPUT_FILES.report, await reportOf(results, options)],
  ];
  if (results.suites.some(({ columns }) => columns)) {
    contents.push([OUTPUT_FILES.grid, (await import('../report/grid.js')).renderGrid(results)]);
  }
  await allEnded(contents.map(([name, content]) => writeAtomically(join(folder, name), content)));
  return contents.map(([name]) => join(folder, name));
}

/** Reads a `results.json`, or the one in a folder. */
export async function loadResults(path: string): Promise<Results> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const file = isFolder ? join(path, OUTPUT_FILES.results) : path;
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile())
    throw new UsageError(`There is no ${file}. Give the output folder of a run, or its results.json.`);
  if (stats.size > LIMITS.resultsBytes) {
    throw new UsageError(
      `${file} is larger than the limit of ${mebibytes(LIMITS.resultsBytes)}. Evaluate fewer cases at a time.`,
    );
  }
  return readResults(await readFile(file), file);
}
