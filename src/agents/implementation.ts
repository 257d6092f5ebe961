import type { Service, Traits } from './agent.js';
import type { KindName } from './kinds.js';

/** How an agent is run: as one of the agent kinds, or as a workflow of steps. */
export type Implementation = KindImplementation | Workflow;

export interface KindImplementation extends Traits {
  kind: KindName;
  spec: unknown;
  /** The `greenroom.agent.yaml` that its paths are relative to. */
  file: string;
  env: Record<string, string>;
}

export interface Workflow {
  kind: 'steps';
  /** The steps, sorted so that each comes after the steps that it needs. */
  steps: Step[];
  output: string;
}

export interface Step {
  name: string;
  implementation: Implementation;
  /** Templates over `input`, the params and `steps.NAME`. */
  input: string;
  params: Record<string, unknown>;
  needs: string[];
  sut: boolean;
}

export function kindsIn(implementation: Implementation): KindImplementation[] {
  return implementation.kind === 'steps'
    ? implementation.steps.flatMap((step) => kindsIn(step.implementation))
    : [implementation];
}

/** Splits a placeholder such as `steps.triage.topic` into the step and the path into its answer. */
export function stepReference(placeholder: string): { step: string; path: string } | undefined {
  const [, step, path = ''] = /^steps\.([^.[]+)(.*)$/.exec(placeholder) ?? [];
  return step === undefined ? undefined : { step, path };
}

/** The parts of an implementation that run code: in a process of Greenroom's, or as a service. */
export function codeIn(implementation: Implementation): KindImplementation[] {
  return kindsIn(implementation).filter(({ process, service }) => process ?? service);
}

export function processesIn(implementation: Implementation): KindImplementation[] {
  return kindsIn(implementation).filter(({ process }) => process);
}

export function servicesIn(implementation: Implementation): (Service & { file: string })[] {
  return kindsIn(implementation).flatMap(({ service, file }) => (service ? { ...service, file } : []));
}

export function commandOf({ process }: Traits): string | undefined {
  return process?.runtime === 'shell' ? process.command : undefined;
}
