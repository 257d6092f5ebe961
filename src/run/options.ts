import type { GitAccess } from '../changes/repository.js';
import type { Evidence } from '../results/evidence.js';
import type { CaseResult } from '../results/results.js';
import type { Variables } from '../secrets/environment.js';

export interface WorkspaceOptions extends GitAccess {
  cwd: string;
  /** The folder to search for agents. Default: the nearest one with a `greenroom.yaml`, else the repository's root. */
  directory?: string;
  env: Variables;
  /** Tokens that no agent may receive and no output may show. */
  withheld?: string[];
  /** Leave untracked files out of changes and fingerprints, as suits a CI job's build products. */
  trackedOnly?: boolean;
}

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

export interface Observer {
  /** The run's evidence before any new attempt: every case that it will settle, with what was reused. */
  planned?(evidence: Evidence): void;
  /** A command that installs or builds has begun, and may take minutes. */
  preparingBase?: (command: string) => void;
  started?(caseKey: string): void;
  /** `passRate` has not been applied yet. */
  settled?(result: CaseResult): void;
}

export interface RunOptions {
  /** Names the run in later runs that reuse it. `commit` is the commit under test, where HEAD is a merge of it. */
  run?: { id?: string; url?: string; commit?: string };
  shard?: Shard;
  concurrency?: number;
  /** Trusted earlier runs. Their attempts stand in for new ones, on either side, where fingerprints are equal. */
  storedRuns?: Evidence[];
  /** Head is evaluated afresh: `storedRuns` stand in for base only. */
  refresh?: boolean;
  /** The same commit is being run again: each failure keeps its attempts and gets a further one. */
  rerun?: boolean;
  signal?: AbortSignal;
  observer?: Observer;
}
