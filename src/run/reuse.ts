import { isEqual, partition, uniqBy } from 'es-toolkit';
import { cached } from '../common/collections.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import type { AgentEvidence, Attempt, CaseEvidence, Rules, RunReference } from '../results/evidence.js';
import type { SideName } from '../results/results.js';
import { caseKey, rulesOf } from '../results/results.js';
import { assessSides, isCounted } from '../verdict/assess.js';

// Models drift.
const MAX_AGE_MS = 7 * 24 * 3600 * 1000;

/** A stored attempt that can take the place of a new conversation. */
export interface ReusableAttempt {
  attempt: Attempt;
  /** What still stands besides its transcript: all of its scores, or the judge's grades among them. */
  keeps?: 'scores' | 'grades';
}

/** What one side of a case takes from an earlier run. */
export interface Reused {
  /** These were made under the same checks and rules, and count as they are. */
  carried: Attempt[];
  /** These are drawn on in order, as far as the verdict asks for attempts. The case then ends as a fresh run would. */
  reserve: ReusableAttempt[];
}

export const NOTHING_REUSED: Reused = { carried: [], reserve: [] };

/** One side of one case in an earlier run. */
interface Stored {
  results: Results;
  agent: AgentEvidence;
  testCase: CaseResult;
  side: SideName;
}

export interface CurrentRun {
  commit?: string;
  baseCommit?: string;
  rerun: boolean;
}

function keyOf(agentFingerprint: string | undefined, testCase: CaseEvidence): string {
  return `${agentFingerprint} ${testCase.fingerprints.case} ${caseKey(testCase)}`;
}

/** The commit whose own files answered, or undefined where they had uncommitted edits. */
function commitOf({ results: { run, base }, side }: Stored): string | undefined {
  if (side === 'base') return base?.commit;
  return run.dirty ? undefined : run.commit;
}

function hasUnlisted({ agent, side }: Stored): boolean {
  return side === 'base' ? agent.baseUnlisted === true : agent.unlisted !== undefined;
}

/**
 * An attempt that ended in an error is tried afresh, unless it helped to fail its case: a re-run must not erase that.
 */
function reuseOf(stored: Stored, wanted: CaseEvidence, rules: Rules, side: SideName): Reused {
  const { results, testCase } = stored;
  const storedRules = rulesOf(results, testCase);
  const all = assessSides(testCase, storedRules)[stored.side];
  const isFresh = all.every(({ attempt }) => Date.now() - Date.parse(attempt.startedAt) <= MAX_AGE_MS);
  // Under a lower timeout, the conversation might have ended otherwise.
  if (!isFresh || rules.timeout < storedRules.timeout) return NOTHING_REUSED;

  const sameJudge = testCase.fingerprints.judge === wanted.fingerprints.judge;
  const sameChecks = sameJudge && testCase.fingerprints.checks === wanted.fingerprints.checks;
  const sameRules =
    sameChecks && testCase.settings === wanted.settings && isEqual(baselinesOf(testCase), baselinesOf(wanted));
  const reused: Reused = { carried: [], reserve: [] };
  for (const assessed of all) {
    const attempt = { ...assessed.attempt, from: assessed.attempt.from ?? results.run.id };
    const stands = side === 'head' && stored.side === 'head' && testCase.status === 'failed' && isCounted(assessed);
    const needsAnotherAnswer =
      attempt.error !== undefined || (sameRules && assessed.error !== undefined && attempt.scores.error === undefined);
    if (needsAnotherAnswer && !stands) continue;
    if (sameRules && (assessed.error === undefined || stands)) reused.carried.push(attempt);
    else if (sameChecks && (attempt.scores.error === undefined || stands))
      reused.reserve.push({ attempt, keeps: 'scores' });
    else if (attempt.redacted) break;
    else reused.reserve.push({ attempt, keeps: sameJudge ? 'grades' : undefined });
  }
  return reused;
}

