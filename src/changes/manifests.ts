import { posix } from 'node:path';

const LOCK_FILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|.+\.lock|go\.sum|(requirements|constraints).*\.txt|pylock\..*toml)$/;
const PACKAGE_MANIFEST =
  /^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|go\.mod|Cargo\.toml|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?|.+\.csproj)$/;
const TOOL_SETTINGS =
  /^(pnpm-workspace\.yaml|[jt]sconfig.*\.json|\.npmrc|\.nvmrc|\.(node|python)-version|\.tool-versions|go\.work|Dockerfile)$/;

export function isLockFile(file: string): boolean {
  return LOCK_FILE.test(posix.basename(file));
}

export function isPackageManifest(file: string): boolean {
  return PACKAGE_MANIFEST.test(posix.basename(file));
}

/** Any file that decides which dependencies code gets, or how it is compiled. */
export function isManifest(file: string): boolean {
  return isLockFile(file) || isPackageManifest(file) || TOOL_SETTINGS.test(posix.basename(file));
}
