import type { ToolDefinition } from '../../model/dialect.js';
import type { AgentRequest, AssertionInput } from '../contract.js';

/** How a call to a user's code ended. */
export type CallResult<T = unknown> = { value: T; error?: undefined } | { error: string };

/** What Greenroom asks of the process that holds a user's code. The Python host has `load` and `reply` only. */
export interface HostMethods {
  /** `name` is the Python function to call. */
  load(file: string, name?: string): Promise<CallResult>;
  reply(request: AgentRequest): Promise<CallResult<{ sent: unknown; takesTool: boolean }>>;
  describeTools(): Promise<CallResult<ToolDefinition[]>>;
  runTool(name: string, args: unknown, request: AgentRequest): Promise<CallResult>;
  check(input: AssertionInput): Promise<CallResult>;
}

/** What that process asks of Greenroom. */
export interface GreenroomMethods {
  /** With `live`, the process runs the tool itself, and passes that number to `toolRan`. */
  answerTool(name: string, args: unknown, canRunLive: boolean): CallResult | { live: number };
  toolRan(live: number, outcome: CallResult): void;
}
