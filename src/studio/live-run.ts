import { deferred } from '../common/async.js';
import { messageOf } from '../common/errors.js';
import type { RunProgress } from '../report/html-studio.js';
import type { Evidence } from '../results/evidence.js';
import { type CaseResult, caseKey, type Results } from '../results/results.js';
import { evaluate } from '../run/evaluate.js';
import type { Plan } from '../run/plan.js';
import type { Batches } from '../store/batches.js';
import { Journal } from '../store/journal.js';
import { decide } from '../verdict/decide.js';

/** One run in this process, from its plan until it is kept as a batch. */
export class LiveRun {
  /** Absent until the run has begun. */
  evidence: Evidence | undefined;
  readonly settled = new Map<string, CaseResult>();
  /** Rejects when the run is refused before its first call. */
  readonly begun: Promise<void>;
  /** Never rejects. `kept` is false when the results are in memory only. */
  readonly ended: Promise<{ results?: Results; kept: boolean }>;
  private readonly open = new Set<string>();
  private readonly stopper = new AbortController();

  constructor(
    readonly id: string,
    plan: Plan,
    batches: Batches,
    concurrency?: number,
  ) {
    const begun = deferred();
    this.begun = begun.promise;
    this.ended = this.carryOut(plan, batches, begun.resolve, concurrency).then(
      (results) => ({ results, kept: true }),
      (error) => {
        begun.reject(error);
        const fault = plan.workspace.environment.mask(`The run could not be completed and kept: ${messageOf(error)}`);
        const { evidence } = this;
        return { results: evidence && decide({ ...evidence, errors: [...evidence.errors, fault] }), kept: false };
      },
    );
  }

  stop(): void {
    this.stopper.abort();
  }

  /** `seen` is how many settled cases the reader has; absent if the run is new to it. */
  progress(seen: number | undefined): RunProgress {
    return {
      id: this.id,
      outline: seen === undefined && this.evidence ? { ...this.evidence, cases: [] } : undefined,
      open: [...this.open],
      settled: [...this.settled.values()].slice(seen),
    };
  }

  private async carryOut(plan: Plan, batches: Batches, begin: () => void, concurrency?: number): Promise<Results> {
    const journal = new Journal(batches, this.id);
    await batches.prepare();
    const results = await evaluate(plan, {
      run: { id: this.id },
      concurrency,
      signal: this.stopper.signal,
      observer: {
        planned: (evidence) => {
          journal.add(evidence);
          this.evidence = evidence;
          begin();
        },
        started: (key) => this.open.add(key),
        settled: (result) => {
          journal.add(result);
          this.open.delete(caseKey(result));
          this.settled.set(caseKey(result), result);
        },
      },
    });
    await batches.keep(results);
    await journal.remove();
    return results;
  }
}
