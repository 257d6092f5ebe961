import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Side } from '../agents/open.js';
import { VIRTUAL_ENVIRONMENTS } from '../agents/python-environment.js';
import type { Tree } from '../changes/tree.js';
import { folderOf, isWithin, pathFrom } from '../common/paths.js';
import type { AgentConfig } from '../config/project.js';
import type { AgentCode } from './agent-code.js';
import { borrowEnvironments, borrowNodeModules, type Obstacle, obstaclesIn } from './borrow.js';
import type { SetupStep } from './install.js';
import { foldersOf, type Program } from './programs.js';
import { type PythonFacts, probePython } from './python-probe.js';

/** Which of head's installed dependencies one agent's base can share. */
export class SharedDependencies {
  private readonly folders: string[];
  private readonly pythonPrograms: Program[];

  constructor(
    private readonly head: Tree,
    private readonly changed: string[],
    private readonly programs: Program[],
    onBase: AgentConfig,
  ) {
    this.folders = foldersOf(programs, onBase);
    const hasPython = head.files.some((file) => file.endsWith('.py'));
    this.pythonPrograms = hasPython ? programs.filter(({ command, isPython }) => isPython || command) : [];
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
    const leak = await this.pythonLeak(side);
    return [...inFolders.filter(({ file }) => file !== undefined || usesNode), ...(leak ? [leak] : [])];
  }

  /** Whether Python on this side would load head's code, as after an editable install. */
  async pythonLeak(side: Side): Promise<Obstacle | undefined> {
    for (const program of this.pythonPrograms) {
      const places = (await probePython(program, side)).flatMap((facts) => facts.places);
      const path = places.map((place) => pathFrom(this.head.root, place)).find((found) => found !== undefined);
      if (path === undefined) continue;
      const reason = `its Python would load head's code from ${path || "the repository's root"}`;
      return { folder: folderOf(program.file), language: 'python', reason };
    }
    return undefined;
  }

  async pythonOn(side: Side): Promise<PythonFacts[]> {
    return (await Promise.all(this.pythonPrograms.map((program) => probePython(program, side)))).flat();
  }

  /** The packages that base's code imports and only head has, as when head was installed with extras. */
  async packagesLacking(base: Side, head: Side, code: AgentCode): Promise<string[]> {
    const [onBase, onHead] = await Promise.all(
      [base, head].map(async (side) => (await this.pythonOn(side)).flatMap(({ modules }) => modules)),
    );
    return (onHead ?? []).filter((module) => !onBase?.includes(module) && code.importsInPython(module));
  }

  /** The changed file for which base needs a Python environment of its own, if the checkout at `root` has none. */
  changeWithoutEnvironment(root: string): string | undefined {
    const hasOwn = this.folders.some((folder) =>
      VIRTUAL_ENVIRONMENTS.some((name) => existsSync(join(root, folder, name))),
    );
    if (hasOwn || this.pythonPrograms.length === 0) return undefined;
    const obstacles = this.folders.flatMap((folder) => obstaclesIn(folder, this.head, this.changed));
    return obstacles.find(({ language }) => language === 'python')?.file;
  }
}
