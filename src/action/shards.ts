import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sum } from 'es-toolkit';
import { messageOf, UsageError } from '../common/errors.js';
import type { ShardName } from '../github/names.js';
import { listRunArtifacts, unpackArtifact, uploadArtifact } from '../github/run-artifacts.js';
import { attemptUrl, runName, THIS_RUN } from '../github/runs.js';
import type { Results } from '../results/conclusions.js';
import { merge } from '../results/merge.js';
import { suiteKey } from '../results/results.js';
import { workOf } from '../run/evaluate.js';
import type { Shard } from '../run/options.js';
import type { PreparedRun } from '../run/prepare.js';
import { loadResults, writeOutputs } from '../store/outputs.js';
import { decide } from '../verdict/decide.js';
import type { Step } from './step.js';

/** Spreads a run over the jobs of a matrix, which hand their results on as artifacts. */

// Running fewer turns than this takes less time than starting another runner.
const TURNS_A_SHARD = 200;

interface StoredShard extends ShardName {
  id: number;
}

/** How many shards to use for the work left after reuse. With zero, the planning job finishes the run itself. */
export async function countShards(step: Step, prepared: PreparedRun, most: number): Promise<number> {
  const work = workOf(prepared).filter(({ attempts }) => attempts > 0);
  const turns = sum(work.map(({ attempts, testCase }) => attempts * testCase.turns.length));
  const count = Math.min(most, work.length, Math.ceil(turns / TURNS_A_SHARD));
  if (count === 0) return 0;

  // Uploading the plan tests whether the shards will be able to upload their results.
  const folder = await step.newFolder();
  const file = join(folder, 'plan.json');
  await writeFile(file, JSON.stringify({ shards: count, planned: prepared.outline.planned }));
  return uploadArtifact(step.names.planArtifact(THIS_RUN.attempt), [file], folder).then(
    () => count,
    (error) => step.warn(error, 'Artifacts are unavailable, so this job evaluates everything.') ?? 0,
  );
}

export async function storeShard(step: Step, results: Results, shard: Shard): Promise<void> {
  const folder = await step.newFolder();
  const name = step.names.shardArtifact({ ...shard, attempt: THIS_RUN.attempt });
  await uploadArtifact(name, await writeOutputs(results, folder), folder).catch((error) => {
    throw new UsageError(`The shard's results could not be stored (${messageOf(error)}). Run the job again.`);
  });
}

/** Whether this shard blocks the merge whatever the other shards find. Only then is its job worth re-running. */
export function blocksAlone({ errors, cases, suites }: Results): boolean {
  const lenient = new Set(
    suites.flatMap(({ agent, name, passRate }) => (passRate === undefined ? [] : suiteKey(agent, name))),
  );
  return (
    errors.length > 0 ||
    cases.some((one) => one.blocks && (one.error || one.final || !lenient.has(suiteKey(one.agent, one.suite))))
  );
}

/** This run's shard artifacts, with those of the latest run attempt first. */
async function storedShards(step: Step): Promise<StoredShard[]> {
  const shards = (await listRunArtifacts()).flatMap(({ id, name }) => {
    const shard = step.names.shardIn(name);
    return shard ? [{ ...shard, id }] : [];
  });
  return shards.sort((a, b) => b.attempt - a.attempt || a.index - b.index);
}

async function loadShard(step: Step, { id }: StoredShard): Promise<Results> {
  const folder = await step.newFolder();
  await unpackArtifact(id, folder);
  return loadResults(folder);
}

/** What this shard found in an earlier attempt at the run. */
export async function earlierShard(step: Step, { index, count }: Shard): Promise<Results[]> {
  try {
    const shard = (await storedShards(step)).find((one) => one.index === index && one.count === count);
    return shard ? [await loadShard(step, shard)] : [];
  } catch (error) {
    return step.warn(error, "This shard's earlier results are not reused.") ?? [];
  }
}

/** Keeps each shard's latest result, and drops those from before a re-run that changed the number of shards. */
function current(shards: StoredShard[]): StoredShard[] {
  const replaces = (later: StoredShard, shard: StoredShard): boolean =>
    later.attempt > shard.attempt && (later.index === shard.index || later.count !== shard.count);
  return shards.filter((shard) => !shards.some((later) => replaces(later, shard)));
}

export async function mergeShards(step: Step, commit: string): Promise<Results> {
  const errors: string[] = [];
  const loaded = await Promise.all(
    current(await storedShards(step)).map(async (shard) => {
      const label = `Shard ${shard.index}/${shard.count}`;
      try {
        const evidence = await loadShard(step, shard);
        if (evidence.run.commit === commit) return [evidence];
        errors.push(`${label} is from another commit. Run all shards alike.`);
      } catch (error) {
        errors.push(`${label} cannot be read: ${step.mask(messageOf(error))}`);
      }
      return [];
    }),
  );
  const [first, ...rest] = loaded.flat();
  if (!first) throw new UsageError(errors[0] ?? 'No shard stored its results. See the logs of the "evaluate" jobs.');
  const merged = merge([first, ...rest]);
  const run = { ...merged.run, id: runName(THIS_RUN), url: attemptUrl(THIS_RUN) };
  return decide({ ...merged, run, errors: [...errors, ...merged.errors] });
}
