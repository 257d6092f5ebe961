import type { Measures } from '../results/transcript.js';

export interface ToolDefinition {
  name: string;
  description?: string;
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  /** `{ role, content }` messages, mixed with earlier completions' `items` and the results of their tool calls. */
  items: unknown[];
  tools?: ToolDefinition[];
  /** A JSON schema that the reply must follow. */
  schema?: Record<string, unknown>;
}

export interface RequestedCall {
  id: string;
  name: string;
  /** JSON, if the model got it right. */
  arguments: string;
}

export interface Generated {
  text: string;
  calls: RequestedCall[];
  /** The reply as the endpoint wants it back, reasoning and vendor signatures included. */
  items: unknown[];
  /** Why the reply is unusable: it was refused, filtered or cut off. */
  fault?: string;
}

export interface Completion extends Generated, Measures {
  /** The reply's `system_fingerprint`, by which some servers name themselves. */
  server?: unknown;
}

/** One of OpenAI's two APIs. */
export interface Dialect {
  path: string;
  /** `fixed` is the model and the user's `params`. */
  body(fixed: { model: string }, request: ModelRequest): object;
  read(body: unknown): Generated;
  toolResult(call: RequestedCall, output: string): unknown;
}

export function unusable(fault: string): Generated {
  return { text: '', calls: [], items: [], fault };
}
