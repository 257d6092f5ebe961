import { join } from 'node:path';
import type { Implementation } from '../agents/implementation.js';
import { kindNamed } from '../agents/kinds.js';
import { hashBytes, hashValue } from '../common/hash.js';
import { folderOf, isWithin } from '../common/paths.js';
import { assertionFiles } from '../config/check-case.js';
import type { AgentConfig, Case, Settings, Suite } from '../config/project.js';
import { modelIdentity } from '../model/settings.js';
import type { Environment } from '../secrets/environment.js';
import type { Footprint, Footprints } from './footprint.js';
import { hashOnDisk, type Tree } from './tree.js';

/** Every resolved value that can change an answer or a score is in one of these three, secrets aside. */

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
    inherited: kind.code(implementation.spec) === 'process' ? environment.processIdentity() : undefined,
  };
}

async function contentOf(tree: Tree, files: string[]): Promise<string> {
  const ids = await tree.contentIds();
  return hashBytes(
    files
      .sort()
      .map((file) => `${file}\0${ids.get(file) ?? hashOnDisk(join(tree.root, file))}\0`)
      .join(''),
  );
}

export async function agentFingerprint(
  agent: AgentConfig,
  footprint: Footprint,
  tree: Tree,
  environment: Environment,
): Promise<string> {
  const files = [...tree.files.filter(footprint.shapesAgent), ...footprint.untracked];
  return hashValue([
    implementationIdentity(agent.implementation, environment),
    agent.setup,
    await contentOf(tree, files),
  ]);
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

export function caseFingerprint(testCase: Case, fileHashes: Map<string, string>): string {
  const { turns, params, now, criteria, snapshot, hooks, settings } = testCase;
  const script = turns.map((turn) => [turn.user, turn.expected, turn.params, turn.assertions]);
  const files = [...assertionFiles(testCase), ...Object.values(snapshot?.files ?? {})].map((file) =>
    fileHashes.get(file),
  );
  return hashBytes(JSON.stringify([script, params, now, criteria, snapshot, hooks, files, settings.prices]));
}

/** `prompt` identifies how Greenroom words its requests to the judge. */
export function judgeFingerprint({ judge, rules }: Settings, prompt: string, environment: Environment): string {
  return hashValue([judge && [modelIdentity(judge, environment), judge.turnsPerCall], rules.dimensions, prompt]);
}
