import type * as z from 'zod';
import type { Clock } from '../common/clock.js';
import type { Place } from '../common/processes.js';
import type { Prices } from '../model/settings.js';
import type { Traffic } from '../model/traffic.js';
import type { ToolCall, TurnResult } from '../results/evidence.js';
import type { Environment } from '../secrets/environment.js';
import type { AgentRequest, RecordedCall } from './contract.js';

export type Reply = Omit<TurnResult, 'scores' | 'assertions'>;

/** Decides where each tool call of an attempt gets its result. */
export interface ToolSource {
  /** A call whose `source` is `live` is the caller's to run, and to fill in. */
  answer(name: string, args: unknown): ToolCall;
  /** Absent when the case has no recorded tool results. */
  snapshot?: { tools: RecordedCall[]; live: string[] };
}

export interface SessionContext {
  clock: Clock;
  tools: ToolSource;
  prices: Prices;
}

/** One attempt's conversation with an agent. */
export interface Session {
  /** `priority` is the number of calls that still depend on this one. */
  reply(request: AgentRequest, priority: number): Promise<Reply>;
  end?(): void;
}

export interface Agent {
  start(context: SessionContext): Session;
  /** Ends every process that the agent still has. */
  close?(): void;
}

/** One side's view of an agent's files and surroundings. */
export interface AgentContext extends Place {
  traffic: Traffic;
  side: 'head' | 'base';
  /** The agent's folder, from the repository's root. */
  folder: string;
  /** The roots under which to look for its Python environment. */
  pythonRoots: string[];
  environment: Environment;
  /** The absolute path of a file as the agent's configuration names it. */
  resolve(written: string): string;
  /** The commits under which a deployment of head may report itself. */
  commits: string[];
  timeout: number;
}

/** A way of calling an agent. `Spec` holds the keys that it adds to `greenroom.agent.yaml`. */
export interface AgentKind<Spec = unknown> {
  schema: z.ZodObject & z.ZodType<Spec>;
  /** `process`: Greenroom runs its code. `service`: someone else does. */
  code(spec: Spec): 'none' | 'process' | 'service';
  /** Files that must exist, by the key that names each. */
  files?(spec: Spec): Record<string, string | undefined>;
  /** Commands, whose words may name further files. */
  commands?(spec: Spec): string[];
  /** Params that every case must supply. `read` returns the text of one of `files`. */
  requiredParams?(spec: Spec, read: (written: string) => string): string[];
  /** Every resolved value that can change an answer, besides files. Default: the spec as written. */
  identity?(spec: Spec, environment: Environment): unknown;
  open(spec: Spec, context: AgentContext): Promise<Agent>;
}
