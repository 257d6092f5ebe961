import { join } from 'node:path';
import { folderOf, repositoryPath } from '../common/paths.js';
import type { Place } from '../common/processes.js';
import type { Traffic } from '../model/traffic.js';
import type { Environment, Variables } from '../secrets/environment.js';
import type { Agent } from './agent.js';
import type { Implementation, KindImplementation } from './implementation.js';
import { kindNamed } from './kinds.js';
import { type OpenStep, workflowAgent } from './workflow.js';

/** A checkout to run agents in. */
export interface Side {
  name: 'head' | 'base';
  root: string;
  /** The roots under which to look for a Python environment. Base borrows head's unless it has its own. */
  pythonRoots: string[];
  environment: Environment;
  /** The commits under which a deployment of it may report itself. */
  commits: string[];
  /** Makes variables that lead into the working tree lead into this checkout. */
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
  return kindNamed(implementation.kind).open(implementation.spec, {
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
