import type { Results } from '../results/conclusions.js';

/** `results.json` piece by piece, a case to a line, so that a large run is never one string. */
export function* serialiseResults({ cases, planned, ...summary }: Results): Generator<string> {
  yield `${JSON.stringify(summary, null, 2).slice(0, -2)},\n  "planned": ${JSON.stringify(planned)},\n  "cases": [`;
  for (const [index, one] of cases.entries()) yield `${index === 0 ? '' : ','}\n    ${JSON.stringify(one)}`;
  yield '\n  ]\n}\n';
}
