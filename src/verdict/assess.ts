import { mean } from 'es-toolkit';
import type { Attempt, CaseEvidence, Rules } from '../results/evidence.js';
import { attemptError } from './attempt-error.js';
import { type DimensionResult, dimensionResults, levelOf, type Reading, type Standard } from './dimensions.js';

/** One threshold, assertion or criterion that an attempt did not meet. */
export interface Breach {
  /** The same on every attempt at a case, on either side. */
  key: string;
  /** The name of a dimension, or `criteria`. */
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
  /** What it is known to have failed, even if it ended in an error. */
  breaches: Breach[];
  /** An attempt passes when it has no error and no breach. */
  error?: string;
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
  attempt.scores.turns.forEach(({ assertions }, turn) => {
    assertions?.forEach(({ passed, weight, final, prohibition }, index) => {
      if (passed !== false || !(final || (assertionsBreached && weight > 0))) return;
      breaches.push({ key: `assertion:${turn}:${index}`, dimension: 'assertions', turns: [turn], prohibition });
    });
  });
  attempt.scores.criteria?.forEach(({ passed }, index) => {
    if (!passed) breaches.push({ key: `criterion:${index}`, dimension: 'criteria', turns: [] });
  });

  const scores = dimensions.flatMap(({ kind, byTurn }) =>
    kind === 'quality' ? byTurn.filter((s) => s !== undefined) : [],
  );
  const error = attemptError(attempt, standard, breaches.length > 0);
  return { attempt, dimensions, breaches, error, overall: scores.length > 0 ? mean(scores) : undefined };
}

/** An error never erases a failure, so an attempt that had failed before its error still counts as a failed one. */
export function isCounted({ error, breaches, attempt }: Assessment): boolean {
  return error === undefined || (breaches.length > 0 && attempt.doubt === undefined);
}

export function breaksProhibition(assessment: Assessment): boolean {
  return isCounted(assessment) && assessment.breaches.some(({ prohibition }) => prohibition);
}

/** Every attempt at a case, on both sides and in order. */
export interface AssessedSides {
  head: Assessment[];
  base: Assessment[];
}

export function withoutErrors(side: Assessment[]): Assessment[] {
  return side.filter(({ error }) => error === undefined);
}

export function assessSides(
  { script, attempts, baseAttempts = [] }: Pick<CaseEvidence, 'script' | 'attempts' | 'baseAttempts'>,
  rules: Rules,
): AssessedSides {
  const base = baseAttempts.map((attempt) => assess(attempt, { script, rules, base: [] }));
  const references = withoutErrors(base).map(({ attempt }) => attempt);
  return { head: attempts.map((attempt) => assess(attempt, { script, rules, base: references })), base };
}