function baselinesOf({ script }: CaseEvidence): unknown {
  return script.map(({ baseline }) => baseline);
}

/** The attempts of earlier runs, by the fingerprints of their agent and of what it was given. */
export class StoredAttempts {
  private readonly newestFirst = new Map<string, Stored[]>();

  constructor(
    runs: Results[],
    private readonly current: CurrentRun,
  ) {
    for (const results of runs.toSorted((a, b) => Date.parse(b.run.startedAt) - Date.parse(a.run.startedAt))) {
      const agents = new Map(results.agents.map((agent) => [agent.name, agent]));
      for (const testCase of results.cases) {
        const agent = agents.get(testCase.agent);
        if (!agent) continue;
        this.add(agent.fingerprint, { results, agent, testCase, side: 'head' });
        // Nothing ties what a service's base URL answered to a commit.
        if (!agent.deployment) this.add(agent.baseFingerprint, { results, agent, testCase, side: 'base' });
      }
    }
  }

  forHead(agent: AgentEvidence, testCase: CaseEvidence, rules: Rules): Reused {
    const { deployment, unlisted } = agent;
    const isSame = (stored: Stored): boolean =>
      (stored.side === 'head' ? stored.agent.unlisted === unlisted : unlisted === undefined && !hasUnlisted(stored)) &&
      (!deployment || (deployment.tiedTo !== undefined && deployment.tiedTo === stored.agent.deployment?.tiedTo));
    // A service, or a build that differs each time, is asked again. But a re-run does not wipe its failures.
    const failedBefore = ({ results, testCase: { status }, side }: Stored): boolean =>
      this.current.rerun && side === 'head' && results.run.commit === this.current.commit && status === 'failed';
    return this.take(agent.fingerprint, testCase, rules, 'head', (stored) => isSame(stored) || failedBefore(stored));
  }

  /** Where a fingerprint does not cover all that base depends on, only answers from base's own commit will do. */
  forBase(agent: AgentEvidence, testCase: CaseEvidence, rules: Rules): Reused {
    const isSame = (stored: Stored): boolean =>
      !(agent.deployment || agent.baseUnlisted || hasUnlisted(stored)) || commitOf(stored) === this.current.baseCommit;
    return this.take(agent.baseFingerprint, testCase, rules, 'base', isSame);
  }

  private add(fingerprint: string | undefined, stored: Stored): void {
    if (fingerprint !== undefined) cached(this.newestFirst, keyOf(fingerprint, stored.testCase), () => []).push(stored);
  }

  /** The newest run's attempts, which include those that it reused in turn. A run with the same checks comes first. */
  private take(
    fingerprint: string | undefined,
    testCase: CaseEvidence,
    rules: Rules,
    side: SideName,
    accepts: (stored: Stored) => boolean,
  ): Reused {
    const candidates = this.newestFirst.size > 0 ? this.newestFirst.get(keyOf(fingerprint, testCase)) : undefined;
    const hasSameChecks = (stored: Stored): boolean => isEqual(stored.testCase.fingerprints, testCase.fingerprints);
    for (const stored of partition(candidates?.filter(accepts) ?? [], hasSameChecks).flat()) {
      const reused = reuseOf(stored, testCase, rules, side);
      if (reused.carried.length + reused.reserve.length > 0) return reused;
    }
    return NOTHING_REUSED;
  }
}

/** The earlier runs that these cases have attempts from. */
export function runsReusedIn(cases: CaseEvidence[], known: RunReference[]): RunReference[] {
  const ids = new Set(
    cases.flatMap(({ attempts, baseAttempts = [] }) => [...attempts, ...baseAttempts].map(({ from }) => from)),
  );
  return uniqBy(
    known.filter(({ id }) => ids.has(id)),
    ({ id }) => id,
  ).map(({ id, startedAt, commit, url }) => ({ id, startedAt, commit, url }));
}
