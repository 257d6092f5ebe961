import { existsSync } from 'node:fs';
import { UsageError } from '../common/errors.js';
import type { Results } from '../results/results.js';
import type { Batches } from '../store/batches.js';
import { loadEvidence } from '../store/outputs.js';
import { decide } from '../verdict/decide.js';

/** A batch by name, else a `results.json` or its folder. */
export async function storedRun(name: string, batches: Batches): Promise<Results> {
  const batch = await batches.find(name);
  if (!batch && !existsSync(name))
    throw new UsageError(`There is no batch, folder or file "${name}". "greenroom batches" lists the batches.`);
  return decide(await (batch ? batches.load(batch.id) : loadEvidence(name)));
}
