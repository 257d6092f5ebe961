import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const REMOVAL = { recursive: true, force: true, maxRetries: 2 };
const folders = new Set<string>();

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
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `greenroom-${purpose}-`)));
  folders.add(folder);
  return folder;
}

export async function removeScratch(folder: string): Promise<void> {
  await rm(folder, REMOVAL).then(
    () => folders.delete(folder),
    () => {},
  );
}
