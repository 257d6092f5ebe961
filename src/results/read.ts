import { messageOf, UsageError } from '../common/errors.js';
import { type Evidence, evidenceSchema } from './evidence.js';

// From this length on, compiling the schema saves more time than it takes.
const WORTH_COMPILING = 200_000;

/** Reads the evidence in a `results.json`. Its stored conclusions are dropped: `decide` draws them again. */
export function readEvidence(json: string, source: string): Evidence {
  let stored: { format?: unknown } | null;
  try {
    stored = JSON.parse(json);
  } catch (error) {
    throw new UsageError(
      `${source} is not complete JSON (${messageOf(error)}). Download it or run the evaluation again.`,
    );
  }
  if (typeof stored?.format === 'number' && stored.format > 1) {
    throw new UsageError(`${source} is in format ${stored.format}, from a newer Greenroom. Upgrade to open it.`);
  }
  const { data, error } = evidenceSchema.safeParse(stored, { jitless: json.length < WORTH_COMPILING });
  if (data) return data;
  const where = error.issues[0]?.path.join('.') || 'the top level';
  throw new UsageError(`${source} is not a Greenroom results file (see ${where}). Give the results.json of a run.`);
}
