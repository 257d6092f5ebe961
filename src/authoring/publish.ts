import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { mapValues } from 'es-toolkit';
import { type Document, isPair, isScalar, parseDocument, visit } from 'yaml';
import { ASSERTIONS } from '../assertions/types.js';
import { Footprints } from '../changes/footprint.js';
import { orNothing } from '../changes/git.js';
import type { Workspace } from '../changes/workspace.js';
import { UsageError } from '../common/errors.js';
import { canonicalJson } from '../common/json.js';
import { folderOf, foldersUpFrom, isWithin, repositoryPath } from '../common/paths.js';
import { publishedFolder } from '../config/layout.js';
import type { Suite } from '../config/project.js';
import { filesUnder, frozenHash, MANIFEST_FILE, type Manifest } from '../config/published.js';
import { Reader } from '../config/reader.js';
import { YAML_OPTIONS } from '../config/yaml-file.js';
import { resolveSelector } from '../run/select.js';

export interface Publication {
  version: number;
  folder: string;
  /** True when the suite equals its latest published version, so nothing was written. */
  unchanged: boolean;
}

const PATH_KEYS = [
  'file',
  'files',
  'tools',
  ...Object.entries(ASSERTIONS).flatMap(([name, type]) => (type.file ? [name] : [])),
];

/** Paths from the root are made relative, so that they lead to the copies. Hooks still run where they did. */
function relocate(document: Document, suite: Suite, frozenFile: string): void {
  visit(document, {
    Scalar(role, node, ancestors) {
      if (role !== 'value' || typeof node.value !== 'string') return;
      const keys = ancestors.flatMap((one) => (isPair(one) && isScalar(one.key) ? [String(one.key.value)] : []));
      if (keys.some((key) => ['params', 'arguments', 'result', 'with'].includes(key))) return;
      const named = repositoryPath(suite.file, node.value);
      if (keys.at(-2) === 'hooks') {
        node.value = `cd ${posix.relative(folderOf(frozenFile), folderOf(suite.file))} && ${node.value}`;
      } else if (suite.files.includes(named) && keys.slice(-2).some((key) => PATH_KEYS.includes(key))) {
        node.value = posix.relative(folderOf(suite.file), named);
      }
    },
  });
}

async function filesOf({ repository, tree, project }: Workspace, suite: Suite): Promise<string[]> {
  const reader = new Reader(repository.root);
  const { files } = await new Footprints(tree, project.agents).importsOf(suite.files);
  return [...files].flatMap((file) => {
    if (reader.kindOf(file) === 'folder')
      return filesUnder(join(repository.root, file)).map((inner) => posix.join(file, inner));
    return [file, `${file}-wal`].filter((one) => reader.kindOf(one));
  });
}

async function writeVersion(target: string, contents: Record<string, Buffer | string>): Promise<void> {
  const temporary = `${target}.tmp`;
  try {
    for (const [name, content] of Object.entries(contents)) {
      await mkdir(dirname(join(temporary, name)), { recursive: true });
      await writeFile(join(temporary, name), content);
    }
    await rename(temporary, target);
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
}

/** Freezes a suite with its data, snapshots, dimensions and thresholds as its next numbered version. */
export async function publishSuite(workspace: Workspace, selector: string): Promise<Publication> {
  const { root, git } = workspace.repository;
  const { agent, suite, testCase } = resolveSelector(workspace.project, selector);
  if (!suite || testCase) throw new UsageError(`Name one whole suite, such as ${agent.name}/${agent.suites[0]?.name}.`);
  const latest = agent.published.findLast((one) => one.suite === suite.name);
  const version = (latest?.version ?? 0) + 1;
  const folder = posix.join(publishedFolder(agent.folder), suite.name, `v${version}`);
  if (existsSync(join(root, folder)))
    throw new UsageError(`${folder} exists, but git ignores it or it holds no suite. Remove it, or stop ignoring it.`);

  // The copies keep their places relative to each other, so that paths and imports between them hold.
  const files = await filesOf(workspace, suite);
  const top = foldersUpFrom(folderOf(suite.file)).find((above) => files.every((file) => isWithin(above, file))) ?? '';
  const within = (file: string): string => posix.relative(`/${top}`, `/${file}`);
  const document = parseDocument(new Reader(root).text(suite.file), YAML_OPTIONS);
  relocate(document, suite, posix.join(folder, within(suite.file)));
  for (const [key, value] of Object.entries(suite.scoring)) document.set(key, document.createNode(value));

  const contents = Object.fromEntries(files.map((file) => [within(file), readFileSync(join(root, file))]));
  contents[within(suite.file)] = Buffer.from(document.toString({ lineWidth: 0 }));
  const hashes = mapValues(contents, frozenHash);
  if (latest && canonicalJson(latest.hashes) === canonicalJson(hashes))
    return { version: latest.version, folder: latest.folder, unchanged: true };

  const input = [MANIFEST_FILE, ...Object.keys(contents)].map((name) => posix.join(folder, name)).join('\n');
  const [ignored] = (await orNothing(git(['check-ignore', '--stdin'], { input })))?.split('\n') ?? [];
  if (ignored)
    throw new UsageError(
      `Git would ignore ${ignored}, and the version would be incomplete for everyone else. Add an exception to .gitignore.`,
    );
  const manifest: Manifest = {
    format: 1,
    publishedAt: new Date().toISOString(),
    suite: within(suite.file),
    files: hashes,
  };
  await writeVersion(join(root, folder), { ...contents, [MANIFEST_FILE]: `${JSON.stringify(manifest, null, 2)}\n` });
  return { version, folder, unchanged: false };
}
