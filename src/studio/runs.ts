import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Workspace } from '../changes/workspace.js';
import type { Evidence } from '../results/evidence.js';
import { type CaseResult, caseKey, type Results } from '../results/results.js';
import { planRun } from '../run/plan.js';
import { newRunId } from '../run/prepare.js';
import type { Batches } from '../store/batches.js';
import { Journal } from '../store/journal.js';
import { decide } from '../verdict/decide.js';
import { LiveRun } from './live-run.js';
import { refuse } from './requests.js';

const MOST_AT_ONCE = 64;
const MOST_REMEMBERED_CASES = 20_000;
const RUN_ID = /^\w[\w-]{0,99}$/;

/** What is known of a run. `results` is there once it has ended. */
export interface RunState {
  evidence: Evidence;
  settled: Map<string, CaseResult>;
  results?: Results;
}

function stateOf(results: Results): RunState {
  return { evidence: results, results, settled: new Map(results.cases.map((one) => [caseKey(one), one])) };
}

function stateOfLive(run: LiveRun | undefined): RunState | undefined {
  return run?.evidence && { evidence: run.evidence, settled: run.settled };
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
    if (this.isClosing) refuse(409, 'The service is shutting down. Start the run again once it is back.');
    if (this.live.size >= MOST_AT_ONCE)
      refuse(429, `${MOST_AT_ONCE} runs are in progress, which is the limit. Try again when one has ended.`);
    let id = newRunId();
    while (this.live.has(id) || existsSync(this.batches.folderOf(id))) id = newRunId();

    const run = new LiveRun(id, plan, this.batches, this.concurrency);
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
      const file = this.batches.digest(id) ? this.batches.resultsFile(id) : new Journal(this.batches, id).file;
      const bytes = await readFile(file).catch(() => undefined);
      if (bytes?.includes(`"sessionId":${JSON.stringify(sessionId)}`)) yield await this.state(id);
    }
  }

  private async load(id: string): Promise<RunState | undefined> {
    if (!this.batches.digest(id)) {
      const evidence = await new Journal(this.batches, id).recover();
      return evidence && stateOf(decide(evidence));
    }
    const state = stateOf(decide(await this.batches.load(id)));
    let cases = state.settled.size;
    for (const [older, { settled }] of [...this.remembered].reverse()) {
      cases += settled.size;
      if (cases > MOST_REMEMBERED_CASES) this.remembered.delete(older);
    }
    this.remembered.set(id, state);
    return state;
  }
}
