import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { makeScratch, removeScratch } from '../common/scratch.js';
import { type Git, GitError, gitIn, records } from './git.js';
import { SUBMODULE_MODE, SYMLINK_MODE, type Tree } from './tree.js';

export interface Checkout extends Tree {
  remove(): Promise<void>;
}

interface Entry {
  mode: string;
  id: string;
  file: string;
}

async function listCommit(git: Git, commit: string): Promise<Entry[]> {
  return records(await git(['ls-tree', '-r', '-z', commit])).map((entry) => {
    const tab = entry.indexOf('\t');
    const [mode = '', , id = ''] = entry.slice(0, tab).split(' ');
    return { mode, id, file: entry.slice(tab + 1) };
  });
}

/** Uses an index of its own, so that the user's index, branches, hooks and worktree list are untouched. */
async function writeCommit(source: string, commit: string, target: string, indexFile: string): Promise<Entry[]> {
  await mkdir(target, { recursive: true });
  const git = gitIn(source, { GIT_INDEX_FILE: indexFile });
  const plain = ['-c', 'core.sparseCheckout=false', '-c', 'core.fsmonitor=false', '-c', 'core.splitIndex=false'];
  const [entries] = await Promise.all([listCommit(git, commit), git([...plain, 'read-tree', commit])]);
  await git([...plain, '-c', 'checkout.workers=0', `--work-tree=${target}`, 'checkout-index', '--all', '--force']);

  for (const { mode, id, file } of entries) {
    if (mode !== SUBMODULE_MODE || !existsSync(join(source, file, '.git'))) continue;
    await writeCommit(join(source, file), id, join(target, file), `${indexFile}-${id}`).catch((error) => {
      throw new GitError(`The submodule ${file} lacks base's commit ${id.slice(0, 7)}. Fetch it. (${error.message})`);
    });
  }
  return entries;
}

/** Writes a commit's files to a temporary folder, outside the working tree so that no import can find its way back. */
export async function checkOut(source: string, commit: string, name: string): Promise<Checkout> {
  const scratch = makeScratch('base');
  const root = join(scratch, 'tree', name);
  const entries = await writeCommit(source, commit, root, join(scratch, 'index'));
  const ids = new Map(entries.map(({ file, id }) => [file, id]));
  return {
    root,
    files: [...ids.keys()],
    symlinks: entries.filter(({ mode }) => mode === SYMLINK_MODE).map(({ file }) => file),
    has: (file) => ids.has(file),
    contentIds: async () => ids,
    remove: () => removeScratch(scratch),
  };
}
