import { deferred } from '../common/async.js';
import { messageOf } from '../common/errors.js';
import type { RunProgress } from '../report/html-studio.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import type { Evidence } from '../results/evidence.js';
import { caseKey } from '../results/results.js';
import type { Observer } from '../run/options.js';
import type { PreparedRun } from '../run/prepare.js';
import type { Batches } from '../store/batches.js';
import { evaluateAndKeep } from '../store/keep-run.js';
import { decide } from '../verdict/decide.js';

/** One run in this process, from its plan until it is kept as a batch. */
export class LiveRun {
  /** Absent until the run has begun. */
  evidence: Evidence | undefined;
  readonly finished = new Map<string, CaseResult>();
  /** Rejects when the run is refused before its first call. */
  readonly begun: Promise<void>;
  /** Never rejects. `kept` is false when the results are in memory only. */
  readonly ended: Promise<{ results?: Results; kept: boolean }>;
  private readonly open = new Set<string>();
  private readonly stopper = new AbortController();

  readonly id: string;

  constructor(prepared: PreparedRun, batches: Batches, concurrency?: number) {
    const begun = deferred();
    this.id = prepared.outline.run.id;
    this.begun = begun.promise;
    const observer: Observer = {
      planned: (evidence) => {
        this.evidence = evidence;
        begun.resolve();
      },
      started: (key) => this.open.add(key),
      finished: (result) => {
        this.open.delete(caseKey(result));
        this.finished.set(caseKey(result), result);
      },
    };
    const { mask } = prepared.plan.workspace.environment;
    const unkept = (evidence: Evidence | undefined, cause: unknown): { results?: Results; kept: boolean } => {
      const fault = mask(`The run could not be completed and kept: ${messageOf(cause)}`);
      return { results: evidence && decide({ ...evidence, errors: [...evidence.errors, fault] }), kept: false };
    };
    this.ended = evaluateAndKeep(prepared, batches, { concurrency, signal: this.stopper.signal, observer }).then(
      ({ results, failure }) => (failure ? unkept(results, failure) : { results, kept: true }),
      (error) => {
        begun.reject(error);
        return unkept(this.evidence, error);
      },
    );
  }

  stop(): void {
    this.stopper.abort();
  }

  /** `seen` is how many finished cases the reader has; absent if the run is new to it. */
  progress(seen: number | undefined): RunProgress {
    return {
      id: this.id,
      outline: seen === undefined && this.evidence ? { ...this.evidence, cases: [] } : undefined,
      open: [...this.open],
      finished: [...this.finished.values()].slice(seen),
    };
  }
}
