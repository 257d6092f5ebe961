import { mean, sum } from 'es-toolkit';
import type { Interval } from '../results/conclusions.js';

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++) {
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next));
  }
  return logFactorials[n] ?? 0;
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** The chance of `hits` or more in `trials`, each with chance `rate`. */
export function binomialTail(hits: number, trials: number, rate: number): number {
  let tail = 0;
  for (let k = hits; k <= trials; k++) {
    tail += Math.exp(logChoose(trials, k) + k * Math.log(rate) + (trials - k) * Math.log(1 - rate));
  }
  return tail;
}

/** Fisher's exact test, one-sided, for two sides with `attempts` each: could head's excess of failures be chance? */
export function fisherTail(headFailures: number, baseFailures: number, attempts: number): number {
  const failures = headFailures + baseFailures;
  let tail = 0;
  for (let k = headFailures; k <= Math.min(failures, attempts); k++) {
    tail += Math.exp(logChoose(attempts, k) + logChoose(attempts, failures - k) - logChoose(2 * attempts, failures));
  }
  return tail;
}

/**
 * Takes one difference per case, so that a case's turns are not counted as independent. One imagined gain and one
 * imagined loss (as Bonett and Price do for paired proportions) keep a few agreeing cases from looking certain.
 */
export function pairedInterval(differences: number[]): Interval {
  const padded = [...differences, 1, -1];
  const centre = mean(padded);
  const variance = sum(padded.map((value) => (value - centre) ** 2)) / (padded.length - 1);
  const margin = 1.96 * Math.sqrt(variance / padded.length);
  const delta = mean(differences);
  return { delta, low: Math.min(delta, centre - margin), high: Math.max(delta, centre + margin) };
}

export function beyondNoise({ low, high }: Interval): boolean {
  return low > 0 || high < 0;
}
