import type * as z from 'zod';
import type { Clock } from '../common/clock.js';
import type { Place } from '../common/processes.js';
import type { ModelSettings, Prices } from '../model/settings.js';
import type { Traffic } from '../model/traffic.js';
import type { SideName } from '../results/results.js';
import type { ToolCall, TranscriptTurn } from '../results/transcript.js';
import type { Environment } from '../secrets/environment.js';
import type { AgentRequest, RecordedCall } from './contract.js';

export type Reply = Omit<TranscriptTurn, 'user' | 'attachments'>;

/** Decides where each tool call of an attempt gets its result. */
export interface ToolSource {
  /** If the returned call's `source` is `live`, the caller must run the tool and fill in the result. */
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

/** The files and environment that an agent is opened with, on head or on base. */
export interface AgentContext extends Place {
  traffic: Traffic;
  side: SideName;
  /** For a service: the address that serves this side, as it is written. */
  url: string;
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

/** An agent that runs as a service, which Greenroom does not start. */
export interface Service {
  /** The address that should serve head, and the key under which it is written. */
  url: string;
  urlKey: string[];
  /** The address that serves base. Without one, base cannot be replayed. */
  baseUrl?: string;
  /** `checked`: `open` waits for the service to report the commit. `vouched`: the user says that it serves head. */
  commit?: 'checked' | 'vouched';
}

/** All that the rest of Greenroom needs to know about an agent's settings. */
export interface Traits {
  /** What runs it, if Greenroom starts a process for it. */
  process?: { runtime: 'node' | 'python' } | { runtime: 'shell'; command: string };
  service?: Service;
  /** The model that Greenroom calls for it, with the file of its system prompt. */
  prompt?: ModelSettings & { file: string };
  /** Files that must exist, by the key that names each. */
  files?: Record<string, string | undefined>;
}

/** A way of calling an agent. `Spec` holds its keys in `greenroom.agent.yaml`, which no other code reads. */
export interface AgentKind<Spec = unknown> {
  schema: z.ZodObject & z.ZodType<Spec>;
  traits(spec: Spec): Traits;
  /** Params that every case must supply. `read` returns the text of one of `files`. */
  requiredParams?(spec: Spec, read: (written: string) => string): string[];
  /** Every resolved value that can change an answer, besides files. Default: the spec as written. */
  identity?(spec: Spec, environment: Environment): unknown;
  open(spec: Spec, context: AgentContext): Promise<Agent>;
}
