import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Checkout } from '../changes/checkout.js';
import type { Footprint } from '../changes/footprint.js';
import { mayMatter } from '../changes/unlisted.js';
import type { WorkingTree } from '../changes/working-tree.js';
import { folderOf } from '../common/paths.js';
import { isEnvFile } from '../secrets/env-files.js';
import type { AgentCode } from './agent-code.js';

/** What the working tree holds and git does not track. Any of it may have been built from head's code. */

/** What the agent may read on head, or did read on base, that a checkout of base does not have. */
export function missingFromBase(
  head: WorkingTree,
  base: Checkout,
  changed: string[],
  footprint: Footprint,
  code: AgentCode,
): string[] {
  // A file that counts as part of the change, or lies outside the footprint, is missed only if base's code names it.
  const untracked = head.untracked
    .filter((path) => mayMatter(head.root, path) && !isEnvFile(path) && !base.has(path))
    .filter((path) => (!head.has(path) && footprint.mayHold(path)) || code.names(posix.basename(path)));
  // Head says nothing of whether the agent needed a file that the change removes.
  const removed = new Set(changed.filter((file) => !head.has(file) && footprint.mayHold(file)));
  const unwritten = [...base.pointers, ...base.notCheckedOut].filter((file) => removed.has(file));
  return [...untracked, ...unwritten].filter((path) => !footprint.excludes(path));
}

/** Gives base the `.env` files that git does not track. Where base tracks one of the same name, that one stays. */
export function copyEnvFiles(
  untracked: string[],
  head: string,
  base: string,
  relocate: (text: string) => string,
): void {
  for (const file of untracked.filter(isEnvFile)) {
    const [source, target] = [join(head, file), join(base, file)];
    const isWanted = existsSync(join(base, folderOf(file))) && !existsSync(target);
    if (isWanted && statSync(source, { throwIfNoEntry: false })?.isFile())
      writeFileSync(target, relocate(readFileSync(source, 'utf8')), { mode: 0o600 });
  }
}
