import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Git, records } from './git.js';

export interface IndexEntry {
  file: string;
  mode: string;
  id: string;
  /** False for a file that a sparse checkout leaves out. */
  isCheckedOut: boolean;
}

const SKIP_WORKTREE = 'S';

/** What git's index lists for the files under `root`. */
export async function readIndex(git: Git, root: string): Promise<IndexEntry[]> {
  return records(await git(['ls-files', '--stage', '-t', '-z'])).map((entry) => {
    const tab = entry.indexOf('\t');
    const [tag, mode = '', id = ''] = entry.slice(0, tab).split(' ');
    const file = entry.slice(tab + 1);
    // People also set that flag by hand, on a file that they have edited.
    return { file, mode, id, isCheckedOut: tag !== SKIP_WORKTREE || existsSync(join(root, file)) };
  });
}
