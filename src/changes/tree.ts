import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { hashBytes, hashValue } from '../common/hash.js';

/** The files of one side, on disk under `root`. */
export interface Tree {
  root: string;
  /** Each file's mode and git's id for its content. Uncommitted content is hashed on first use. */
  contentIds(): Promise<Map<string, string>>;
  /** The keys of `contentIds`. */
  files: string[];
  has(file: string): boolean;
  symlinks: string[];
  submodules: string[];
  /** What is on disk and not among `files`. A folder that is ignored whole is listed in place of its files. */
  unlisted: string[];
  /** Those of `files` that a sparse checkout leaves out. */
  notCheckedOut: string[];
}

export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

const OWNER_MAY_RUN = 0o100;

/** The mode that git would give a plain file. */
export function modeOnDisk({ mode }: Stats): string {
  return mode & OWNER_MAY_RUN ? '100755' : '100644';
}

/** For what git does not track, such as a generated prompt, and for folders. */
export function hashOnDisk(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return `${modeOnDisk(stats)} ${hashBytes(readFileSync(path))}`;
  if (!stats?.isDirectory()) return 'absent';
  const names = readdirSync(path).filter((name) => name !== '.git' && name !== 'node_modules');
  return hashValue(names.sort().map((name) => [name, hashOnDisk(join(path, name))]));
}
