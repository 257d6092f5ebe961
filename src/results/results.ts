import type { Estimate } from '../verdict/statistics.js';
import type { AgentEvidence, CaseEvidence, Evidence, SuiteEvidence } from './evidence.js';

/** Results are evidence plus what `decide` concludes from it. */

export type Verdict = 'passed' | 'failed' | 'error';
export type Status = Verdict | 'skipped';
export type Change = 'regressed' | 'fixed' | 'unchanged' | 'unknown';
export type Direction = 'min' | 'average' | 'max';
export type Figures = Partial<Record<Direction, number>>;

/** Attempts that were evaluated; an error is neither. */
export interface Tally {
  passed: number;
  failed: number;
}

export interface CaseResult extends CaseEvidence {
  status: Status;
  /** It passed, although an attempt failed. */
  flaky: boolean;
  /** Present when the run has a base. */
  change?: Change;
  /** Whether it keeps the verdict from `passed`. A failure may be excused by `passRate` or `failOn: regression`. */
  blocks: boolean;
  excused?: 'passRate' | 'failOn';
  /** It broke a prohibition that base is not known to break. */
  final?: boolean;
  error?: string;
  tally: Tally;
  baseTally?: Tally;
  /** Indexes into `attempts` and `baseAttempts`. Of a failed or flaky case, a failing attempt is shown. */
  shown?: number;
  baseShown?: number;
  dimensions: Record<string, Figures & { base?: Figures }>;
  overall?: number;
  baseOverall?: number;
  turns: { user: string; answer: string }[];
}

export interface SuiteResult extends SuiteEvidence {
  counts: Record<Status | 'flaky', number>;
  /** The mean over cases of each 1-to-5 dimension, and of `assertions`, on first attempts. */
  means: Record<string, number>;
  /** Head minus base on first attempts, for `passRate` (0 to 1) and each of `means`. */
  deltas?: { passRate: Estimate; dimensions: Record<string, Estimate> };
  /** Set when too many cases without a base needed a second chance. It blocks. */
  unsteady?: { flaky: number; cases: number };
}

export interface AgentResult extends AgentEvidence {
  /** Set when significantly more cases got worse than better on their first attempt. It blocks. */
  decline?: { worse: number; better: number; cases: number };
  /** What one pass over the agent's cases takes of the system under test. An absent figure is unknown. */
  use?: { tokens?: number; cost?: number };
}

export interface Results extends Evidence {
  verdict: Verdict;
  agents: AgentResult[];
  suites: SuiteResult[];
  cases: CaseResult[];
}

export function suiteKey(agent: string, suite: string): string {
  return `${agent}/${suite}`;
}

/** A case's identity, which is also the selector that runs it. */
export function caseKey({ agent, suite, id }: { agent: string; suite: string; id: string }): string {
  return `${suiteKey(agent, suite)}/${id}`;
}

export function isBlockingFailure({ status, blocks }: CaseResult): boolean {
  return status === 'failed' && blocks;
}
