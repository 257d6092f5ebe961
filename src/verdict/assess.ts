import type { Attempt, CaseEvidence, Rules } from '../results/evidence.js';
import { type DimensionResult, dimensionResults, levelOf, type Reading, type Standard } from './dimensions.js';
import { mean } from './statistics.js';

/** One threshold, assertion or criterion that an attempt did not meet. */
export interface Breach {
  /** The same on every attempt at a case, on either side. */
  key: string;
  /** A measured's dimension, or `criteria`. */
  dimension: string;
  /** Indexes of the turns that caused it. */
  turns: number[];
  prohibition?: boolean;
  /** Measured against base's own use, so base cannot breach it. */
  againstBase?: boolean;
}

export interface Assessment {
  attempt: Attempt;
  dimensions: DimensionResult[];
  /** An attempt passes when there is none. */
  breaches: Breach[];
  /** The mean of all 1-to-5 scores. It decides nothing. */
  overall?: number;
}

function thresholdBreach(measured: DimensionResult, { direction, limit }: Reading): Breach {
  const turns = measured.byTurn.flatMap((value, index) =>
    value !== undefined && levelOf(measured.kind, value, limit) === 'red' ? [index] : [],
  );
  return {
    key: `${measured.dimension}.${direction}`,
    dimension: measured.dimension,
    turns,
    againstBase: measured.againstBase,
  };
}

export function assess(attempt: Attempt, standard: Standard): Assessment {
  const dimensions = dimensionResults(attempt, standard);
  const breaches = dimensions.flatMap((measured) =>
    measured.readings.filter(({ level }) => level === 'red').map((reading) => thresholdBreach(measured, reading)),
  );

  const assertionsBreached = breaches.some(({ dimension }) => dimension === 'assertions');
  attempt.turns.forEach(({ assertions }, turn) => {
    assertions?.forEach(({ passed, weight, final, prohibition }, index) => {
      if (passed || !(final || (assertionsBreached && weight > 0))) return;
      breaches.push({ key: `assertion:${turn}:${index}`, dimension: 'assertions', turns: [turn], prohibition });
    });
  });
  attempt.criteria?.forEach(({ passed }, index) => {
    if (!passed) breaches.push({ key: `criterion:${index}`, dimension: 'criteria', turns: [] });
  });

  const scores = dimensions.flatMap(({ kind, byTurn }) =>
    kind === 'quality' ? byTurn.filter((s) => s !== undefined) : [],
  );
  return { attempt, dimensions, breaches, overall: scores.length > 0 ? mean(scores) : undefined };
}

export function wasEvaluated(attempt: Attempt): boolean {
  return attempt.error === undefined;
}

/** Both sides' attempts at a case, in order and without those that ended in an error. */
export function assessSides(
  { script, attempts, baseAttempts = [] }: Pick<CaseEvidence, 'script' | 'attempts' | 'baseAttempts'>,
  rules: Rules,
): { head: Assessment[]; base: Assessment[] } {
  const base = baseAttempts.filter(wasEvaluated);
  return {
    head: attempts.filter(wasEvaluated).map((attempt) => assess(attempt, { script, rules, base })),
    base: base.map((attempt) => assess(attempt, { script, rules, base: [] })),
  };
}
