import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Side } from '../agents/open.js';
import { ConfigurationError, type Problem, UsageError } from '../common/errors.js';
import { folderOf, isWithin } from '../common/paths.js';
import { isAgentFile } from '../config/layout.js';
import { loadProject } from '../config/load.js';
import type { AgentConfig, Project } from '../config/project.js';
import type { WorkspaceOptions } from '../run/options.js';
import { EnvFiles } from '../secrets/env-files.js';
import { Environment } from '../secrets/environment.js';
import { nearestProject, Repository } from './repository.js';
import type { WorkingTree } from './working-tree.js';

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
  const envFiles = new EnvFiles((file) => join(repository.root, file));
  const environment = Environment.of(options.env, options.withheld).withFiles(envFiles);
  // Also for an agent whose own file is faulty, since the message may quote a secret.
  for (const file of agentFiles) environment.at(folderOf(file));
  protectSecrets(project.agents, environment);
  problems.push(...envFiles.problems);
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
  return { repository, tree, project, environment, skipped, problems: environment.maskAll(problems) };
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
