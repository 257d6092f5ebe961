import type { ToolDefinition } from '../../model/dialect.js';
import type { AgentRequest, AssertionInput } from '../contract.js';

/** How a call to a user's code ended. */
export type Outcome<T = unknown> = { value: T; error?: undefined } | { error: string };

/** What Greenroom asks of the process that holds a user's code. The Python host has `load` and `reply` only. */
export interface Guest {
  /** `name` is the Python function to call. */
  load(file: string, name?: string): Promise<Outcome>;
  reply(request: AgentRequest): Promise<Outcome<{ sent: unknown; takesTool: boolean }>>;
  describeTools(): Promise<Outcome<ToolDefinition[]>>;
  runTool(name: string, args: unknown, request: AgentRequest): Promise<Outcome>;
  check(input: AssertionInput): Promise<Outcome>;
}

/** What that process asks of Greenroom. */
export interface Owner {
  /** With `live`, the process runs the tool itself, and passes that number to `toolRan`. */
  answerTool(name: string, args: unknown, canRunLive: boolean): Outcome | { live: number };
  toolRan(live: number, outcome: Outcome): void;
}
