import type { Digest } from '../results/digest.js';
import type { Evidence } from '../results/evidence.js';
import { suiteKey } from '../results/results.js';
import type { Batches } from './batches.js';
import type { OutputOptions } from './outputs.js';

/** `brief` is for the report that every run writes, and `full` for one that somebody asked for. */
const DEPTHS = {
  brief: { digests: 100, runs: 5, bytes: 4 * 2 ** 20 },
  full: { digests: 1_000, runs: 30, bytes: 64 * 2 ** 20 },
};

/** The batches that share a suite with a run. Those nearest in time come with their cases, as far as they fit. */
export async function historyOf(
  { run, suites }: Pick<Evidence, 'run' | 'suites'>,
  batches: Batches,
  depth: keyof typeof DEPTHS,
): Promise<OutputOptions> {
  const most = DEPTHS[depth];
  const own = new Set(suites.map(({ agent, name }) => suiteKey(agent, name)));
  const distance = ({ startedAt }: Digest): number => Math.abs(Date.parse(startedAt) - Date.parse(run.startedAt));
  const digests = (await batches.list(most.digests))
    .filter((digest) => digest.id !== run.id && digest.suites.some(({ agent, name }) => own.has(suiteKey(agent, name))))
    .sort((a, b) => distance(a) - distance(b));

  return { history: await batches.loadWithin(digests.slice(0, most.runs), most.bytes), digests };
}
