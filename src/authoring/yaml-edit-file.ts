import { readFile } from 'node:fs/promises';
import { UsageError } from '../common/errors.js';
import { writeAtomically } from '../common/files.js';

/** A file's text with its byte-order mark, or undefined when there is no such file. */
export async function readForEditing(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** `before` is what `readForEditing` gave. */
export async function writeUnlessChanged(path: string, before: string | undefined, after: string): Promise<void> {
  if ((await readForEditing(path)) !== before)
    throw new UsageError(`${path} has changed since it was read, so it was left as it is. Try again.`);
  if (after !== before) await writeAtomically(path, after);
}
