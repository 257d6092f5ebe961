import { readFile, stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { type UnzipFileFilter, unzipSync } from 'fflate';
import { messageOf, UsageError } from '../common/errors.js';
import { LIMITS, mebibytes } from '../common/limits.js';
import type { Results } from '../results/conclusions.js';
import { OUTPUT_FILES } from '../results/files.js';
import { readResults } from './read.js';

/** Reads the `results.json` in a downloaded artifact. Nothing is unpacked to disk. */
export async function loadZippedResults(path: string): Promise<Results> {
  const refuseIfLarge = (what: string, bytes: number): void => {
    if (bytes > LIMITS.resultsBytes)
      throw new UsageError(
        `${what} is larger than the limit of ${mebibytes(LIMITS.resultsBytes)}. Evaluate fewer cases at a time.`,
      );
  };
  refuseIfLarge(path, (await stat(path)).size);
  const zip = await readFile(path);
  const unzip = (filter: UnzipFileFilter): Uint8Array[] => {
    try {
      return Object.values(unzipSync(zip, { filter }));
    } catch (error) {
      throw new UsageError(`${path} is not a complete zip file (${messageOf(error)}). Download it again.`);
    }
  };

  const found: { name: string; originalSize: number }[] = [];
  unzip((entry) => {
    if (posix.basename(entry.name) === OUTPUT_FILES.results) found.push(entry);
    return false;
  });
  const [entry, another] = found;
  if (!entry) throw new UsageError(`${path} holds no ${OUTPUT_FILES.results}. Give the artifact of a Greenroom run.`);
  if (another)
    throw new UsageError(`${path} holds several runs. Unpack it and give one, or join shards with "greenroom merge".`);
  const source = `${entry.name} in ${path}`;
  refuseIfLarge(source, entry.originalSize);
  return readResults(unzip(({ name }) => name === entry.name)[0] ?? new Uint8Array(), source);
}
