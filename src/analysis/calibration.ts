import { mean, sum } from 'es-toolkit';
import { groupBy } from '../common/collections.js';
import type { Results } from '../results/conclusions.js';
import type { Threshold } from '../results/evidence.js';
import { amountOf } from '../results/measures.js';
import { rulesOf } from '../results/results.js';
import { assessSides, withoutErrors } from '../verdict/assess.js';
import { levelOf } from '../verdict/dimensions.js';

/** How far below the scores of an unchanged agent a threshold must sit: all but this share of attempts meet it. */
const TOLERATED_SHARE = 0.05;
const TOKEN_STEP = 5;

/** Scores that one answer was given on one dimension. */
export interface Ratings {
  dimension: string;
  /** The lowest score that passes. */
  passMark: number;
  scores: number[];
}

export interface SelfAgreement {
  answers: number;
  /** The share of pairs of gradings of one answer that gave the same score. */
  sameScore: number;
  /** The share of answers that passed in one grading and failed in another. */
  flips: number;
}

export interface LabelAgreement {
  answers: number;
  sameScore: number;
  withinOne: number;
  sameVerdict: number;
  /** Cohen's kappa on pass or fail: 1 is full agreement, 0 is chance. Null when there is only one verdict. */
  kappa: number | null;
  /** Answers that the judge passes and the labels fail, and the reverse. */
  wronglyPassed: number;
  wronglyFailed: number;
}

function perDimension<T>(ratings: Ratings[], summarise: (group: Ratings[]) => T): Record<string, T> {
  return Object.fromEntries(
    Array.from(
      groupBy(ratings, ({ dimension }) => dimension),
      ([name, group]) => [name, summarise(group)],
    ),
  );
}

function verdictsOf({ scores, passMark }: Ratings): boolean[] {
  return scores.map((score) => levelOf('quality', score, passMark) !== 'red');
}

function share(flags: boolean[]): number {
  return mean(flags.map(Number));
}

export function selfAgreement(ratings: Ratings[]): Record<string, SelfAgreement> {
  return perDimension(ratings, (group) => ({
    answers: group.length,
    sameScore: share(
      group.flatMap(({ scores }) =>
        scores.flatMap((score, index) => scores.slice(0, index).map((other) => other === score)),
      ),
    ),
    flips: share(group.map((one) => new Set(verdictsOf(one)).size > 1)),
  }));
}

/** Each rating holds the user's label, then the judge's score. */
export function labelAgreement(ratings: Ratings[]): Record<string, LabelAgreement> {
  return perDimension(ratings, (group) => {
    const gaps = group.map(({ scores: [label = 0, score = 0] }) => Math.abs(label - score));
    const verdicts = group.map(verdictsOf);
    const sameVerdict = share(verdicts.map(([label, judge]) => label === judge));
    const [labelPasses = 0, judgePasses = 0] = [0, 1].map((side) => share(verdicts.map((pair) => pair[side] === true)));
    const byChance = labelPasses * judgePasses + (1 - labelPasses) * (1 - judgePasses);
    return {
      answers: group.length,
      sameScore: share(gaps.map((gap) => gap === 0)),
      withinOne: share(gaps.map((gap) => gap <= 1)),
      sameVerdict,
      kappa: byChance === 1 ? null : (sameVerdict - byChance) / (1 - byChance),
      wronglyPassed: sum(verdicts.map(([label, judge]) => Number(!label && judge))),
      wronglyFailed: sum(verdicts.map(([label, judge]) => Number(label && !judge))),
    };
  });
}

function lowQuantile(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(TOLERATED_SHARE * values.length)] ?? 0;
}

/** The strictest thresholds that 95% of an agent's attempts meet, each taken alone. */
export function suggestThresholds(results: Results, agent: string): Record<string, Threshold> {
  const sides = results.cases
    .filter((one) => one.agent === agent)
    .map((one) => withoutErrors(assessSides(one, rulesOf(results, one)).head));
  const dimensions = sides.flat().flatMap((attempt) => attempt.dimensions.filter(({ kind }) => kind === 'quality'));
  const suggested = Array.from(
    groupBy(dimensions, ({ dimension }) => dimension),
    ([name, group]): [string, Threshold] => {
      const floor = (direction: string): number => {
        const values = group.flatMap(({ readings }) =>
          readings.filter((reading) => reading.direction === direction).map(({ value }) => value),
        );
        return Math.floor(10 * lowQuantile(values) + 1e-9) / 10;
      };
      return [
        name,
        floor('average') > floor('min') ? { min: floor('min'), average: floor('average') } : { min: floor('min') },
      ];
    },
  );

  // A baseline is one attempt, so each attempt is measured against the one before it.
  const rises = sides.flatMap((attempts) =>
    attempts.slice(1).flatMap(({ attempt }, index) => {
      const byTurn = attempt.turns.flatMap((turn, at) => {
        const earlier = attempts[index]?.attempt.turns[at];
        const [now, before] = [amountOf(turn, 'tokens'), earlier && amountOf(earlier, 'tokens')];
        return now !== undefined && before ? [(100 * (now - before)) / before] : [];
      });
      return byTurn.length > 0 ? [Math.max(...byTurn)] : [];
    }),
  );
  const rise = -lowQuantile(rises.map((percent) => -percent));
  if (rises.length > 0)
    suggested.push(['tokens', { max: Math.max(TOKEN_STEP, TOKEN_STEP * Math.ceil(rise / TOKEN_STEP)) }]);
  return Object.fromEntries(suggested);
}
