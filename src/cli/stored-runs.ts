import { existsSync } from 'node:fs';
import { UsageError } from '../common/errors.js';
import type { Results } from '../results/conclusions.js';
import type { Batches } from '../store/batches.js';
import { loadResults } from '../store/outputs.js';

/** A batch by name, else a `results.json` or its folder. */
export async function storedRun(name: string, batches: Batches): Promise<Results> {
  const batch = await batches.find(name);
  if (!batch && !existsSync(name))
    throw new UsageError(`There is no batch, folder or file "${name}". "greenroom batches" lists the batches.`);
  return batch ? batches.load(batch.id) : loadResults(name);
}
