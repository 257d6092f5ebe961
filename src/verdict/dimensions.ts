import { mean, sum } from 'es-toolkit';
import { own } from '../common/collections.js';
import type { Direction } from '../results/conclusions.js';
import type { Attempt, Rules, ScriptTurn, Threshold } from '../results/evidence.js';
import { amountOf, DEVIATIONS, type Deviation } from '../results/measures.js';
import type { TurnScores } from '../results/scores.js';

/** `none`: shown, but not gated. */
export type Level = 'green' | 'amber' | 'red' | 'none';

export interface Reading {
  direction: Direction;
  value: number;
  limit?: number;
  level: Level;
}

export interface DimensionResult {
  dimension: string;
  /** A quality is scored 1 to 5, `assertions` 0 to 1, and a deviation in percent above its reference. */
  kind: 'quality' | 'assertions' | 'deviation';
  level: Level;
  /** Both directions; those with a `limit` are configured. Empty for a deviation with nothing to compare with. */
  readings: Reading[];
  /** The value at each turn that has one. */
  byTurn: (number | undefined)[];
  /** For a deviation: what each turn is compared with, in tokens, milliseconds or dollars. */
  references?: (number | undefined)[];
  /** For a deviation: some reference is base's own use rather than a recorded baseline. */
  againstBase?: boolean;
}

/** What an attempt is measured against. `base` is empty when the attempt is base's own. */
export interface Standard {
  script: ScriptTurn[];
  rules: Rules;
  base: Attempt[];
}

const ROUNDING_SLACK = 1e-9;
const RECORDED_TOKENS_THRESHOLD: Threshold = { max: 20 };
const BASELINE_FIELDS = { tokens: 'tokens', time: 'ms', cost: 'cost' } as const;
// A reference of zero has no percentage, so it counts as the smallest step that is measured.
const SMALLEST_REFERENCE = { tokens: 1, time: 1, cost: 1e-9 };

export function levelOf(kind: DimensionResult['kind'], value: number, limit: number | undefined): Level {
  if (limit === undefined) return 'none';
  const headroom = kind === 'deviation' ? limit - value : value - limit;
  if (Math.abs(headroom) <= ROUNDING_SLACK) return 'amber';
  return headroom > 0 ? 'green' : 'red';
}

function graded(
  kind: DimensionResult['kind'],
  figures: [Direction, number][],
  threshold: Threshold | undefined,
): Pick<DimensionResult, 'kind' | 'level' | 'readings'> {
  const readings = figures.map(([direction, value]): Reading => {
    const limit = threshold?.[direction];
    return { direction, value, limit, level: levelOf(kind, value, limit) };
  });
  const worst = (['red', 'amber', 'green'] as const).find((level) => readings.some((one) => one.level === level));
  return { kind, level: worst ?? 'none', readings };
}

/** The weighted share of a turn's assertions that hold. One that could not be checked is not held against the turn. */
export function assertionScore({ assertions = [] }: TurnScores): number | undefined {
  const weight = sum(assertions.map((assertion) => assertion.weight));
  if (weight === 0) return undefined;
  return sum(assertions.map((assertion) => (assertion.passed === false ? 0 : assertion.weight))) / weight;
}

/** The threshold that applies to a 1-to-5 dimension or to `assertions`. */
export function scoreThreshold(rules: Rules, dimension: string): Threshold | undefined {
  return own(rules.thresholds, dimension) ?? rules.thresholds.default;
}

/**
 * An average over some of the turns could still rise, so only the worst turn can breach a threshold until all are in.
 */
function applicable(threshold: Threshold | undefined, isComplete: boolean): Threshold | undefined {
  return isComplete || !threshold ? threshold : { ...threshold, average: undefined };
}

function scoreResult(
  dimension: string,
  byTurn: DimensionResult['byTurn'],
  { script, rules }: Standard,
): DimensionResult | undefined {
  const scores = byTurn.filter((score) => score !== undefined);
  if (scores.length === 0) return undefined;
  const figures: [Direction, number][] = [
    ['min', Math.min(...scores)],
    ['average', mean(scores)],
  ];
  const kind = dimension === 'assertions' ? 'assertions' : 'quality';
  const isComplete =
    byTurn.length >= script.length &&
    (kind === 'assertions' ||
      script.every(({ expected }, turn) => expected === undefined || byTurn[turn] !== undefined));
  return { dimension, byTurn, ...graded(kind, figures, applicable(scoreThreshold(rules, dimension), isComplete)) };
}

function recordedBaseline(turn: ScriptTurn, deviation: Deviation): number | undefined {
  return turn.baseline?.[BASELINE_FIELDS[deviation]];
}

export function deviationThreshold(deviation: Deviation, { script, rules }: Standard): Threshold | undefined {
  const recorded = deviation === 'tokens' && script.some((turn) => turn.baseline?.tokens !== undefined);
  return rules.thresholds[deviation] ?? (recorded ? RECORDED_TOKENS_THRESHOLD : undefined);
}

function meanOnBase(base: Attempt[], index: number, deviation: Deviation): number | undefined {
  const amounts = base.flatMap(({ turns }) => (turns[index] && amountOf(turns[index], deviation)) ?? []);
  return amounts.length > 0 ? mean(amounts) : undefined;
}

function deviationResult(deviation: Deviation, attempt: Attempt, standard: Standard): DimensionResult | undefined {
  const { script, rules, base } = standard;
  const threshold = applicable(deviationThreshold(deviation, standard), attempt.turns.length >= script.length);
  const recorded = script.map((turn) => recordedBaseline(turn, deviation));
  // Base is the reference for a written threshold, and for display; the default threshold never gates on it.
  const usesBase = rules.thresholds[deviation] !== undefined || recorded.every((amount) => amount === undefined);
  const references = recorded.map(
    (amount, index) => amount ?? (usesBase ? meanOnBase(base, index, deviation) : undefined),
  );
  const percentAbove = (actual: number, reference: number): number =>
    (100 * (actual - reference)) / Math.max(reference, SMALLEST_REFERENCE[deviation]);

  const total = { actual: 0, reference: 0 };
  const byTurn = attempt.turns.map((turn, index) => {
    const actual = amountOf(turn, deviation);
    const reference = references[index];
    if (actual === undefined || reference === undefined) return undefined;
    total.actual += actual;
    total.reference += reference;
    return percentAbove(actual, reference);
  });
  const compared = byTurn.filter((percent) => percent !== undefined);
  if (compared.length === 0)
    return threshold && { dimension: deviation, byTurn, ...graded('deviation', [], threshold) };

  const figures: [Direction, number][] = [
    ['max', Math.max(...compared)],
    ['average', percentAbove(total.actual, total.reference)],
  ];
  const againstBase = references.some((reference, index) => reference !== undefined && recorded[index] === undefined);
  return { dimension: deviation, byTurn, references, againstBase, ...graded('deviation', figures, threshold) };
}

export function dimensionResults(attempt: Attempt, standard: Standard): DimensionResult[] {
  const { turns } = attempt.scores;
  const scoresOf = (name: string): DimensionResult['byTurn'] =>
    turns.map(({ dimensions }) => dimensions && own(dimensions, name)?.score);
  return [
    ...standard.rules.dimensions.map(({ name }) => scoreResult(name, scoresOf(name), standard)),
    scoreResult('assertions', turns.map(assertionScore), standard),
    ...DEVIATIONS.map((deviation) => deviationResult(deviation, attempt, standard)),
  ].filter((result) => result !== undefined);
}
