import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as z from 'zod';
import { ConfigurationError } from '../common/errors.js';
import { hashBytes } from '../common/hash.js';
import { parseJson } from '../common/json.js';
import { folderOf, pathFrom } from '../common/paths.js';
import { withLineFeeds } from '../common/text.js';
import { Cascade } from './cascade.js';
import { publishedFolder } from './layout.js';
import type { PublishedVersion, Suite } from './project.js';
import { readSuite } from './read-suite.js';
import { Reader } from './reader.js';
import type { AgentScope } from './suite-scope.js';

export const MANIFEST_FILE = 'manifest.json';
const LITTER = /(^|\/)(\.DS_Store|Thumbs\.db|__pycache__\/.*)$/;
const ADVICE = 'Restore it from git; to change the suite, edit the original and publish again.';

const manifestSchema = z.object({
  format: z.literal(1),
  publishedAt: z.string(),
  /** The suite's file, and each file's hash, by their paths within the version's folder. */
  suite: z.string(),
  files: z.record(z.string(), z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** Hashes a published file, ignoring line endings, since git may change them on checkout. */
export function frozenHash(bytes: Buffer): string {
  return hashBytes(bytes.includes(0) ? bytes : withLineFeeds(bytes.toString('latin1')));
}

/** The files at any depth of a folder, by their paths within it. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .flatMap((entry) => pathFrom(folder, join(entry.parentPath, entry.name)) ?? [])
    .filter((file) => !LITTER.test(file));
}

function verifiedManifest(reader: Reader, folder: string): Manifest | undefined {
  const refuse = (name: string, what: string): undefined => {
    reader.report({
      file: posix.join(folder, name),
      line: 1,
      message: `A published version never changes, but this file ${what}. ${ADVICE}`,
    });
  };
  const path = join(reader.root, folder);
  const present = new Set(filesUnder(path));
  if (!present.delete(MANIFEST_FILE)) return refuse(MANIFEST_FILE, 'is missing');
  const { data: manifest } = manifestSchema.safeParse(parseJson(readFileSync(join(path, MANIFEST_FILE), 'utf8')));
  if (!manifest) return refuse(MANIFEST_FILE, 'cannot be read');
  for (const [name, hash] of Object.entries(manifest.files)) {
    if (!present.delete(name)) refuse(name, 'is missing');
    else if (frozenHash(readFileSync(join(path, name))) !== hash) refuse(name, 'was edited');
  }
  for (const name of present) refuse(name, 'was added');
  return manifest;
}

async function readVersion(
  root: string,
  file: string,
  name: string,
  version: number,
  scope: AgentScope,
): Promise<Suite> {
  const reader = new Reader(root);
  // Dimensions and thresholds come from the published file only. The judge and other settings are the current ones.
  const { dimensions, thresholds } = new Cascade().written;
  const cascade = new Cascade({ ...scope.cascade.written, dimensions, thresholds });
  const suite = await readSuite(reader, file, `${name}@${version}`, { ...scope, cascade });
  if (!suite || reader.problems.length > 0) throw new ConfigurationError(reader.problems);
  return { ...suite, version };
}

/** An agent's published versions, oldest first, checked against their manifests. `files` are those in `evals`. */
export function publishedVersions(
  reader: Reader,
  agentFolder: string,
  files: string[],
  scope: AgentScope,
): PublishedVersion[] {
  const home = `${publishedFolder(agentFolder)}/`;
  const folders = new Set(
    files.flatMap((file) =>
      file.startsWith(home) ? (/^[^/]+\/v[1-9]\d*(?=\/)/.exec(file.slice(home.length)) ?? []) : [],
    ),
  );
  const versions = [...folders].flatMap((within): PublishedVersion[] => {
    const folder = home + within;
    const manifest = verifiedManifest(reader, folder);
    if (!manifest) return [];
    const [suite, version] = [folderOf(within), Number(posix.basename(within).slice(1))];
    const read = (): Promise<Suite> =>
      readVersion(reader.root, posix.join(folder, manifest.suite), suite, version, scope);
    return [{ suite, version, folder, hashes: manifest.files, read }];
  });
  return versions.sort((a, b) => a.version - b.version);
}
