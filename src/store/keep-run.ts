import { attempt } from 'es-toolkit';
import { clearAbandonedScratch } from '../common/scratch.js';
import type { Results } from '../results/conclusions.js';
import { evaluate } from '../run/evaluate.js';
import type { Observer, RunOptions } from '../run/options.js';
import type { PreparedRun } from '../run/prepare.js';
import type { Batches } from './batches.js';

export interface KeptRun {
  results: Results;
  /** Why the run is not among the batches, such as a full disk. */
  failure?: unknown;
}

/**
 * Carries out a run on this machine and keeps it as a batch. If the process is killed, its journal has each finished
 * attempt.
 */
export async function evaluateAndKeep(prepared: PreparedRun, batches: Batches, options: RunOptions): Promise<KeptRun> {
  const journal = batches.journal(prepared.outline.run.id);
  // A journal that cannot be written is no reason to lose the run itself.
  const write = (work: () => void): void => {
    if (attempt(work)[0]) journal.close();
  };
  await Promise.allSettled([batches.prepare(), clearAbandonedScratch()]);
  const observer: Observer = {
    ...options.observer,
    planned(evidence) {
      write(() => journal.begin(evidence));
      options.observer?.planned?.(evidence);
    },
    attempted: (key, side, made) => write(() => journal.add(key, side, made)),
  };
  try {
    const results = await evaluate(prepared, { ...options, observer });
    return await batches.keep(results).then(
      () => ({ results }),
      (failure) => ({ results, failure }),
    );
  } finally {
    journal.close();
  }
}
