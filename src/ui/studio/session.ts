import { messageOf } from '../../common/errors.js';
import type { Activity, DatasetView, Edit, ProjectView } from '../../report/html-studio.js';
import { headline } from '../../report/summary.js';
import type { Digest } from '../../results/digest.js';
import { suiteKey } from '../../results/results.js';
import { type Archive, opener } from '../archive.js';
import type { Listed } from '../listing.js';
import { currentRoute } from '../route.js';
import { Refusal, request } from './api.js';
import { Board } from './board.js';
import { type Draft, editOf } from './draft.js';

const BUSY_POLL_MS = 250;
const IDLE_POLL_MS = 2_000;

export interface Message {
  tone: 'passed' | 'failed' | 'error' | 'info';
  text: string;
  /** The batch that it is about. */
  run?: string;
}

/** All that the studio's page knows, and all that it asks of its server. */
export class Session {
  project: ProjectView | undefined;
  all: Listed[] = [];
  message: Message | undefined;
  /** Why the server cannot be used at present. */
  outage: Refusal | undefined;
  archive: Archive = {
    digests: [],
    holds: () => true,
    open: opener((id) => request(`studio/batches/${encodeURIComponent(id)}`)),
  };
  readonly board = new Board();
  /** Datasets and their drafts, both keyed by `agent/suite`. */
  readonly datasets = new Map<string, DatasetView>();
  readonly drafts = new Map<string, Draft>();
  /** How many of the user's requests are under way. */
  pending = 0;
  onChange = (): void => {};
  private batches: string | undefined;
  /** Runs that were started here, and whose end has not been announced. */
  private readonly awaited = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  say(message: Message | undefined): void {
    this.message = message;
    this.onChange();
  }

  setDraft(key: string, draft: Draft | undefined): void {
    if (draft) this.drafts.set(key, draft);
    else this.drafts.delete(key);
    this.onChange();
  }

  /** Reloads the project's files and the runs in progress. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      await this.readProject();
      await this.readActivity();
    });
  }

  /** Runs an action of the user's, shows its error if it fails, and then reloads the project. */
  act(work: () => Promise<unknown>): Promise<void> {
    this.pending++;
    this.say(undefined);
    return this.inTurn(async () => {
      try {
        await work().catch((error) => this.say({ tone: 'error', text: messageOf(error) }));
        await this.readProject();
        await this.readActivity();
      } finally {
        this.pending--;
      }
    });
  }

  edit(edit: Edit): Promise<void> {
    return this.act(() => request('studio/edit', edit));
  }

  save(): Promise<void> {
    return this.act(() => this.saveDrafts());
  }

  /** Saves first, so that what runs is what is on screen. */
  run(selectors: string[]): Promise<void> {
    return this.act(async () => {
      await this.saveDrafts();
      this.awaited.add((await request<{ runId: string }>('studio/run', { selectors })).runId);
    });
  }

  publish(agent: string, suite: string): Promise<void> {
    return this.act(async () => {
      await this.saveDrafts();
      const { version, folder, unchanged } = await request<{ version: number; folder: string; unchanged: boolean }>(
        'studio/publish',
        { agent, suite },
      );
      const text = unchanged
        ? `Nothing has changed since version ${version}.`
        : `Published version ${version}. Commit ${folder}.`;
      this.say({ tone: unchanged ? 'info' : 'passed', text });
    });
  }

  stop(id: string): Promise<void> {
    return this.act(() => request(`runs/${id}/stop`, {}));
  }

  private async saveDrafts(): Promise<void> {
    for (const [key, draft] of [...this.drafts]) {
      const [agent = '', suite = ''] = key.split('/');
      const edit: Edit = { kind: 'dataset', agent, suite, revision: draft.saved.revision, ...editOf(draft) };
      await request('studio/edit', edit);
      await this.readDataset(agent, suite);
      this.drafts.delete(key);
    }
  }

  /** One exchange with the server at a time, so that an old reply never overwrites a newer one. */
  private async inTurn(work: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(work).then(
      () => {
        this.outage = undefined;
      },
      (error) => {
        this.outage = error instanceof Refusal ? error : new Refusal(0, messageOf(error));
      },
    );
    await this.queue;
    this.onChange();
    clearTimeout(this.timer);
    if (this.outage?.status === 401) return;
    const poll = (): Promise<void> => (this.outage ? this.refresh() : this.inTurn(() => this.readActivity()));
    this.timer = setTimeout(poll, this.board.live.size > 0 && !this.outage ? BUSY_POLL_MS : IDLE_POLL_MS);
  }

  private async readDataset(agent: string, suite: string): Promise<void> {
    this.datasets.set(suiteKey(agent, suite), await request(`studio/dataset?${new URLSearchParams({ agent, suite })}`));
  }

  private async readProject(): Promise<void> {
    const { agent = '', suite = '' } = currentRoute();
    const project = await request<ProjectView>(`studio/project?${new URLSearchParams({ agent, suite })}`);
    const shown = project.agents.find(({ name }) => name === agent)?.suites.find(({ name }) => name === suite);
    // The error is not shown here, because an unreadable dataset is already listed in the project's problems.
    if (shown?.dataset) await this.readDataset(agent, suite).catch(() => this.datasets.delete(suiteKey(agent, suite)));
    await this.board.catchUp(project, this.archive);
    this.project = project;
    this.all = this.board.listing(project);
  }

  private async readActivity(): Promise<void> {
    const { board, project } = this;
    const { batches, runs } = await request<Activity>('studio/activity', board.seen);
    const ended = [...new Set([...board.live.keys(), ...this.awaited])].filter(
      (id) => !runs.some((run) => run.id === id),
    );
    const hasNews = batches !== this.batches || ended.length > 0;
    for (const run of runs) board.advance(run);
    if (hasNews) {
      this.archive = { ...this.archive, digests: await request<Digest[]>('studio/batches') };
      if (project) await board.catchUp(project, this.archive);
      this.batches = batches;
    }
    for (const id of ended) {
      board.live.delete(id);
      if (!this.awaited.delete(id)) continue;
      const { results } = await this.archive.open(id);
      this.message = {
        tone: results.verdict,
        text: [`The run has ended: ${headline(results)}.`, ...results.errors].join(' '),
        run: id,
      };
    }
    if (project && (hasNews || runs.length > 0)) this.all = board.listing(project);
  }
}
