import { posix } from 'node:path';
import { folderOf } from '../common/paths.js';

/** The languages whose dependencies Greenroom can install. */
export type Language = 'node' | 'python';

const LOCK_FILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|.+\.lock|go\.sum|(requirements|constraints).*\.txt|pylock\..*toml)$/;
const PACKAGE_MANIFEST =
  /^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|go\.mod|Cargo\.toml|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?|.+\.csproj)$/;
const TOOL_SETTINGS =
  /^(pnpm-workspace\.yaml|[jt]sconfig.*\.json|\.npmrc|\.nvmrc|\.(node|python)-version|\.tool-versions|go\.work|Dockerfile)$/;
const OF_NODE = /^(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|bun)\.lock)$/;
const OF_PYTHON = /^(pyproject\.toml|setup\.(py|cfg)|(uv|poetry)\.lock|(requirements|constraints).*\.txt)$/;
const IN_REQUIREMENTS_FOLDER = /(^|\/)requirements\/[^/]+\.txt$/;

/** The folder whose dependencies a manifest or a lock file describes. */
export function projectFolderOf(file: string): string {
  return folderOf(IN_REQUIREMENTS_FOLDER.test(file) ? folderOf(file) : file);
}

export function isLockFile(file: string): boolean {
  return LOCK_FILE.test(posix.basename(file)) || IN_REQUIREMENTS_FOLDER.test(file);
}

export function isPackageManifest(file: string): boolean {
  return PACKAGE_MANIFEST.test(posix.basename(file));
}

/** Any file that decides which dependencies code gets, or how it is compiled. */
export function isManifest(file: string): boolean {
  return isLockFile(file) || isPackageManifest(file) || TOOL_SETTINGS.test(posix.basename(file));
}

/** The language of a lock file or a package manifest. Undefined where Greenroom cannot install from it. */
export function languageOf(file: string): Language | undefined {
  const name = posix.basename(file);
  if (OF_NODE.test(name)) return 'node';
  return OF_PYTHON.test(name) || IN_REQUIREMENTS_FOLDER.test(file) ? 'python' : undefined;
}
