import { type KindName, kindNamed } from './kinds.js';

/** What answers for an agent: one of the kinds, or a workflow of them. */
export type Implementation = KindImplementation | Workflow;

export interface KindImplementation {
  kind: KindName;
  spec: unknown;
  /** The `greenroom.agent.yaml` that its paths are relative to. */
  file: string;
  env: Record<string, string>;
}

export interface Workflow {
  kind: 'steps';
  /** Each after those that it needs. */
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

/** The parts of an implementation that run code of this sort, or of any. */
export function codeIn(implementation: Implementation, sort?: 'process' | 'service'): KindImplementation[] {
  return kindsIn(implementation).filter(({ kind, spec }) => {
    const code = kindNamed(kind).code(spec);
    return sort ? code === sort : code !== 'none';
  });
}
