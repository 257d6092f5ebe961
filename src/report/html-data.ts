import type { Digest } from '../results/digest.js';
import type { CaseEvidence, Evidence } from '../results/evidence.js';

/**
 * The data in `report.html`, as blocks of JSON. A `Contents` comes last. Before it, each run is a block without
 * cases followed by blocks of cases. They hold evidence only: the page draws its conclusions when a run is opened.
 */

export interface Contents {
  /** The run that the report is of. */
  current: string;
  digests: Digest[];
  /** For each run whose cases are in the page, the positions of its first block and of the one after its last. */
  blocks: Record<string, [from: number, to: number]>;
}

const CASES_PER_BLOCK = 200;

/** Without "<", no text can end the element that holds it. */
export function toBlock(value: unknown): string {
  return `<script type="application/json">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>\n`;
}

function evidenceOnly(testCase: CaseEvidence): CaseEvidence {
  const { agent, suite, id, file, line, enabled, settings, params, now, script, attempts, baseAttempts } = testCase;
  const fingerprints = { case: '', judge: '' };
  return { agent, suite, id, file, line, enabled, settings, fingerprints, params, now, script, attempts, baseAttempts };
}

export function* blocksOf({ cases, ...run }: Evidence): Generator<string> {
  // A planned case that is missing is in `errors` already.
  yield toBlock({ ...run, planned: [] });
  for (let from = 0; from < cases.length; from += CASES_PER_BLOCK)
    yield toBlock(cases.slice(from, from + CASES_PER_BLOCK).map(evidenceOnly));
}
