import { existsSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { folderOf, pathFrom } from '../common/paths.js';
import { isLockFile, isPackageManifest } from './manifests.js';
import type { Tree } from './tree.js';

const VIRTUAL_ENVIRONMENTS = ['.venv', 'venv'];

function linksIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return existsSync(path) ? [path] : [];
    if (entry.name === '.pnpm') return linksIn(join(path, 'node_modules'));
    return entry.name.startsWith('@') && entry.isDirectory() ? linksIn(path) : [];
  });
}

/** Lends a checkout of base the working tree's installed dependencies, where that cannot bring head's code along. */
export class Lender {
  constructor(
    private readonly head: Tree,
    private readonly base: Tree,
    private readonly changed: string[],
  ) {}

  /** Links what `folders` have installed, or returns why that would be wrong. */
  lend(folders: string[], commands: string[]): string | undefined {
    const obstacle = folders.map((folder) => this.obstacleIn(folder)).find((found) => found !== undefined);
    if (obstacle) return obstacle;
    // A tool such as uv would rewrite a virtual environment that it found, so one is lent only when a command names it.
    const words = commands.flatMap((command) => command.split(/[\s"'\\/]/));
    const named = VIRTUAL_ENVIRONMENTS.filter((name) => words.includes(name));
    for (const folder of folders) for (const name of ['node_modules', ...named]) this.link(folder, name);

    const otherPackages = this.base.files.filter((file) => posix.basename(file) === 'package.json').map(folderOf);
    for (const folder of otherPackages) if (!this.obstacleIn(folder)) this.link(folder, 'node_modules');
    return undefined;
  }

  private obstacleIn(folder: string): string | undefined {
    const { root, files } = this.head;
    const changedHere = this.changed.filter((file) => folderOf(file) === folder);
    const manifest = changedHere.find(isPackageManifest);
    const isLocked = (): boolean => files.some((file) => folderOf(file) === folder && isLockFile(file));
    const differing = changedHere.find(isLockFile) ?? (manifest && !isLocked() ? manifest : undefined);
    if (differing) return `${differing} differs from base's`;

    const leadsBack = linksIn(join(root, folder, 'node_modules')).find((link) => {
      const target = pathFrom(root, realpathSync(link));
      return target !== undefined && !target.split('/').includes('node_modules');
    });
    return leadsBack && `${pathFrom(root, leadsBack)} links to head's own code`;
  }

  private link(folder: string, name: string): void {
    const installed = join(this.head.root, folder, name);
    const borrowed = join(this.base.root, folder, name);
    if (existsSync(installed) && existsSync(join(this.base.root, folder)) && !existsSync(borrowed))
      symlinkSync(installed, borrowed, 'junction');
  }
}
