import type { CaseResult, Results } from '../results/conclusions.js';
import type { Attempt, Evidence } from '../results/evidence.js';
import type { SideName } from '../results/results.js';

export interface PlanOptions {
  /** `agent`, `agent/suite` or `agent/suite/case`. Default: everything. */
  selectors?: string[];
  /**
   * With `commit`, base is exactly that; if it cannot be fetched, everything runs without deltas. Without it, base
   * is where HEAD left `ref`.
   */
  base?: { ref: string; commit?: string };
  /** Run the agents that did not change, too. */
  all?: boolean;
  /** Without `base`: run today's cases against the agents as they are at this git ref. */
  agentsAt?: string;
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** Whatever an observer is given has its secrets masked. */
export interface Observer {
  /** The run before its first new attempt: every case that it will decide, with what was reused. */
  planned?(evidence: Evidence): void;
  /** A command that installs or builds has begun, and may take minutes. */
  preparingBase?: (command: string) => void;
  started?(caseKey: string): void;
  attempted?(caseKey: string, side: SideName, attempt: Attempt): void;
  /** `passRate` has not been applied yet. */
  finished?(result: CaseResult): void;
}

/** Which cases a run takes, and what it may reuse for them. */
export interface PrepareOptions {
  /** Names the run in later runs that reuse it. `commit` is the commit under test, where HEAD is a merge of it. */
  run?: { id?: string; url?: string; commit?: string };
  shard?: Shard;
  /** Trusted earlier runs. Their attempts stand in for new ones, on either side, where fingerprints are equal. */
  storedRuns?: Results[];
  /** Head is evaluated afresh: `storedRuns` stand in for base only. */
  refresh?: boolean;
  /** The same commit is being run again: each failure keeps its attempts and gets a further one. */
  rerun?: boolean;
}

export interface RunOptions {
  concurrency?: number;
  signal?: AbortSignal;
  observer?: Observer;
}
