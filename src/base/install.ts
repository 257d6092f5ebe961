import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { findPython, VIRTUAL_ENVIRONMENTS } from '../agents/python-environment.js';
import { hasScript, type PackageManager, packageManagersFor } from '../changes/package-managers.js';
import type { Tree } from '../changes/tree.js';
import { folderOf, foldersUpFrom, isWithin } from '../common/paths.js';
import type { Variables } from '../common/processes.js';
import { BaseUnavailable } from './base.js';
import type { Obstacle } from './borrow.js';

/** The commands by which base gets dependencies and built files of its own. */

export const SETUP_ADVICE =
  'Give the agent a "setup" command that installs base\'s own dependencies inside its checkout.';

export interface SetupStep {
  purpose: 'setup' | 'install' | 'build';
  /** From the repository's root. */
  folder: string;
  command: string;
  /** The virtual environment that it installs into, from the repository's root. */
  environment?: string;
}

export interface Build {
  manager: PackageManager;
  step: SetupStep;
}

/** The package managers that must run for base to get past these obstacles, each once. */
export function managersFor(obstacles: Obstacle[], base: Tree): PackageManager[] {
  const managers = obstacles.flatMap(({ folder, language, file, reason }) => {
    const manager = packageManagersFor(folder, base.has).find((one) => one.language === language);
    // Where a change adds the first manifest, base has nothing to install.
    if (manager || (file && !base.has(file))) return manager ?? [];
    throw new BaseUnavailable(`It cannot borrow the installed dependencies, because ${reason}. ${SETUP_ADVICE}`);
  });
  return [...new Map(managers.map((one) => [`${one.folder}/${one.marker}`, one])).values()];
}

export async function installSteps(
  manager: PackageManager,
  head: Tree,
  base: Tree,
  env: Variables,
): Promise<SetupStep[]> {
  const { name, folder, install, marker, language } = manager;
  if (language === 'node') return [{ purpose: 'install', folder, command: install }];
  // Base's environment has the name and the Python version of head's, since a command may count on either.
  const python = await findPython([head.root], folder, env);
  const venv = VIRTUAL_ENVIRONMENTS.find((one) => existsSync(join(head.root, folder, one))) ?? '.venv';
  const commands = name === 'uv' ? [`${install} --python "${python}"`] : [`"${python}" -m venv ${venv}`, install];
  if ((marker === 'requirements.txt' || name === 'poetry') && isPythonPackage(base, folder))
    commands.push('pip install -e .');
  return commands.map((command) => ({ purpose: 'install', folder, command, environment: posix.join(folder, venv) }));
}

function isPythonPackage(base: Tree, folder: string): boolean {
  const project = posix.join(folder, 'pyproject.toml');
  if (base.has(posix.join(folder, 'setup.py'))) return true;
  return base.has(project) && readFileSync(join(base.root, project), 'utf8').includes('[build-system]');
}

/**
 * The `build` scripts that may make these files, by the package manager that runs them. The topmost script above a
 * file is taken, since a workspace's own knows the order in which its packages build.
 */
export function buildsFor(missing: string[], base: Tree): Build[] {
  const builds = [...new Set(missing.map(folderOf))].flatMap((parent) => {
    const manager = packageManagersFor(parent, base.has).find(({ language }) => language === 'node');
    const folder =
      manager &&
      foldersUpFrom(parent).findLast((one) => isWithin(manager.folder, one) && hasScript(base, one, 'build'));
    if (!manager || folder === undefined) return [];
    // This filter has pnpm build the packages that this one depends on first.
    const command =
      manager.name === 'pnpm' && folder !== manager.folder
        ? 'pnpm --filter "{.}..." run build'
        : `${manager.name} run build`;
    return [{ manager, step: { purpose: 'build' as const, folder, command } }];
  });
  return [...new Map(builds.map((build) => [build.step.folder, build])).values()];
}

/** Packages' install scripts get no model key, and nothing is installed into an environment that head has active. */
export function installVariables(step: SetupStep, root: string, given: Variables): Variables {
  const kept = Object.entries(given).filter(([name]) => !/_API_KEY$|^(VIRTUAL_ENV|CONDA_PREFIX)$/.test(name));
  return {
    ...Object.fromEntries(kept),
    CI: 'true',
    COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
    UV_PROJECT_ENVIRONMENT: step.environment && join(root, step.environment),
  };
}
