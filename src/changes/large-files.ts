import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Git, records } from './git.js';

const LONGEST_POINTER = 1_024;

function stateOf(path: string): 'absent' | 'pointer' | 'content' {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return 'absent';
  const isPointer = stats.size <= LONGEST_POINTER && readFileSync(path, 'utf8').startsWith('version https://git-lfs');
  return isPointer ? 'pointer' : 'content';
}

/** Gives a checkout the content of those files in Git LFS that have it in the working tree. Returns the others. */
export async function fillLargeFiles(git: Git, workingTree: string, checkout: string): Promise<string[]> {
  const pointers = records(await git(['ls-files', '-z', ':(attr:filter=lfs)'])).filter(
    (file) => stateOf(join(checkout, file)) === 'pointer',
  );
  const wanted = new Set(pointers.filter((file) => stateOf(join(workingTree, file)) === 'content'));
  if (wanted.size === 0) return pointers;
  // Git would take a pointer that is there for up to date.
  for (const file of wanted) rmSync(join(checkout, file));
  await git(['checkout-index', '--stdin', '-z'], { input: [...wanted].join('\0'), env: { GIT_LFS_SKIP_SMUDGE: '0' } });
  return pointers.filter((file) => !wanted.has(file));
}
