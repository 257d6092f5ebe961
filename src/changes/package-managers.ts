import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseJson, valueAt } from '../common/json.js';
import { foldersUpFrom } from '../common/paths.js';
import type { Language } from './manifests.js';
import type { Tree } from './tree.js';

/** How a project installs one language's dependencies. */
export interface PackageManager {
  name: 'npm' | 'pnpm' | 'yarn' | 'bun' | 'uv' | 'poetry' | 'pip';
  language: Language;
  /** The file by which it is recognised. */
  marker: string;
  install: string;
  /** The folder that holds the marker. */
  folder: string;
}

const LOCKED: Omit<PackageManager, 'folder'>[] = [
  { name: 'npm', language: 'node', marker: 'package-lock.json', install: 'npm ci' },
  { name: 'npm', language: 'node', marker: 'npm-shrinkwrap.json', install: 'npm ci' },
  { name: 'pnpm', language: 'node', marker: 'pnpm-lock.yaml', install: 'pnpm install --frozen-lockfile' },
  // Yarn 1 has no other name for this option, and later versions still take it.
  { name: 'yarn', language: 'node', marker: 'yarn.lock', install: 'yarn install --frozen-lockfile' },
  { name: 'bun', language: 'node', marker: 'bun.lock', install: 'bun install --frozen-lockfile' },
  { name: 'uv', language: 'python', marker: 'uv.lock', install: 'uv sync --frozen --all-packages' },
  { name: 'poetry', language: 'python', marker: 'poetry.lock', install: 'poetry install --no-root' },
  { name: 'pip', language: 'python', marker: 'requirements.txt', install: 'pip install -r requirements.txt' },
];

const UNLOCKED: Omit<PackageManager, 'folder'>[] = [
  { name: 'npm', language: 'node', marker: 'package.json', install: 'npm install' },
  { name: 'pip', language: 'python', marker: 'pyproject.toml', install: 'pip install -e .' },
];

/** One for each language in use at `folder`. A workspace's lock file counts before a nearer manifest. */
export function packageManagersFor(folder: string, exists: (file: string) => boolean): PackageManager[] {
  const found = [LOCKED, UNLOCKED].flatMap((known) =>
    foldersUpFrom(folder).flatMap((above) =>
      known.filter(({ marker }) => exists(posix.join(above, marker))).map((one) => ({ ...one, folder: above })),
    ),
  );
  return found.filter((one) => found.find(({ language }) => language === one.language) === one);
}

export function hasScript({ root }: Pick<Tree, 'root'>, folder: string, name: string): boolean {
  const path = join(root, folder, 'package.json');
  const manifest = existsSync(path) && parseJson(new TextDecoder().decode(readFileSync(path)));
  return typeof valueAt(manifest, `scripts.${name}`) === 'string';
}
