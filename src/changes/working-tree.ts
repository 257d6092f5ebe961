import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { once } from 'es-toolkit';
import { folderOf } from '../common/paths.js';
import { OUTPUT_FILES } from '../results/files.js';
import { type Git, records } from './git.js';
import { readIndex } from './index-entries.js';
import { hashOnDisk, modeOnDisk, SUBMODULE_MODE, SYMLINK_MODE, type Tree } from './tree.js';

const INSTALLED = /(^|\/)(node_modules|__pycache__|\.venv|\.greenroom)(\/|$)/;

export interface WorkingTree extends Tree {
  /** Files that differ from the last commit, deleted ones too. */
  uncommitted: string[];
  /** Every file that is not ignored, whether or not it counts as part of the tree. */
  visible: string[];
  /** What git does not track, ignored or not. A folder that is ignored whole is listed in place of its files. */
  untracked: string[];
}

/** An earlier run's `--out` folder is not a change to the project. */
function withoutOutputs(untracked: string[]): string[] {
  const all = new Set(untracked);
  const isOutputFolder = (folder: string): boolean =>
    [OUTPUT_FILES.results, OUTPUT_FILES.comment].every((name) => all.has(posix.join(folder, name)));
  const names: string[] = Object.values(OUTPUT_FILES);
  return untracked.filter((file) => !(names.includes(posix.basename(file)) && isOutputFolder(folderOf(file))));
}

async function hashUncommitted(git: Git, root: string, files: string[]): Promise<[string, string][]> {
  const isPlain = (file: string): boolean =>
    !/^"|[\r\n]/.test(file) && Boolean(lstatSync(join(root, file), { throwIfNoEntry: false })?.isFile());
  const plain = files.filter(isPlain);
  const ids =
    plain.length > 0 ? (await git(['hash-object', '--stdin-paths'], { input: plain.join('\n') })).split('\n') : [];
  const byGit = new Map(plain.map((file, index) => [file, `${modeOnDisk(lstatSync(join(root, file)))} ${ids[index]}`]));
  return files.map((file) => [file, byGit.get(file) ?? hashOnDisk(join(root, file))]);
}

/** With `trackedOnly`, untracked files are no part of the tree, as suits a CI job's build products. */
export async function readWorkingTree(git: Git, root: string, trackedOnly: boolean): Promise<WorkingTree> {
  const [index, status] = await Promise.all([
    readIndex(git, root),
    git([
      'status',
      '--porcelain',
      '-z',
      '--untracked-files=all',
      '--ignored=matching',
      '--no-renames',
      '--ignore-submodules=untracked',
    ]),
  ]);
  const ids = new Map(index.map(({ file, mode, id }) => [file, `${mode} ${id}`]));
  const filesOfMode = (wanted: string): string[] => index.flatMap(({ file, mode }) => (mode === wanted ? file : []));
  const symlinks = filesOfMode(SYMLINK_MODE);

  const entries = records(status).map((entry) => ({
    mark: entry.slice(0, 2),
    file: entry.slice(3).replace(/\/$/, ''),
  }));
  const marked = (isWanted: (mark: string) => boolean): string[] =>
    entries.flatMap(({ mark, file }) => (isWanted(mark) ? file : []));
  const ignored = marked((mark) => mark === '!!');
  const untracked = withoutOutputs(marked((mark) => mark === '??').filter((file) => !INSTALLED.test(file)));
  const uncommitted = [...marked((mark) => mark !== '??' && mark !== '!!'), ...(trackedOnly ? [] : untracked)];
  for (const file of uncommitted) {
    const stats = lstatSync(join(root, file), { throwIfNoEntry: false });
    if (stats) ids.set(file, '');
    else ids.delete(file);
    if (stats?.isSymbolicLink()) symlinks.push(file);
  }

  const files = [...ids.keys()];
  return {
    root,
    files,
    symlinks,
    notCheckedOut: index.flatMap(({ file, isCheckedOut }) => (isCheckedOut ? [] : file)),
    submodules: filesOfMode(SUBMODULE_MODE),
    uncommitted,
    untracked: [...ignored, ...untracked],
    unlisted: trackedOnly ? [...ignored, ...untracked] : ignored,
    visible: trackedOnly ? [...files, ...untracked] : files,
    has: (file) => ids.has(file),
    contentIds: once(async () => {
      const present = uncommitted.filter((file) => ids.has(file));
      for (const [file, id] of await hashUncommitted(git, root, present)) ids.set(file, id);
      return ids;
    }),
  };
}
