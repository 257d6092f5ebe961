import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { orNothing } from '../../changes/git.js';
import { type PackageManager, packageManagersFor } from '../../changes/package-managers.js';
import type { Location } from '../../changes/workspace.js';
import { valueAt } from '../../common/json.js';
import { isWithin } from '../../common/paths.js';
import { settingsFilesAbove } from '../../config/layout.js';
import { loadProject } from '../../config/load.js';
import type { AgentConfig } from '../../config/project.js';
import { Reader } from '../../config/reader.js';
import type { WrittenSettings } from '../../config/schema/settings.js';
import { YamlFile } from '../../config/yaml-file.js';
import { EnvFiles } from '../../secrets/env-files.js';
import { type Findings, findAgents } from './candidates.js';

/** What `init` sees in a repository. */
export interface Survey extends Location, Findings {
  files: string[];
  agents: AgentConfig[];
  agentFiles: string[];
  /** Whether a `greenroom.yaml` reaches the project's folder, and the judge that it names. */
  hasSettings: boolean;
  judge?: WrittenSettings['judge'];
  defaultBranch: string;
  /** A workflow that uses Greenroom already. */
  workflow?: string;
  read(file: string): string;
  packageManagersFor(folder: string): PackageManager[];
  /** The names of the API keys in each `.env` and `.env.example` in or above a folder. */
  keysAbove(folder: string): string[];
}

// Longer files are generated, and would only slow the search.
const LONGEST_CODE = 512 * 1024;

export function pythonCommand(managers: PackageManager[]): string {
  const runner = managers.find(({ name }) => name === 'uv' || name === 'poetry');
  const plain = process.platform === 'win32' ? 'python' : 'python3';
  return `${runner ? `${runner.name} run python` : plain} agent.py`;
}

async function defaultBranchOf({ repository }: Location): Promise<string> {
  const target = (ref: string): Promise<string | undefined> =>
    orNothing(repository.git(['symbolic-ref', '--quiet', '--short', ref]));
  const onOrigin = await target('refs/remotes/origin/HEAD');
  if (onOrigin) return onOrigin.replace(/^origin\//, '');
  for (const usual of ['main', 'master']) if (await repository.commitOf(`refs/heads/${usual}`)) return usual;
  return (await target('HEAD')) ?? 'main';
}

async function settingsIn(
  { root, directory }: Location,
  files: string[],
): Promise<Pick<Survey, 'hasSettings' | 'judge'>> {
  const present = settingsFilesAbove(directory).filter((file) => files.includes(file));
  const written = await Promise.all(present.map((file) => YamlFile.read(new Reader(root), file)));
  const judge = Object.assign({}, ...written.map((yaml) => valueAt(yaml?.value, 'judge')));
  return { hasSettings: present.length > 0, judge: judge.model === undefined ? undefined : judge };
}

export async function surveyRepository(location: Location): Promise<Survey> {
  const { root, repository } = location;
  const tree = await repository.workingTree();
  const files = tree.visible;
  // Names are unique in the whole repository, since that is what the workflow evaluates.
  const { project, agentFiles } = await loadProject({
    root,
    directory: '',
    files,
    notCheckedOut: tree.notCheckedOut,
    rootName: repository.name,
  });
  const read = (file: string): string => new TextDecoder().decode(readFileSync(join(root, file)));
  const managersFor = (folder: string): PackageManager[] => packageManagersFor(folder, tree.has);

  const passedOver = new Set([
    ...tree.symlinks,
    ...tree.notCheckedOut,
    ...project.agents.flatMap((agent) => agent.files),
  ]);
  const findings = findAgents(
    files.filter((file) => isWithin(location.directory, file) && !passedOver.has(file)),
    (file) => {
      const stats = statSync(join(root, file));
      return stats.isFile() && stats.size <= LONGEST_CODE ? read(file) : '';
    },
    (folder) => pythonCommand(managersFor(folder)),
  );
  const envFiles = ['', '.example'].map((suffix) => new EnvFiles((file) => join(root, file + suffix)));
  const keysAbove = (folder: string): string[] =>
    Object.keys(Object.assign({}, ...envFiles.flatMap((one) => one.above(folder)))).filter((name) =>
      name.endsWith('_API_KEY'),
    );
  const workflow = files.find(
    (file) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(file) && /^[\s-]*uses:.*\/greenroom\b/im.test(read(file)),
  );
  const found = {
    files,
    agents: project.agents,
    agentFiles,
    workflow,
    read,
    keysAbove,
    packageManagersFor: managersFor,
  };
  return {
    ...location,
    ...findings,
    ...found,
    ...(await settingsIn(location, files)),
    defaultBranch: await defaultBranchOf(location),
  };
}
