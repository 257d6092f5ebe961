import { posix } from 'node:path';
import type { Side } from '../../agents/open.js';
import type { Tree } from '../../changes/tree.js';
import { folderOf, isWithin } from '../../common/paths.js';
import type { AgentConfig } from '../../project/project.js';
import { borrowEnvironments, borrowNodeModules, type Obstacle, obstaclesIn } from './borrow.js';
import type { SetupStep } from './install.js';
import { foldersOf, type Program } from './programs.js';
import { pythonPathInto } from './python-paths.js';

/** Which of head's installed dependencies one agent's base can share. */
export class SharedDependencies {
  private readonly folders: string[];

  constructor(
    private readonly head: Tree,
    private readonly changed: string[],
    private readonly programs: Program[],
    onBase: AgentConfig,
  ) {
    this.folders = foldersOf(programs, onBase);
  }

  /** Links what can be shared into a checkout, except where it has `installed` its own. */
  linkInto(checkout: Tree, installed: SetupStep[] = []): void {
    if (this.programs.length === 0) return;
    const packages = checkout.files.filter((file) => posix.basename(file) === 'package.json').map(folderOf);
    for (const folder of new Set([...this.folders, ...packages])) {
      const hasOwn = installed.some((step) => !step.environment && isWithin(step.folder, folder));
      const differs = obstaclesIn(folder, this.head, this.changed).some(({ language }) => language === 'node');
      if (!hasOwn && !differs) borrowNodeModules(folder, this.head, checkout);
    }
    if (!installed.some(({ environment }) => environment))
      borrowEnvironments(this.folders, this.programs, this.head, checkout);
  }

  /** What stands in the way of the rest, on a side that has those links. */
  async obstacles(side: Side): Promise<Obstacle[]> {
    // A Python agent in a JavaScript workspace has no use for its links.
    const usesNode = this.programs.some(({ isPython }) => !isPython);
    const inFolders = this.folders.flatMap((folder) => obstaclesIn(folder, this.head, this.changed));
    const leak = await this.pythonLeak(side, this.head.root);
    return [...inFolders.filter(({ file }) => file !== undefined || usesNode), ...(leak ? [leak] : [])];
  }

  /** Whether Python on this side would load code from the checkout at `root`, as after an editable install. */
  async pythonLeak(side: Side, root: string): Promise<Obstacle | undefined> {
    if (!this.head.files.some((file) => file.endsWith('.py'))) return undefined;
    for (const program of this.programs) {
      const path = await pythonPathInto(root, program, side);
      if (path === undefined) continue;
      const reason = `its Python would load head's code from ${path || "the repository's root"}`;
      return { folder: folderOf(program.file), language: 'python', reason };
    }
    return undefined;
  }
}
