import { existsSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { VIRTUAL_ENVIRONMENTS } from '../agents/python-environment.js';
import { isLockFile, isPackageManifest, type Language, languageOf, projectFolderOf } from '../changes/manifests.js';
import { hasScript } from '../changes/package-managers.js';
import type { Tree } from '../changes/tree.js';
import { folderOf, isWithin, pathFrom } from '../common/paths.js';
import type { Program } from './programs.js';

/** Why base cannot use what head has installed in a folder. */
export interface Obstacle {
  folder: string;
  /** Absent for a language whose dependencies Greenroom cannot install. */
  language?: Language;
  /** The file that changed, if that is the cause. */
  file?: string;
  reason: string;
}

function linksIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return existsSync(path) ? [path] : [];
    if (entry.name === '.pnpm') return linksIn(join(path, 'node_modules'));
    return entry.name.startsWith('@') && entry.isDirectory() ? linksIn(path) : [];
  });
}

function changedDependencies(folder: string, head: Tree, changed: string[]): Obstacle[] {
  // A requirements file does not speak for the pyproject.toml beside it.
  const isLocked = (manifest: string): boolean =>
    head.files.some(
      (file) =>
        folderOf(file) === folder &&
        isLockFile(file) &&
        !file.endsWith('.txt') &&
        languageOf(file) === languageOf(manifest),
    );
  return changed
    .filter(
      (file) => projectFolderOf(file) === folder && (isLockFile(file) || (isPackageManifest(file) && !isLocked(file))),
    )
    .map((file) => ({ folder, file, language: languageOf(file), reason: `${file} differs from base's` }));
}

function headsCodeInNodeModules(folder: string, head: Tree, changed: string[]): Obstacle[] {
  const { root } = head;
  const installed = join(root, folder, 'node_modules');
  if (!existsSync(installed)) return [];
  // These put code that is made from head's files into node_modules.
  const schema = changed.find((file) => isWithin(folder, file) && file.endsWith('.prisma'));
  if (schema) return [{ folder, language: 'node', reason: `${schema} differs from base's` }];
  if (hasScript(head, folder, 'postinstall'))
    return [{ folder, language: 'node', reason: `${posix.join(folder, 'package.json')} has a postinstall script` }];
  const leadsBack = linksIn(installed).find((link) => {
    const target = pathFrom(root, realpathSync(link));
    return target !== undefined && !target.split('/').includes('node_modules');
  });
  return leadsBack
    ? [{ folder, language: 'node', reason: `${pathFrom(root, leadsBack)} links to head's own code` }]
    : [];
}

export function obstaclesIn(folder: string, head: Tree, changed: string[]): Obstacle[] {
  return [...changedDependencies(folder, head, changed), ...headsCodeInNodeModules(folder, head, changed)];
}

function link(path: string, head: Tree, base: Tree): void {
  const [installed, borrowed] = [join(head.root, path), join(base.root, path)];
  if (existsSync(installed) && existsSync(join(base.root, folderOf(path))) && !existsSync(borrowed))
    symlinkSync(installed, borrowed, 'junction');
}

export function borrowNodeModules(folder: string, head: Tree, base: Tree): void {
  link(posix.join(folder, 'node_modules'), head, base);
}

/**
 * A tool such as uv would rewrite a virtual environment that it found, so one is linked only when a command names it.
 */
export function borrowEnvironments(folders: string[], programs: Program[], head: Tree, base: Tree): void {
  const words = programs.flatMap(({ command = '' }) => command.split(/[\s"'\\/]/));
  for (const name of VIRTUAL_ENVIRONMENTS.filter((one) => words.includes(one)))
    for (const folder of folders) link(posix.join(folder, name), head, base);
}
