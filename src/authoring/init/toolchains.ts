import { posix } from 'node:path';
import { foldersUpFrom } from '../../common/paths.js';

/** How a workflow installs one language's dependencies. */
export interface Toolchain {
  language: 'node' | 'python';
  /** The file by which it is recognised. */
  marker: string;
  install: string;
  /** Runs Python with those dependencies. */
  python?: string;
  folder: string;
}

const LOCKED: Omit<Toolchain, 'folder'>[] = [
  { language: 'node', marker: 'package-lock.json', install: 'npm ci' },
  { language: 'node', marker: 'pnpm-lock.yaml', install: 'corepack enable && pnpm install --frozen-lockfile' },
  { language: 'node', marker: 'yarn.lock', install: 'corepack enable && yarn install' },
  { language: 'node', marker: 'bun.lock', install: 'npm install --global bun && bun install --frozen-lockfile' },
  { language: 'python', marker: 'uv.lock', install: 'pipx install uv && uv sync --locked', python: 'uv run python' },
  {
    language: 'python',
    marker: 'poetry.lock',
    install: 'pipx install poetry && poetry install --no-root',
    python: 'poetry run python',
  },
  { language: 'python', marker: 'requirements.txt', install: 'pip install -r requirements.txt' },
];

const UNLOCKED: Omit<Toolchain, 'folder'>[] = [
  { language: 'node', marker: 'package.json', install: 'npm install' },
  { language: 'python', marker: 'pyproject.toml', install: 'pip install .' },
];

/** One for each language in use at `folder`. A workspace's lock file counts before a nearer manifest. */
export function toolchainsFor(folder: string, exists: (file: string) => boolean): Toolchain[] {
  const found = [LOCKED, UNLOCKED].flatMap((known) =>
    foldersUpFrom(folder).flatMap((above) =>
      known.filter(({ marker }) => exists(posix.join(above, marker))).map((one) => ({ ...one, folder: above })),
    ),
  );
  return found.filter((one) => found.find(({ language }) => language === one.language) === one);
}
