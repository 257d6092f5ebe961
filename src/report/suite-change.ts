import type { Interval, SuiteResult } from '../results/conclusions.js';
import { beyondNoise } from '../verdict/statistics.js';
import { formatDelta } from './numbers.js';
import { asIs } from './summary.js';

const FEWEST_FOR_A_TREND = 5;

function describeRange({ low, high }: Interval, scale: number, digits: number): string {
  const signed = (value: number): string => {
    const size = Math.abs(value * scale);
    // An end that is close to zero must not look as if it were zero.
    return `${value < 0 ? '−' : '+'}${size > 0 && Number(size.toFixed(digits)) === 0 ? size.toPrecision(1) : size.toFixed(digits)}`;
  };
  return `${signed(low)} to ${signed(high)}`;
}

/** A suite's changes against base that are beyond the noise, each with its 95% confidence interval. */
export function suiteChanges({ deltas }: SuiteResult, quote = asIs): string[] {
  if (!deltas) return [];
  const describe = (name: string, interval: Interval, scale: number, digits: number, unit = ''): string[] => {
    const delta = beyondNoise(interval) && formatDelta(interval.delta * scale, digits);
    return delta ? [`${name} ${delta}${unit} (${describeRange(interval, scale, digits)})`] : [];
  };
  return [
    ...describe('pass rate', deltas.passRate, 100, 0, ' points'),
    ...Object.entries(deltas.dimensions).flatMap(([name, interval]) => describe(quote(name), interval, 1, 2)),
  ];
}

/** For a suite without such changes: how large a change could have gone unseen. */
export function noSuiteChange({ deltas, counts }: SuiteResult): string {
  if (!deltas) return 'unknown';
  if (counts.passed + counts.failed < FEWEST_FOR_A_TREND) return 'too few cases to tell';
  return `none beyond the noise (pass rate ${describeRange(deltas.passRate, 100, 0)} points)`;
}
