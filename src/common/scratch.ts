import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashBytes } from './hash.js';
import { isRunning } from './processes.js';

const REMOVAL = { recursive: true, force: true, maxRetries: 2 };
const folders = new Set<string>();
// Containers can share a temporary folder without sharing process ids.
const PREFIX = `greenroom-${hashBytes(hostname()).slice(0, 6)}-`;

process.on('exit', () => {
  for (const folder of folders) {
    try {
      rmSync(folder, REMOVAL);
    } catch {
      // A leftover in the temporary folder must not change the exit code.
    }
  }
});

/** A temporary folder, which is removed when the process exits at the latest. */
export function makeScratch(purpose: string): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-${purpose}-`)));
  folders.add(folder);
  return folder;
}

export async function removeScratch(folder: string): Promise<void> {
  await rm(folder, REMOVAL).then(
    () => folders.delete(folder),
    () => {},
  );
}

/** Removes the temporary folders of runs that were killed. */
export async function clearAbandonedScratch(): Promise<void> {
  const abandoned = (await readdir(tmpdir())).filter((name) => {
    const pid = name.startsWith(PREFIX) ? Number.parseInt(name.slice(PREFIX.length), 10) : 0;
    return pid > 0 && !isRunning(pid);
  });
  await Promise.all(abandoned.map((name) => removeScratch(join(tmpdir(), name))));
}
