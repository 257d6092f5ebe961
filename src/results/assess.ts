import type { Attempt, CaseEvidence, Rules } from './evidence.js';
import { levelOf, type Pill, pillsOf, type Reading, type Yardstick } from './pills.js';
import { mean } from './statistics.js';

/** One threshold, assertion or criterion that an attempt did not meet. */
export interface Breach {
  /** The same on every attempt at a case, on either side. */
  key: string;
  /** A pill's dimension, or `criteria`. */
  dimension: string;
  /** Indexes of the turns that caused it. */
  turns: number[];
  prohibition?: boolean;
  /** Measured against base's own use, so base cannot breach it. */
  againstBase?: boolean;
}

export interface Assessment {
  attempt: Attempt;
  pills: Pill[];
  /** An attempt passes when there is none. */
  breaches: Breach[];
  /** The mean of all 1-to-5 scores. It decides nothing. */
  overall?: number;
}

function thresholdBreach(pill: Pill, { direction, limit }: Reading): Breach {
  const turns = pill.byTurn.flatMap((value, index) =>
    value !== undefined && levelOf(pill.kind, value, limit) === 'red' ? [index] : [],
  );
  return { key: `${pill.dimension}.${direction}`, dimension: pill.dimension, turns, againstBase: pill.againstBase };
}

export function assess(attempt: Attempt, yardstick: Yardstick): Assessment {
  const pills = pillsOf(attempt, yardstick);
  const breaches = pills.flatMap((pill) =>
    pill.readings.filter(({ level }) => level === 'red').map((reading) => thresholdBreach(pill, reading)),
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

  const scores = pills.flatMap(({ kind, byTurn }) => (kind === 'quality' ? byTurn.filter((s) => s !== undefined) : []));
  return { attempt, pills, breaches, overall: scores.length > 0 ? mean(scores) : undefined };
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
