import type { CaseResult, Results } from '../results/conclusions.js';
import type { Digest } from '../results/digest.js';
import { caseKey } from '../results/results.js';

export interface Run {
  results: Results;
  byKey: Map<string, CaseResult>;
}

/** The runs that a page can show: those inside a report, or a project's batches. */
export interface Archive {
  /** Newest first. */
  digests: Digest[];
  /** Whether a run's cases can be had, and not only its digest. */
  holds(id: string): boolean;
  open(id: string): Promise<Run>;
}

const MOST_OPEN = 12;

/** Opens runs through `load`, and keeps those that were used last. */
export function opener(load: (id: string) => Promise<Results>): Archive['open'] {
  const open = new Map<string, Promise<Run>>();
  async function read(id: string): Promise<Run> {
    const results = await load(id);
    return { results, byKey: new Map(results.cases.map((one) => [caseKey(one), one])) };
  }
  return (id) => {
    const run = open.get(id) ?? read(id);
    run.catch(() => open.delete(id));
    open.delete(id);
    open.set(id, run);
    for (const oldest of [...open.keys()].slice(0, -MOST_OPEN)) open.delete(oldest);
    return run;
  };
}

export function formatTime(instant: string): string {
  return `${instant.slice(0, 19).replace('T', ' ')} UTC`;
}
