import type { AgentEvidence, Attempt, CaseEvidence, Evidence, RunReference } from '../results/evidence.js';
import { caseKey } from '../results/results.js';
import { wasEvaluated } from '../verdict/assess.js';
import { rulesOf } from '../verdict/decide.js';
import { decideCase } from '../verdict/decide-case.js';

// Models drift.
const MAX_AGE_MS = 7 * 24 * 3600 * 1000;

interface Stored {
  run: Evidence;
  agent: AgentEvidence;
  testCase: CaseEvidence;
  attempts: Attempt[];
}

function keyOf(agentFingerprint: string | undefined, testCase: CaseEvidence): string {
  return `${agentFingerprint} ${testCase.fingerprints.case} ${testCase.fingerprints.judge} ${caseKey(testCase)}`;
}

/** The attempts of earlier runs, by their three fingerprints. */
export class StoredAttempts {
  /** The runs that attempts have been taken from. */
  readonly used = new Map<string, RunReference>();
  private readonly newestFirst = new Map<string, Stored[]>();

  constructor(
    runs: Evidence[],
    private readonly current: { commit?: string; baseCommit?: string; rerun: boolean },
  ) {
    for (const run of runs.toSorted((a, b) => Date.parse(b.run.startedAt) - Date.parse(a.run.startedAt))) {
      const agents = new Map(run.agents.map((agent) => [agent.name, agent]));
      for (const testCase of run.cases) {
        const agent = agents.get(testCase.agent);
        if (!agent) continue;
        this.add(agent.fingerprint, { run, agent, testCase, attempts: testCase.attempts });
        // Nothing ties what a `baseline` URL answered to a commit.
        if (!agent.deployment)
          this.add(agent.baseFingerprint, { run, agent, testCase, attempts: testCase.baseAttempts ?? [] });
      }
    }
  }

  forHead(agent: AgentEvidence, testCase: CaseEvidence): Attempt[] {
    const { deployment } = agent;
    return this.take(agent.fingerprint, testCase, (stored) => {
      if (!deployment || (deployment.tiedTo && deployment.tiedTo === stored.agent.deployment?.tiedTo)) return true;
      // The service is asked again, but a re-run does not wipe its failures.
      const isRerun = this.current.rerun && stored.run.run.commit === this.current.commit;
      return (
        isRerun && decideCase(stored.testCase, rulesOf(stored.run, stored.testCase), false).result.status === 'failed'
      );
    });
  }

  forBase(agent: AgentEvidence, testCase: CaseEvidence): Attempt[] {
    const servedBase = ({ run: { run } }: Stored): boolean => run.commit === this.current.baseCommit && !run.dirty;
    return this.take(agent.baseFingerprint, testCase, (stored) => !agent.deployment || servedBase(stored));
  }

  private add(fingerprint: string | undefined, stored: Stored): void {
    const attempts = stored.attempts.filter(wasEvaluated);
    const isFresh = attempts.every(({ startedAt }) => Date.now() - Date.parse(startedAt) <= MAX_AGE_MS);
    if (fingerprint === undefined || attempts.length === 0 || !isFresh) return;
    const key = keyOf(fingerprint, stored.testCase);
    this.newestFirst.set(key, [...(this.newestFirst.get(key) ?? []), { ...stored, attempts }]);
  }

  /** The newest run's attempts, which include those that it reused in turn. */
  private take(
    fingerprint: string | undefined,
    testCase: CaseEvidence,
    accepts: (stored: Stored) => boolean,
  ): Attempt[] {
    const stored = this.newestFirst.size > 0 && this.newestFirst.get(keyOf(fingerprint, testCase))?.find(accepts);
    if (!stored) return [];
    const { run, reusedRuns } = stored.run;
    return stored.attempts.map((attempt) => {
      const { id, startedAt, commit, url } = reusedRuns.find((earlier) => earlier.id === attempt.from) ?? run;
      this.used.set(id, { id, startedAt, commit, url });
      return { ...attempt, from: id };
    });
  }
}
