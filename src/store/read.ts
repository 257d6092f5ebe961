import type * as z from 'zod';
import { messageOf, UsageError } from '../common/errors.js';
import type { Results } from '../results/conclusions.js';
import { resultsSchema } from '../results/conclusions.js';
import type { Evidence } from '../results/evidence.js';
import { evidenceSchema, FORMAT } from '../results/evidence.js';
import { decide } from '../verdict/decide.js';
import { fromFormat1 } from './format-1.js';

// A string cannot be much longer than this.
const LONGEST_STRING = 500 * 2 ** 20;
// From this size on, compiling the schema saves more time than it takes.
const WORTH_COMPILING = 200_000;
const NEWLINE = 10;

const MIGRATIONS: Record<number, z.ZodType> = { 1: fromFormat1 };

export function* linesOf(bytes: Uint8Array): Generator<string> {
  const decoder = new TextDecoder();
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield decoder.decode(bytes.subarray(start, end));
    start = end;
  }
}

/** `serialiseResults` writes the cases last, one to a line, so a very large file can be parsed a case at a time. */
function parseStored(bytes: Uint8Array): { format?: unknown } | null {
  if (bytes.length <= LONGEST_STRING) return JSON.parse(new TextDecoder().decode(bytes));
  const cases: unknown[] = [];
  let rest = '';
  for (const line of linesOf(bytes)) {
    if (line.startsWith('    {"')) cases.push(JSON.parse(line.trimEnd().replace(/,$/, '')));
    else rest += line;
  }
  return { ...JSON.parse(rest), cases };
}

/**
 * Reads a `results.json` of any released format. Today's is decided again from its evidence. An older one was decided
 * by other rules, so it keeps the conclusions that it was stored with.
 */
export function readResults(bytes: Uint8Array, source: string): Results {
  let stored: ReturnType<typeof parseStored>;
  try {
    stored = parseStored(bytes);
  } catch (error) {
    throw new UsageError(
      `${source} is not complete JSON (${messageOf(error)}). Download it or run the evaluation again.`,
    );
  }
  const format = Number(stored?.format);
  if (format > FORMAT)
    throw new UsageError(`${source} is in format ${format}, from a newer Greenroom. Upgrade to open it.`);
  const parse = <T extends Evidence>(schema: z.ZodType<T>): T => {
    const { data, error } = schema.safeParse(stored, { jitless: bytes.length < WORTH_COMPILING });
    if (data?.cases.every(({ settings }) => Object.hasOwn(data.settings, settings))) return data;
    const where = error ? error.issues[0]?.path.join('.') || 'the top level' : 'settings';
    throw new UsageError(`${source} is not a Greenroom results file (see ${where}). Give the results.json of a run.`);
  };
  const migration = MIGRATIONS[format];
  return migration ? parse(migration.pipe(resultsSchema)) : decide(parse(evidenceSchema));
}
