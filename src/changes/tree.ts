import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hashBytes, hashValue } from '../common/hash.js';

/** The files of one side, on disk under `root`. */
export interface Tree {
  root: string;
  /** Git's id for each file's content. Uncommitted content is hashed on first use. */
  contentIds(): Promise<Map<string, string>>;
  /** The keys of `contentIds`. */
  files: string[];
  has(file: string): boolean;
  symlinks: string[];
  /** Those of `files` that a sparse checkout leaves out. */
  notCheckedOut: string[];
}

export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** For what git does not track, such as a generated prompt, and for folders. */
export function hashOnDisk(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return hashBytes(readFileSync(path));
  if (!stats?.isDirectory()) return 'absent';
  const names = readdirSync(path).filter((name) => name !== '.git' && name !== 'node_modules');
  return hashValue(names.sort().map((name) => [name, hashOnDisk(join(path, name))]));
}
