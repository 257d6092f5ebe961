import { constants, existsSync } from 'node:fs';
import { chmod, cp, readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { makeScratch, removeScratch } from '../common/scratch.js';

// SQLite keeps its latest writes beside the database.
const COMPANIONS = ['-wal', '-journal'];
const OWNER_MAY_WRITE = 0o200;

/** A snapshot is often kept read-only, to protect it. */
async function makeWritable(path: string): Promise<void> {
  const stats = await stat(path);
  await chmod(path, stats.mode | OWNER_MAY_WRITE);
  if (stats.isDirectory()) for (const name of await readdir(path)) await makeWritable(join(path, name));
}

async function copy(source: string, target: string): Promise<void> {
  await cp(source, target, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE });
  await makeWritable(target);
}

/** Runs `work` with its own copy of each snapshot file, by name. */
export async function withFileCopies<T>(
  root: string,
  files: Record<string, string> = {},
  work: (copies: Record<string, string> | undefined) => Promise<T>,
): Promise<T> {
  const entries = Object.entries(files);
  if (entries.length === 0) return work(undefined);
  const scratch = makeScratch('snapshot');
  try {
    const copies: Record<string, string> = {};
    for (const [index, [name, file]] of entries.entries()) {
      const source = await realpath(join(root, file));
      const target = join(scratch, String(index), basename(file));
      await copy(source, target);
      for (const suffix of COMPANIONS) if (existsSync(source + suffix)) await copy(source + suffix, target + suffix);
      copies[name] = target;
    }
    return await work(copies);
  } finally {
    await removeScratch(scratch);
  }
}
