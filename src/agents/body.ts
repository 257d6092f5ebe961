import { type KindName, kindNamed } from './kinds.js';

/** What answers for an agent: one of the kinds, or a workflow of them. */
export type Body = KindBody | WorkflowBody;

export interface KindBody {
  kind: KindName;
  spec: unknown;
  /** The `greenroom.agent.yaml` that its paths are relative to. */
  file: string;
  env: Record<string, string>;
}

export interface WorkflowBody {
  kind: 'steps';
  /** Each after those that it needs. */
  steps: Step[];
  output: string;
}

export interface Step {
  name: string;
  body: Body;
  /** Templates over `input`, the params and `steps.NAME`. */
  input: string;
  params: Record<string, unknown>;
  needs: string[];
  sut: boolean;
}

export function kindsIn(body: Body): KindBody[] {
  return body.kind === 'steps' ? body.steps.flatMap((step) => kindsIn(step.body)) : [body];
}

/** Splits a placeholder such as `steps.triage.topic` into the step and the path into its answer. */
export function stepReference(placeholder: string): { step: string; path: string } | undefined {
  const [, step, path = ''] = /^steps\.([^.[]+)(.*)$/.exec(placeholder) ?? [];
  return step === undefined ? undefined : { step, path };
}

/** The parts of a body that run code of this sort, or of any. */
export function codeIn(body: Body, sort?: 'process' | 'service'): KindBody[] {
  return kindsIn(body).filter(({ kind, spec }) => {
    const code = kindNamed(kind).code(spec);
    return sort ? code === sort : code !== 'none';
  });
}
