import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from 'es-toolkit';
import { folderOf } from '../common/paths.js';
import { OUTPUT_FILES } from '../results/files.js';

/** The files that are on disk and that git does not list: ignored ones, and those inside submodules. */

// Installed packages, and what editors, test runners and linters leave behind. Anything else may matter to an agent.
const LEFT_BY_TOOLS =
  /(^|\/)(\.git|node_modules|\.pnpm-store|\.yarn|\.pnp\.\w+|\.npmrc|__pycache__|\.(mypy|ruff|pytest)_cache|\.eslintcache|\.tox|\.turbo|\.?coverage|htmlcov|\.nyc_output|\.ipynb_checkpoints|\.greenroom|\.husky|\.idea|\.vscode|\.claude|\.cursor|\.direnv|\.envrc|\.DS_Store|Thumbs\.db|logs|[^/]+\.(egg-info|log|pyc|swp|tsbuildinfo))(\/|$)/;

/** Whether an agent might read an untracked file or folder of the working tree at `root`. */
export function mayMatter(root: string, path: string): boolean {
  const holds = (folder: string, name: string): boolean => existsSync(join(root, folder, name));
  const isVirtualEnvironment = holds(path, 'pyvenv.cfg');
  const isOutput = [path, folderOf(path)].some(
    (folder) => folder !== '' && holds(folder, OUTPUT_FILES.results) && holds(folder, OUTPUT_FILES.comment),
  );
  return !LEFT_BY_TOOLS.test(path) && !isVirtualEnvironment && !isOutput;
}

/** The files at or below a path that an agent might read. Links to folders are not followed. */
export function filesOnDisk(root: string, path: string): string[] {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    const isFile =
      stats?.isFile() || (stats?.isSymbolicLink() && statSync(join(root, path), { throwIfNoEntry: false })?.isFile());
    return isFile && !LEFT_BY_TOOLS.test(path) ? [path] : [];
  }
  if (!mayMatter(root, path)) return [];
  // A folder of another user's, such as a database's volume, cannot be read by the agent either.
  const [, names] = attempt(() => readdirSync(join(root, path)));
  return (names ?? []).flatMap((name) => filesOnDisk(root, `${path}/${name}`));
}
