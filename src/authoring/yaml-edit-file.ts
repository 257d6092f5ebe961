import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { UsageError } from '../common/errors.js';
import { writeAtomically } from '../common/files.js';
import { decodeText } from '../config/reader.js';

export interface FileChange {
  path: string;
  /** What `readForEditing` gave. */
  before: string | undefined;
  after: string;
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

async function readIfPresent(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** A file's text with its byte-order mark, or undefined if it is missing. Throws a `FileFault` if it is not UTF-8. */
export async function readForEditing(path: string): Promise<string | undefined> {
  const bytes = await readIfPresent(path);
  if (bytes) decodeText(bytes);
  return bytes?.toString();
}

/** Locks a file, so that two commands cannot both find it unchanged and then overwrite each other's edit. */
async function withLock(path: string, work: () => Promise<void>): Promise<void> {
  const lock = `${path}.lock`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(lock, '', { flag: 'wx' }).catch((error) => {
    if (codeOf(error) !== 'EEXIST') throw error;
    throw new UsageError(`Another command is writing ${path}. Try again, or delete ${lock} if none is.`);
  });
  await work().finally(() => rm(lock));
}

/** Writes a file and the files that it names: all of them, or none. */
export function writeTogether(main: FileChange, named: FileChange[]): Promise<void> {
  return withLock(main.path, async () => {
    const written: FileChange[] = [];
    try {
      for (const change of [...named, main]) {
        const { path, before, after } = change;
        if ((await readIfPresent(path))?.toString() !== before)
          throw new UsageError(`${path} has changed since it was read, so nothing was written. Try again.`);
        if (after === before) continue;
        await writeAtomically(path, after);
        written.push(change);
      }
    } catch (error) {
      for (const { path, before } of written) await (before === undefined ? rm(path) : writeAtomically(path, before));
      throw error;
    }
  });
}
