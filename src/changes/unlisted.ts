import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, sumBy } from 'es-toolkit';
import { hashBytes } from '../common/hash.js';
import { folderOf } from '../common/paths.js';
import { OUTPUT_FILES } from '../results/files.js';
import { hashOnDisk } from './tree.js';

/** The files that are on disk and that git does not list: ignored ones, and those inside submodules. */

const MOST_FILES_READ = 10_000;
const MOST_BYTES_READ = 256 * 2 ** 20;

// Installed packages, and what editors, test runners and linters leave behind. Anything else may matter to an agent.
const LEFT_BY_TOOLS =
  /(^|\/)(\.git|node_modules|\.pnpm-store|\.yarn|\.pnp\.\w+|\.npmrc|__pycache__|\.(mypy|ruff|pytest)_cache|\.eslintcache|\.tox|\.turbo|\.?coverage|htmlcov|\.nyc_output|\.ipynb_checkpoints|\.greenroom|\.husky|\.idea|\.vscode|\.claude|\.cursor|\.direnv|\.envrc|\.DS_Store|Thumbs\.db|logs|[^/]+\.(egg-info|log|pyc|swp|tsbuildinfo))(\/|$)/;

/** Whether an agent might read an untracked file or folder of the working tree at `root`. */
export function mayMatter(root: string, path: string): boolean {
  const holds = (folder: string, name: string): boolean => existsSync(join(root, folder, name));
  const isVirtualEnvironment = holds(path, 'pyvenv.cfg') || holds(path, 'conda-meta');
  const isOutput = [path, folderOf(path)].some(
    (folder) => folder !== '' && holds(folder, OUTPUT_FILES.results) && holds(folder, OUTPUT_FILES.comment),
  );
  return !LEFT_BY_TOOLS.test(path) && !isVirtualEnvironment && !isOutput;
}

/** The files at or below a path that an agent might read. A link to a folder is listed, and not followed. */
export function filesOnDisk(
  root: string,
  path: string,
  isFolder = lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory(),
): string[] {
  if (!isFolder) return LEFT_BY_TOOLS.test(path) ? [] : [path];
  // A folder of another user's, such as a database's volume, cannot be read by the agent either.
  const [, entries] = attempt(() =>
    mayMatter(root, path) ? readdirSync(join(root, path), { withFileTypes: true }) : [],
  );
  return (entries ?? []).flatMap((entry) => filesOnDisk(root, `${path}/${entry.name}`, entry.isDirectory()));
}

/** By content while that is quick. Past that, sizes and dates stand for it, and these differ in every checkout. */
export function hashUnlisted(root: string, files: string[]): string {
  const found = files.map((file) => ({ file, stats: attempt(() => statSync(join(root, file)))[1] }));
  const isSmall = files.length <= MOST_FILES_READ && sumBy(found, ({ stats }) => stats?.size ?? 0) <= MOST_BYTES_READ;
  const contentOf = (file: string): string | null => attempt(() => hashOnDisk(join(root, file)))[1];
  return hashBytes(
    JSON.stringify(
      found.map(({ file, stats }) => [
        file,
        isSmall && stats?.isFile() ? contentOf(file) : [stats?.size, stats?.mtimeMs],
      ]),
    ),
  );
}
