import { join } from 'node:path';
import { folderOf, repositoryPath } from '../common/paths.js';
import type { Place, Variables } from '../common/processes.js';
import type { Traffic } from '../model/traffic.js';
import type { SideName } from '../results/results.js';
import type { Environment } from '../secrets/environment.js';
import type { Agent } from './agent.js';
import type { Implementation, KindImplementation } from './implementation.js';
import { kindNamed } from './kinds.js';
import { type OpenStep, workflowAgent } from './workflow.js';

/** The checkout and the environment in which one variant's agents run. */
export interface Side {
  name: SideName;
  root: string;
  /** The roots under which to look for a Python environment. Base borrows head's unless it has its own. */
  pythonRoots: string[];
  environment: Environment;
  /** The commits under which a deployment of it may report itself. */
  commits: string[];
  /** Rewrites paths in the variables that point into the working tree, so that they point into this checkout. */
  relocate(variables: Variables): Variables;
}

/** Where, and with which variables, a process runs in a folder of a side. `env` is the agent's own. */
export function placeOf(side: Side, folder: string, env: KindImplementation['env'] = {}): Place {
  const environment = side.environment.at(folder);
  return {
    cwd: join(side.root, folder),
    env: side.relocate({ ...environment.variables, ...environment.expand(env, 'the agent') }),
  };
}

export async function openAgent(
  implementation: Implementation,
  side: Side,
  traffic: Traffic,
  timeout: number,
): Promise<Agent> {
  if (implementation.kind === 'steps') {
    const steps: OpenStep[] = [];
    try {
      for (const step of implementation.steps)
        steps.push({ ...step, agent: await openAgent(step.implementation, side, traffic, timeout) });
    } catch (error) {
      for (const { agent } of steps) agent.close?.();
      throw error;
    }
    return workflowAgent(implementation, steps);
  }
  const { service } = implementation;
  const url = side.name === 'base' ? service?.baseUrl : service?.url;
  if (service && !url) throw new Error('A live HTTP endpoint is not base. Give the agent a "baseline" URL.');
  return kindNamed(implementation.kind).open(implementation.spec, {
    url: url ?? '',
    traffic,
    timeout,
    side: side.name,
    commits: side.commits,
    folder: folderOf(implementation.file),
    pythonRoots: side.pythonRoots,
    environment: side.environment.at(folderOf(implementation.file)),
    ...placeOf(side, folderOf(implementation.file), implementation.env),
    resolve: (written) => join(side.root, repositoryPath(implementation.file, written)),
  });
}
