import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Side } from '../agents/open.js';
import { ConfigurationError, type Problem, UsageError } from '../common/errors.js';
import { isWithin } from '../common/paths.js';
import type { Variables } from '../common/processes.js';
import { isAgentFile } from '../config/layout.js';
import { loadProject } from '../config/load.js';
import type { AgentConfig, Project } from '../config/project.js';
import { EnvFiles } from '../secrets/env-files.js';
import { Environment } from '../secrets/environment.js';
import { isVariablesFile } from '../secrets/recognise.js';
import { Secrets } from '../secrets/secrets.js';
import type { GitAccess } from './repository.js';
import { nearestProject, Repository } from './repository.js';
import { repositoryHolds } from './repository-text.js';
import { workflowVariableNames } from './workflow-variables.js';
import type { WorkingTree } from './working-tree.js';

const EXAMPLE_FILE = /\.(example|sample|template|dist)\b/;

export interface WorkspaceOptions extends GitAccess {
  cwd: string;
  /** The folder to search for agents. Default: the nearest one with a `greenroom.yaml`, else the repository's root. */
  directory?: string;
  env: Variables;
  /** Tokens that no agent may receive and no output may show. */
  withheld?: string[];
  /** Leave untracked files out of changes and fingerprints, as suits a CI job's build products. */
  trackedOnly?: boolean;
}

/** An agent whose files are not there to be read, or belong to another repository. */
export interface SkippedAgent {
  file: string;
  place: 'outside the sparse checkout' | 'in a submodule';
}

/** A repository's working tree, with its project read and valid. */
export interface Workspace {
  repository: Repository;
  tree: WorkingTree;
  project: Project;
  environment: Environment;
  skipped: SkippedAgent[];
}

export function describeSkipped({ file, place }: SkippedAgent): string {
  return `${file} is skipped, since it is ${place}.`;
}

export function maskProblems(problems: Problem[], { mask }: Environment): Problem[] {
  return problems.map((problem) => ({ ...problem, message: mask(problem.message) }));
}

export function protectSecrets(agents: AgentConfig[], environment: Environment): void {
  for (const agent of agents) {
    const settings = new Set([agent, ...agent.suites.flatMap(({ cases }) => cases)].map((one) => one.settings));
    environment.at(agent.folder).protect([agent.implementation, Array.from(settings, ({ judge }) => judge)]);
  }
}

/** A repository, and the project's folder within it. */
export interface Location {
  repository: Repository;
  root: string;
  directory: string;
}

export async function locateProject(options: WorkspaceOptions): Promise<Location> {
  const { cwd, directory } = options;
  const start = resolve(cwd, directory ?? '');
  const repository = await Repository.open(start, options);
  const folder =
    directory === undefined ? (nearestProject(realpathSync(start), repository.root) ?? repository.root) : start;
  return { repository, root: repository.root, directory: repository.pathOf(folder) };
}

/** Holds whatever could be read, for the commands that mend or complete a project. */
export interface UncheckedWorkspace extends Workspace {
  problems: Problem[];
}

/** Also learns every secret in reach, since a message about a faulty agent may quote one too. */
function readEnvironment(
  { env, withheld, trackedOnly }: WorkspaceOptions,
  { repository, tree, project }: Pick<Workspace, 'repository' | 'tree' | 'project'>,
  problems: Problem[],
): Environment {
  // On a laptop, a suite or a prompt that is not committed yet is the project's own text too.
  const written = (): string[] =>
    project.agents
      .flatMap(({ files, suites }) => [...files, ...suites.flatMap((suite) => [suite.file, ...suite.files])])
      .filter(tree.has);
  const secrets = new Secrets((text) => repositoryHolds(repository, text, trackedOnly ? [] : written()));
  const locate = (file: string): string => join(repository.root, file);
  const files = new EnvFiles(locate);
  const environment = Environment.of(env, withheld, secrets).forSide({
    files,
    workflowNames: workflowVariableNames(tree, env),
  });
  // An agent may load any of these for itself.
  const others = new EnvFiles(locate);
  for (const file of [...tree.files, ...tree.unlisted].filter((one) => isVariablesFile(one) && !EXAMPLE_FILE.test(one)))
    environment.learnSecrets(others.read(file));
  protectSecrets(project.agents, environment);
  problems.push(...files.problems);
  return environment;
}

export async function readWorkspace(options: WorkspaceOptions, location?: Location): Promise<UncheckedWorkspace> {
  const { repository, directory } = location ?? (await locateProject(options));
  const tree = await repository.workingTree(options.trackedOnly);
  const { project, problems, agentFiles, notCheckedOut } = await loadProject({
    root: repository.root,
    directory,
    files: tree.visible,
    notCheckedOut: tree.notCheckedOut,
    rootName: repository.name,
  });
  const environment = readEnvironment(options, { repository, tree, project }, problems);
  const inSubmodules = (await repository.filesInSubmodules(tree.submodules)).filter(
    (file) => isAgentFile(file) && isWithin(directory, file),
  );
  const skipped = [
    ...notCheckedOut.map((file): SkippedAgent => ({ file, place: 'outside the sparse checkout' })),
    ...inSubmodules.map((file): SkippedAgent => ({ file, place: 'in a submodule' })),
  ];
  if (agentFiles.length === 0 && problems.length === 0) {
    const others = skipped.map((one) => ` ${describeSkipped(one)}`).join('');
    throw new UsageError(
      `There is no agent in ${directory || 'this repository'}. Put a greenroom.agent.yaml in its folder, or run "greenroom init". Folders that git ignores are not searched.${others}`,
    );
  }
  return { repository, tree, project, environment, skipped, problems: maskProblems(problems, environment) };
}

/** Throws a `ConfigurationError` with every problem in the project. */
export async function openWorkspace(options: WorkspaceOptions, location?: Location): Promise<Workspace> {
  const { problems, ...workspace } = await readWorkspace(options, location);
  if (problems.length > 0) throw new ConfigurationError(problems);
  return workspace;
}

export function headSide({ repository, environment }: Workspace, commitUnderTest?: string): Side {
  const commits = [commitUnderTest, repository.head].filter((commit) => commit !== undefined);
  const { root } = repository;
  return { name: 'head', root, pythonRoots: [root], environment, commits, relocate: (variables) => variables };
}
