import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { orNothing } from '../../changes/git.js';
import { valueAt } from '../../common/json.js';
import { folderOf, foldersUpFrom, isWithin } from '../../common/paths.js';
import type { Location } from '../../pipeline/workspace.js';
import { settingsFilesAbove } from '../../project/layout.js';
import { loadProject } from '../../project/load.js';
import type { AgentConfig } from '../../project/project.js';
import { Reader } from '../../project/reader.js';
import type { WrittenSettings } from '../../project/schema/settings.js';
import { YamlFile } from '../../project/yaml-file.js';
import { type Toolchain, toolchainsFor } from './toolchains.js';

/** What is evaluated: a file by its path from the root, a command or a URL. */
export interface Source {
  kind: 'prompt' | 'module' | 'command' | 'http';
  target: string;
  /** Where a command runs. */
  folder?: string;
}

/** What `init` sees in a repository. */
export interface Survey extends Location {
  files: string[];
  agents: AgentConfig[];
  agentFiles: string[];
  /** Files that look like an agent and belong to none yet, nearest to the root first. */
  candidates: Source[];
  /** Whether a `greenroom.yaml` reaches the project's folder, and the judge that it names. */
  hasSettings: boolean;
  judge?: WrittenSettings['judge'];
  defaultBranch: string;
  /** A workflow that uses Greenroom already. */
  workflow?: string;
  read(file: string): string;
  toolchainsFor(folder: string): Toolchain[];
}

const MOST_CANDIDATES = 6;
const PROMPT_FILE =
  /(^|\/)((system[-_.]?)?prompt|system|[^/]+[-_.]prompt|prompts\/(?!readme)[^/]+)\.(md|txt)$|\.prompt$/i;
const ELSEWHERE = /(^|\/)(\.[^/]+|node_modules|vendor|dist|docs?|tests?|evals)\//;

function sourceIn(file: string, { read, toolchainsFor }: Pick<Survey, 'read' | 'toolchainsFor'>): Source | undefined {
  if (PROMPT_FILE.test(file)) return { kind: 'prompt', target: file };
  const name = posix.basename(file);
  if (/^agent\.[cm]?[jt]s$/.test(name) && /^export default (async|function|\()/m.test(read(file)))
    return { kind: 'module', target: file };
  if (name !== 'agent.py' || !read(file).includes('sys.stdin')) return undefined;
  const folder = folderOf(file);
  return { kind: 'command', target: pythonCommand(toolchainsFor(folder)), folder };
}

export function pythonCommand(toolchains: Toolchain[]): string {
  const plain = process.platform === 'win32' ? 'python' : 'python3';
  return `${toolchains.find(({ python }) => python)?.python ?? plain} agent.py`;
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
  const { project, agentFiles } = await loadProject({ root, directory: '', files, rootName: repository.name });
  const read = (file: string): string => new TextDecoder().decode(readFileSync(join(root, file)));
  const view = { read, toolchainsFor: (folder: string): Toolchain[] => toolchainsFor(folder, tree.has) };

  const passedOver = new Set([...tree.symlinks, ...project.agents.flatMap((agent) => agent.files)]);
  const candidates = files
    .filter((file) => isWithin(location.directory, file) && !ELSEWHERE.test(file) && !passedOver.has(file))
    .flatMap((file) => {
      const source = sourceIn(file, view);
      return source ? [{ source, depth: foldersUpFrom(file).length }] : [];
    })
    .sort((a, b) => a.depth - b.depth)
    .slice(0, MOST_CANDIDATES)
    .map(({ source }) => source);
  const workflow = files.find(
    (file) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(file) && /^[\s-]*uses:.*\/greenroom\b/im.test(read(file)),
  );
  const found = { files, agents: project.agents, agentFiles, candidates, workflow };
  return {
    ...location,
    ...view,
    ...found,
    ...(await settingsIn(location, files)),
    defaultBranch: await defaultBranchOf(location),
  };
}
