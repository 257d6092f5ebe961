import { join } from 'node:path';
import { once } from 'es-toolkit';
import type { Implementation } from '../agents/implementation.js';
import { kindNamed } from '../agents/kinds.js';
import { cached } from '../common/collections.js';
import { hashBytes, hashValue } from '../common/hash.js';
import { folderOf, isWithin } from '../common/paths.js';
import { assertionFiles } from '../config/check-case.js';
import type { AgentConfig, Case, Snapshot, Suite } from '../config/project.js';
import type { Environment } from '../secrets/environment.js';
import type { Footprint, Footprints } from './footprint.js';
import { hashOnDisk, type Tree } from './tree.js';
import { hashUnlisted } from './unlisted.js';

/** Every resolved value that can change an answer or a score is in one of these fingerprints, secrets aside. */

function implementationIdentity(implementation: Implementation, side: Environment): unknown {
  if (implementation.kind === 'steps')
    return {
      ...implementation,
      steps: implementation.steps.map((step) => ({
        ...step,
        implementation: implementationIdentity(step.implementation, side),
      })),
    };
  const kind = kindNamed(implementation.kind);
  const environment = side.at(folderOf(implementation.file));
  return {
    kind: implementation.kind,
    folder: folderOf(implementation.file),
    spec: kind.identity?.(implementation.spec, environment) ?? environment.expandWithoutSecrets(implementation.spec),
    env: environment.expandWithoutSecrets(implementation.env),
    inherited: implementation.process ? environment.processIdentity() : undefined,
  };
}

async function contentOf(tree: Tree, files: string[]): Promise<string> {
  const ids = await tree.contentIds();
  return hashBytes(
    files
      .toSorted()
      .map((file) => `${file}\0${ids.get(file) ?? hashOnDisk(join(tree.root, file))}\0`)
      .join(''),
  );
}

/** The fingerprints of one tree's agents. Files that many agents depend on are hashed once. */
export class AgentFingerprints {
  private readonly ordinary = once(() => contentOf(this.footprints.tree, this.footprints.ordinaryFiles()));
  private readonly onDisk = new Map<string, string>();

  constructor(
    private readonly footprints: Footprints,
    private readonly environment: Environment,
  ) {}

  /** Of its settings and tracked files. It is the same wherever a commit is checked out. */
  async tracked(agent: AgentConfig, footprint: Footprint): Promise<string> {
    return hashValue([
      implementationIdentity(agent.implementation, this.environment),
      agent.setup,
      footprint.takesAllFiles && (await this.ordinary()),
      await contentOf(this.footprints.tree, footprint.ownFiles()),
    ]);
  }

  /** Of the files that git does not list. Undefined when it depends on none. */
  unlisted(footprint: Footprint): string | undefined {
    const files = footprint.unlistedFiles().sort();
    if (files.length === 0) return undefined;
    return cached(this.onDisk, files.join('\0'), () => hashUnlisted(this.footprints.tree.root, files));
  }
}

/** Hashes a file or folder that a suite names, together with what it imports. */
export async function suiteFileHashes(suite: Suite, footprints: Footprints, tree: Tree): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  for (const file of suite.files.filter((one) => one !== suite.dataset?.file)) {
    const { files, folders, doubt } = await footprints.importsOf([file]);
    const inFolders =
      folders.size > 0 || doubt
        ? tree.files.filter((one) => doubt || [...folders].some((folder) => isWithin(folder, one)))
        : [];
    // On disk, since a link or an ignored file has no content in git.
    hashes.set(file, hashValue([hashOnDisk(join(tree.root, file)), await contentOf(tree, [...files, ...inFolders])]));
  }
  return hashes;
}

// The rows of a dataset share one snapshot, which may be large.
const snapshotHashes = new WeakMap<Snapshot, string>();

/** What the agent is given. While this is unchanged, a stored transcript stands, whatever is checked in it. */
export function caseFingerprint(
  { turns, params, now, snapshot, hooks, settings }: Case,
  fileHashes: Map<string, string>,
): string {
  const messages = turns.map((turn) => [turn.user, turn.params]);
  const files = Object.values(snapshot?.files ?? {}).map((file) => fileHashes.get(file));
  const recorded = snapshot && cached(snapshotHashes, snapshot, () => hashBytes(JSON.stringify(snapshot)));
  return hashBytes(JSON.stringify([messages, params, now, recorded, hooks, files, settings.prices]));
}

/** What its answers are held to, thresholds aside. */
export function checksFingerprint(testCase: Case, fileHashes: Map<string, string>): string {
  const { turns, criteria, settings } = testCase;
  const checks = turns.map((turn) => [turn.expected, turn.assertions]);
  const files = assertionFiles(testCase).map((file) => fileHashes.get(file));
  return hashBytes(JSON.stringify([checks, criteria, settings.rules.dimensions, files]));
}
