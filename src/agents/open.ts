import { dirname, join } from 'node:path';
import { mapValues } from '../common/collections.js';
import type { Variables } from '../common/environment.js';
import { repositoryPath } from '../common/paths.js';
import type { Traffic } from '../model/traffic.js';
import type { Agent } from './agent.js';
import type { Body } from './body.js';
import { kindNamed } from './kinds.js';
import { type OpenStep, workflowAgent } from './workflow.js';

/** A checkout to run agents in. */
export interface Side {
  name: 'head' | 'base';
  root: string;
  env: Variables;
  /** The commits under which a deployment of it may report itself. */
  commits: string[];
  /** Turns paths into the working tree, in the value of a variable, into paths into this checkout. */
  relocate(value: string): string;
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
    cwd: join(side.root, dirname(body.file)),
    env: { ...side.env, ...mapValues(traffic.environment.expand(body.env, 'the agent'), side.relocate) },
    resolve: (written) => join(side.root, repositoryPath(body.file, written)),
  });
}
