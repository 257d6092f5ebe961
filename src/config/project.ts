import type { RecordedCall } from '../agents/contract.js';
import type { Implementation } from '../agents/implementation.js';
import type { Assertion } from '../assertions/types.js';
import type { Budget, ModelSettings, Prices } from '../model/settings.js';
import type { Rules, ScriptTurn } from '../results/evidence.js';
import type { WrittenSettings } from './schema/settings.js';

/** A validated project. Every path is from the repository's root. */
export interface Project {
  root: string;
  /** The folder that was searched for agents. */
  directory: string;
  agents: AgentConfig[];
  budget?: Budget;
}

export interface AgentConfig {
  name: string;
  file: string;
  folder: string;
  implementation: Implementation;
  /** Globs from the repository's root. Absent and empty differ: see `changes/footprint.ts`. */
  watch?: string[];
  setup?: string;
  /** The settings in force before any suite's. */
  settings: Settings;
  /** Each `greenroom.yaml` that could reach the agent, whether or not it exists. */
  settingsFiles: string[];
  /** The `greenroom.agent.yaml` of each agent that its steps use. */
  usedAgents: string[];
  /** Files that its configuration, and its suites' hooks, name. */
  files: string[];
  suites: Suite[];
  published: PublishedVersion[];
}

/** A frozen suite. It runs only when it is selected, as `agent/suite@N`. */
export interface PublishedVersion {
  suite: string;
  version: number;
  folder: string;
  hashes: Record<string, string>;
  read(): Promise<Suite>;
}

export interface JudgeSettings extends ModelSettings {
  turnsPerCall: number;
}

/** Cases with the same settings share one of these. */
export interface Settings {
  /** Identifies `rules` in the results. */
  key: string;
  rules: Rules;
  judge?: JudgeSettings;
  prices: Prices;
}

export interface Hooks {
  beforeSuite?: string;
  afterSuite?: string;
  beforeAttempt?: string;
  afterAttempt?: string;
}

export interface Suite {
  agent: string;
  name: string;
  file: string;
  passRate?: number;
  dataset?: { file: string; columns: string[] };
  /** The dimensions and thresholds in force before any case's, as they would be written. */
  scoring: Required<Pick<WrittenSettings, 'dimensions' | 'thresholds'>>;
  /** The number of a published version. */
  version?: number;
  /** Datasets, snapshots, schemas and custom assertions that it names. */
  files: string[];
  cases: Case[];
}

export interface Snapshot {
  /** Absent when tools run live. */
  tools?: RecordedCall[];
  live: string[];
  /** Paths by name. */
  files: Record<string, string>;
}

export interface Case {
  agent: string;
  /** The agent's folder, which decides the `.env` files that the case's judge, hooks and assertions get. */
  agentFolder: string;
  suite: string;
  id: string;
  /** The suite's file, which paths in assertions and hooks are relative to. */
  suiteFile: string;
  /** Where the case is written: the suite, or its dataset. */
  file: string;
  line: number;
  enabled: boolean;
  params: Record<string, unknown>;
  now?: string;
  criteria: string[];
  turns: Turn[];
  snapshot?: Snapshot;
  hooks: Hooks;
  settings: Settings;
}

export interface Turn extends ScriptTurn {
  assertions: Assertion[];
  /** The params of this turn, when it comes from a later row of a dataset thread. */
  params?: Record<string, unknown>;
}
