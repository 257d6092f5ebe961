import { sum } from 'es-toolkit';
import { STOPPED } from '../../common/errors.js';
import type { ProjectView, RunProgress } from '../../report/html-studio.js';
import { totals } from '../../report/summary.js';
import type { CaseResult, Results } from '../../results/conclusions.js';
import type { ScriptTurn } from '../../results/evidence.js';
import { caseKey, suiteKey } from '../../results/results.js';
import { decide } from '../../verdict/decide.js';
import type { Archive } from '../archive.js';
import type { CaseInRun, Listed, Mark } from '../listing.js';

const MOST_BATCHES_PER_SUITE = 25;
// A case that has never run must not make the page load every batch in search of it.
const MOST_PASSES = 2;

export interface Live {
  outline: Results;
  total: number;
  waiting: Set<string>;
  open: Set<string>;
}

function isSameScript(a: ScriptTurn[], b: ScriptTurn[]): boolean {
  const wording = (script: ScriptTurn[]): string =>
    JSON.stringify(script.map(({ user, expected, cells }) => [user, expected, cells?.filter(Boolean)]));
  return wording(a) === wording(b);
}

/** The newest result of each case, from whichever run, and the runs in progress. */
export class Board {
  readonly live = new Map<string, Live>();
  private readonly latest = new Map<string, CaseInRun>();
  private readonly read = new Set<string>();

  /** Reads the newest batches, until each suite's cases are accounted for. */
  async catchUp({ agents }: ProjectView, archive: Archive): Promise<void> {
    for (const { name: agent, suites } of agents) {
      for (const { name: suite, cases } of suites) {
        const sizes: number[] = [];
        for (const { id, startedAt, suites: ran } of archive.digests) {
          const own = ran.filter((one) => suiteKey(one.agent, one.name) === suiteKey(agent, suite));
          if (own.length === 0) continue;
          const isNewer = (one: { id: string; enabled: boolean }): boolean =>
            !one.enabled ||
            (this.latest.get(caseKey({ agent, suite, id: one.id }))?.results.run.startedAt ?? '') > startedAt;
          if (
            sizes.length >= MOST_BATCHES_PER_SUITE ||
            sum(sizes) >= MOST_PASSES * cases.length + MOST_BATCHES_PER_SUITE ||
            cases.every(isNewer)
          )
            break;
          const { passed, failed } = totals({ suites: own });
          sizes.push(passed + failed);
          await this.readBatch(id, archive);
        }
      }
    }
  }

  /** How many finished cases of each run in progress have been seen. */
  get seen(): Record<string, number> {
    return Object.fromEntries(Array.from(this.live, ([id, { total, waiting }]) => [id, total - waiting.size]));
  }

  advance({ id, outline, open, finished }: RunProgress): void {
    if (outline) {
      const waiting = new Set(outline.planned);
      this.live.set(id, {
        outline: decide({ ...outline, planned: [] }),
        total: waiting.size,
        waiting,
        open: new Set(),
      });
    }
    const run = this.live.get(id);
    if (!run) return;
    run.open = new Set(open);
    for (const result of finished) {
      run.waiting.delete(caseKey(result));
      this.note(run.outline, result);
    }
  }

  listing({ agents }: ProjectView): Listed[] {
    const live = [...this.live.values()];
    return agents.flatMap(({ name: agent, suites }) =>
      suites.flatMap(({ name: suite, cases }) =>
        cases.map(({ id, enabled, script }): Listed => {
          const key = caseKey({ agent, suite, id });
          const outcome = this.latest.get(key);
          let mark: Mark = outcome
            ? isSameScript(script, outcome.result.script)
              ? outcome.result.status
              : 'edited'
            : 'new';
          if (live.some(({ waiting }) => waiting.has(key)))
            mark = live.some(({ open }) => open.has(key)) ? 'running' : 'queued';
          return { agent, suite, id, script, outcome, mark: enabled ? mark : 'skipped' };
        }),
      ),
    );
  }

  private async readBatch(id: string, archive: Archive): Promise<void> {
    if (this.read.has(id)) return;
    // A batch that cannot be read is skipped here. Its error is shown when the user selects it.
    const results = (await archive.open(id).catch(() => undefined))?.results;
    for (const result of results?.cases ?? []) this.note(results as Results, result);
    this.read.add(id);
  }

  /** A case that a run never reached, or that a stop cut short, keeps the result that it had. */
  private note(results: Results, result: CaseResult): void {
    const known = this.latest.get(caseKey(result))?.results.run.startedAt ?? '';
    const wasTried = result.attempts.length > 0 && !result.error?.includes(STOPPED);
    if (wasTried && results.run.startedAt >= known) this.latest.set(caseKey(result), { results, result });
  }
}
