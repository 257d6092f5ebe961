import { join } from 'node:path';
import type { Environment, Variables } from '../common/environment.js';
import { folderOf, repositoryPath } from '../common/paths.js';
import type { Place } from '../common/processes.js';
import type { Traffic } from '../model/traffic.js';
import type { Agent } from './agent.js';
import type { Body, KindBody } from './body.js';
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
export function placeOf(side: Side, folder: string, env: KindBody['env'] = {}): Place {
  const environment = side.environment.at(folder);
  return {
    cwd: join(side.root, folder),
    env: side.relocate({ ...environment.variables, ...environment.expand(env, 'the agent') }),
  };
}

export async function openAgent(body: Body, side: Side, traffic: Traffic, timeout: number): Promise<Agent> {
  if (body.kind === 'steps') {
    const steps: OpenStep[] = [];
    try {
      for (const step of body.steps) steps.push({ ...step, agent: await openAgent(step.body, side, traffic, timeout) });
    } catch (error) {
      for (const { agent } of steps) agent.close?.();
      throw error;
    }
    return workflowAgent(body, steps);
  }
  return kindNamed(body.kind).open(body.spec, {
    traffic,
    timeout,
    side: side.name,
    commits: side.commits,
    folder: folderOf(body.file),
    pythonRoots: side.pythonRoots,
    environment: side.environment.at(folderOf(body.file)),
    ...placeOf(side, folderOf(body.file), body.env),
    resolve: (written) => join(side.root, repositoryPath(body.file, written)),
  });
}
