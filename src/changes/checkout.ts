import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Variables } from '../common/processes.js';
import { makeScratch, removeScratch } from '../common/scratch.js';
import { GitError, gitIn } from './git.js';
import { type IndexEntry, readIndex } from './index-entries.js';
import { fillLargeFiles } from './large-files.js';
import { SUBMODULE_MODE, SYMLINK_MODE, type Tree } from './tree.js';

export interface Checkout extends Tree {
  /** Files in Git LFS that were left as pointers, since the working tree does not have their content either. */
  pointers: string[];
  remove(): Promise<void>;
}

const OWN_INDEX = ['core.fsmonitor=false', 'core.splitIndex=false', 'index.sparse=false', 'checkout.workers=0'].flatMap(
  (setting) => ['-c', setting],
);

/**
 * Uses an index of its own, so that the user's index, branches and worktree list are untouched. A sparse checkout's
 * patterns apply, and what a partial clone lacks is fetched in one request.
 */
async function writeCommit(
  source: string,
  commit: string,
  target: string,
  env: Variables & { GIT_INDEX_FILE: string },
): Promise<{ entries: IndexEntry[]; pointers: string[] }> {
  await mkdir(target, { recursive: true });
  const inSource = gitIn(source, env);
  const git: typeof inSource = (args, options) => inSource([...OWN_INDEX, `--work-tree=${target}`, ...args], options);
  await git(['read-tree', '--reset', '-u', '--no-recurse-submodules', commit], { env: { GIT_LFS_SKIP_SMUDGE: '1' } });
  const [entries, pointers] = await Promise.all([readIndex(git, target), fillLargeFiles(git, source, target)]);

  for (const { mode, id, file } of entries) {
    if (mode !== SUBMODULE_MODE || !existsSync(join(source, file, '.git'))) continue;
    const own = { ...env, GIT_INDEX_FILE: `${env.GIT_INDEX_FILE}-${id}` };
    await writeCommit(join(source, file), id, join(target, file), own).catch((error) => {
      throw new GitError(`The submodule ${file} lacks base's commit ${id.slice(0, 7)}. Fetch it. (${error.message})`);
    });
  }
  return { entries, pointers };
}

/** Writes a commit's files to a temporary folder, outside the working tree so that no import can find its way back. */
export async function checkOut(source: string, commit: string, name: string, env: Variables): Promise<Checkout> {
  const scratch = makeScratch('base');
  const root = join(scratch, 'tree', name);
  const { entries, pointers } = await writeCommit(source, commit, root, {
    ...env,
    GIT_INDEX_FILE: join(scratch, 'index'),
  });
  const ids = new Map(entries.map(({ file, mode, id }) => [file, `${mode} ${id}`]));
  return {
    root,
    files: [...ids.keys()],
    symlinks: entries.filter(({ mode }) => mode === SYMLINK_MODE).map(({ file }) => file),
    submodules: entries.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ file }) => file),
    unlisted: [],
    notCheckedOut: entries.filter(({ isCheckedOut }) => !isCheckedOut).map(({ file }) => file),
    pointers,
    has: (file) => ids.has(file),
    contentIds: async () => ids,
    remove: () => removeScratch(scratch),
  };
}
