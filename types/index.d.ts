// Generated from src/agents/contract.ts by "npm run generate".

/** What a user's own code receives and returns. This file is published as the package's types. */

export interface Message {
  role: 'user' | 'assistant';
  content: string;
}

export interface RecordedCall {
  name: string;
  arguments?: unknown;
  result?: unknown;
  /** Instead of `result`, when the tool threw. */
  error?: string;
}

export interface AgentRequest {
  /** This turn's text. */
  input: string;
  /** The conversation so far, with the agent's own new answers, ending in this turn. */
  messages: Message[];
  params: Record<string, unknown>;
  /** New for each attempt. */
  sessionId: string;
  /** The pinned date, as an ISO 8601 instant. */
  now?: string;
  /** This attempt's own copy of each snapshot file, by name. */
  files?: Record<string, string>;
  /** For command and loopback HTTP agents in a case with recorded tool results: where to ask for each. */
  toolUrl?: string;
  /** For other HTTP agents in such a case: the recorded results, and the tools that may run live. */
  snapshot?: { tools: RecordedCall[]; live: string[] };
}

export interface ReportedUsage {
  inputTokens: number;
  outputTokens: number;
  cachedTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
  /** Lets Greenroom work out the cost. */
  model?: string;
  /** In US dollars, if the agent knows it. */
  cost?: number;
}

/** An answer that is not text is treated as its JSON. Absent `toolCalls` or `usage` means unknown, not none. */
export type AgentReply = string | { answer: unknown; toolCalls?: RecordedCall[]; usage?: ReportedUsage } | object;

export interface AgentHelpers {
  /** Returns the call's recorded result, or runs `live` when the case allows that. Throws when it has neither. */
  tool<Args, Result = unknown>(
    name: string,
    args: Args,
    live?: (args: Args) => Result | Promise<Result>,
  ): Promise<Result>;
}

/** The default export of a `module` agent. */
export type ModuleAgent = (request: AgentRequest, helpers: AgentHelpers) => AgentReply | Promise<AgentReply>;

/** A prompt agent's `tools` module exports these by name, or as one default object. */
export interface Tool<Args = never> {
  description?: string;
  /** A JSON schema for the arguments. */
  parameters?: Record<string, unknown>;
  run(args: Args, request: AgentRequest): unknown;
}

export interface AssertionInput {
  answer: string;
  /** The answer, or the part of it that `path` names. */
  value: unknown;
  user: string;
  expected?: string;
  params: Record<string, unknown>;
  toolCalls?: RecordedCall[];
  /** The assertion's `with`. */
  options?: unknown;
}

export type AssertionVerdict = boolean | { pass: boolean; reason?: string };

/** The default export of a `custom` assertion's module. */
export type CustomAssertion = (input: AssertionInput) => AssertionVerdict | Promise<AssertionVerdict>;
