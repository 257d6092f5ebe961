import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Side } from '../agents/open.js';
import { nearestProject, Repository } from '../changes/repository.js';
import type { WorkingTree } from '../changes/working-tree.js';
import { Environment } from '../common/environment.js';
import { ConfigurationError, type Problem, UsageError } from '../common/errors.js';
import { loadProject } from '../project/load.js';
import type { AgentConfig, Project } from '../project/project.js';
import type { WorkspaceOptions } from './options.js';

/** A repository's working tree, with its project read and valid. */
export interface Workspace {
  repository: Repository;
  tree: WorkingTree;
  project: Project;
  environment: Environment;
}

export function protectSecrets(agents: AgentConfig[], environment: Environment): void {
  const settings = new Set(
    agents.flatMap((agent) => [agent, ...agent.suites.flatMap(({ cases }) => cases)].map((one) => one.settings)),
  );
  environment.protect([agents.map(({ body }) => body), Array.from(settings, ({ judge }) => judge)]);
}

/** A repository, and the project's folder within it. */
export interface Location {
  repository: Repository;
  root: string;
  directory: string;
}

export async function locateProject({ cwd, directory, fetchEnv }: WorkspaceOptions): Promise<Location> {
  const start = resolve(cwd, directory ?? '');
  const repository = await Repository.open(start, fetchEnv);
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
  const { project, problems, agentFiles } = await loadProject({
    root: repository.root,
    directory,
    files: tree.visible,
    rootName: repository.name,
  });
  const environment = new Environment(options.env, options.withheld);
  protectSecrets(project.agents, environment);
  if (agentFiles.length === 0 && problems.length === 0) {
    throw new UsageError(
      `There is no agent in ${directory || 'this repository'}. Put a greenroom.agent.yaml in its folder, or run "greenroom init". Folders that git ignores are not searched.`,
    );
  }
  return { repository, tree, project, environment, problems: environment.maskAll(problems) };
}

/** Throws a `ConfigurationError` with every problem in the project. */
export async function openWorkspace(options: WorkspaceOptions, location?: Location): Promise<Workspace> {
  const { problems, ...workspace } = await readWorkspace(options, location);
  if (problems.length > 0) throw new ConfigurationError(problems);
  return workspace;
}

export function headSide({ repository, environment }: Workspace, commitUnderTest?: string): Side {
  const commits = [commitUnderTest, repository.head].filter((commit) => commit !== undefined);
  return { name: 'head', root: repository.root, env: environment.variables, commits, relocate: (value) => value };
}
