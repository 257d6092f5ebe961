import { readFile } from 'node:fs/promises';
import type { Workspace } from '../changes/workspace.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import type { Evidence } from '../results/evidence.js';
import { caseKey } from '../results/results.js';
import { planRun } from '../run/plan.js';
import { prepareRun } from '../run/prepare.js';
import type { Batches } from '../store/batches.js';
import { LiveRun } from './live-run.js';
import { refuse } from './requests.js';

const MOST_AT_ONCE = 64;
const MOST_REMEMBERED_CASES = 20_000;
const RUN_ID = /^\w[\w-]{0,99}$/;

/** What is known of a run. `results` is there once it has ended. */
export interface RunState {
  evidence: Evidence;
  finished: Map<string, CaseResult>;
  results?: Results;
}

function stateOf(results: Results): RunState {
  return { evidence: results, results, finished: new Map(results.cases.map((one) => [caseKey(one), one])) };
}

function stateOfLive(run: LiveRun | undefined): RunState | undefined {
  return run?.evidence && { evidence: run.evidence, finished: run.finished };
}

/** A project's runs: those in progress here, and those on disk. */
export class Runs {
  readonly live = new Map<string, LiveRun>();
  private readonly unkept = new Map<string, RunState>();
  private readonly remembered = new Map<string, RunState>();
  private isClosing = false;

  constructor(
    readonly batches: Batches,
    private readonly concurrency?: number,
  ) {}

  /** Returns the run's id as soon as it has begun. */
  async start(workspace: Workspace, selectors: string[]): Promise<string> {
    const plan = await planRun(workspace, { selectors });
    if (!plan.agents.some(({ suites }) => suites.some(({ cases }) => cases.some(({ enabled }) => enabled))))
      refuse(422, 'Every selected case is disabled. Enable one, or select others.');
    const prepared = await prepareRun(plan);
    if (this.isClosing) refuse(409, 'The service is shutting down. Start the run again once it is back.');
    if (this.live.size >= MOST_AT_ONCE)
      refuse(429, `${MOST_AT_ONCE} runs are in progress, which is the limit. Try again when one has ended.`);
    const run = new LiveRun(prepared, this.batches, this.concurrency);
    const { id } = run;
    this.live.set(id, run);
    void run.ended.then(({ results, kept }) => {
      if (results && !kept) this.unkept.set(id, stateOf(results));
      this.live.delete(id);
    });
    await run.begun;
    return id;
  }

  /** Stops every run, and waits until what they finished is kept. */
  async close(): Promise<void> {
    this.isClosing = true;
    for (const run of this.live.values()) run.stop();
    await Promise.all(Array.from(this.live.values(), ({ ended }) => ended));
  }

  async state(id: string): Promise<RunState> {
    return (
      stateOfLive(this.live.get(id)) ??
      this.unkept.get(id) ??
      this.remembered.get(id) ??
      (RUN_ID.test(id) ? await this.load(id) : undefined) ??
      refuse(404, `There is no run "${id}". Use the runId that the request to evaluate gave.`)
    );
  }

  /** The runs that may hold an attempt, newest first. Searching a file's bytes is far cheaper than reading it. */
  async *mentioning(sessionId: string): AsyncGenerator<RunState> {
    yield* [...this.live.values()].flatMap((run) => stateOfLive(run) ?? []);
    yield* this.unkept.values();
    for (const id of await this.batches.ids()) {
      const file = this.batches.digest(id) ? this.batches.resultsFile(id) : this.batches.journal(id).file;
      const bytes = await readFile(file).catch(() => undefined);
      if (bytes?.includes(`"sessionId":${JSON.stringify(sessionId)}`)) yield await this.state(id);
    }
  }

  private async load(id: string): Promise<RunState | undefined> {
    if (!this.batches.digest(id)) {
      const results = await this.batches.unfinished(id);
      return results && stateOf(results);
    }
    const state = stateOf(await this.batches.load(id));
    let cases = state.finished.size;
    for (const [older, { finished }] of [...this.remembered].reverse()) {
      cases += finished.size;
      if (cases > MOST_REMEMBERED_CASES) this.remembered.delete(older);
    }
    this.remembered.set(id, state);
    return state;
  }
}
