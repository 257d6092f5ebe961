import type { ToolDefinition } from '../../model/dialect.js';
import type { ToolCall } from '../../results/evidence.js';
import type { AgentRequest, AssertionInput } from '../contract.js';

/** How a call to a user's code ended. */
export type Outcome<T = unknown> = { value: T; error?: undefined } | { error: string };

/** What Greenroom asks of the process that holds a user's module. */
export interface Guest {
  load(file: string): Promise<Outcome>;
  /** `calls` is present when the module took the `tool` helper. */
  reply(request: AgentRequest): Promise<Outcome<{ sent: unknown; calls?: ToolCall[] }>>;
  describeTools(): Promise<Outcome<ToolDefinition[]>>;
  runTool(name: string, args: unknown, request: AgentRequest): Promise<Outcome>;
  check(input: AssertionInput): Promise<Outcome>;
}

/** What that process asks of Greenroom. */
export interface Owner {
  answerTool(name: string, args: unknown): ToolCall;
}
