import { randomBytes } from 'node:crypto';
import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';

const CHUNK_LENGTH = 32 * 1024;

export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export type FileContent = string | Uint8Array | Iterable<string> | Readable;

/** A reader sees the old file or the whole new one. A link is followed, and permissions are kept. */
export async function writeAtomically(path: string, content: FileContent): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const temporary = `${target}.${randomBytes(4).toString('hex')}.tmp`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await writeFile(
      temporary,
      typeof content === 'string' || content instanceof Uint8Array || content instanceof Readable
        ? content
        : inChunks(content),
    );
    const existing = await stat(target).catch(() => undefined);
    if (existing) await chmod(temporary, existing.mode);
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
