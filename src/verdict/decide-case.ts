import type { CaseResult, Figures, Tally } from '../results/conclusions.js';
import type { CaseEvidence, Rules } from '../results/evidence.js';
import { type Assessment, assessSides, isCounted, withoutErrors } from './assess.js';
import type { Ruling } from './confirmation.js';
import { fails, isExcusedByBase, ruleOn } from './confirmation.js';
import type { DimensionResult } from './dimensions.js';

/** Begins the error of a case that has no error of its own. */
export const UNDECIDED = 'Not evaluated: the run ended before this case';

/** A side's first attempt, which confirmation cannot have biased. */
export interface FirstAttempt {
  passed: boolean;
  averages: [dimension: string, average: number][];
}

export interface DecidedCase {
  result: CaseResult;
  first?: FirstAttempt;
  baseFirst?: FirstAttempt;
  /** Whether its attempts so far fail it, even if an error kept that from being confirmed. */
  isFailing: boolean;
  /** Whether it failed at first and then recovered, apart from any error. */
  neededSecondChance: boolean;
}

function tallyOf(side: Assessment[]): Tally {
  const failed = side.filter(({ breaches }) => breaches.length > 0).length;
  return { passed: side.length - failed, failed };
}

function figuresOf({ readings }: DimensionResult): Figures {
  return Object.fromEntries(readings.map(({ direction, value }) => [direction, value]));
}

function firstAttempt([first]: Assessment[]): FirstAttempt | undefined {
  return (
    first && {
      // Base cannot breach a limit that is relative to itself, so counting those would tilt every comparison.
      passed: first.breaches.every(({ againstBase }) => againstBase),
      averages: first.dimensions
        .filter(({ kind }) => kind !== 'deviation')
        .map((measured) => [measured.dimension, figuresOf(measured).average ?? 0]),
    }
  );
}

function dimensionsOf(head: Assessment, base: Assessment | undefined): CaseResult['dimensions'] {
  return Object.fromEntries(
    head.dimensions.map((measured) => {
      const onBase = base?.dimensions.find(
        ({ dimension, readings }) => dimension === measured.dimension && readings.length > 0,
      );
      return [measured.dimension, onBase ? { ...figuresOf(measured), base: figuresOf(onBase) } : figuresOf(measured)];
    }),
  );
}

/** An attempt that stands for its side: one that fails if most do. */
function typical(side: Assessment[]): Assessment | undefined {
  const { passed, failed } = tallyOf(side);
  return side.find(({ breaches }) => breaches.length > 0 === failed >= passed);
}

function recovered(head: Assessment[]): boolean {
  const first = head.find(isCounted);
  const passedInFull = ({ breaches, attempt, dimensions }: Assessment): boolean =>
    breaches.length === 0 &&
    attempt.turns.length === first?.attempt.turns.length &&
    dimensions.length >= first.dimensions.length;
  return first !== undefined && first.breaches.length > 0 && head.some(passedInFull);
}

/** A failure may be excused, but never one that came with an error: then not everything was evaluated. */
function statusOf(ruling: Ruling, hasError: boolean, isExcused: boolean): CaseResult['status'] {
  if (ruling.status === 'failed' && !isExcused) return 'failed';
  return hasError || ruling.status === 'open' ? 'error' : ruling.status;
}

/** `withinPassRate` says that the suite's `passRate` allows its failures. */
export function decideCase(
  evidence: CaseEvidence,
  rules: Rules,
  hasBase: boolean,
  withinPassRate = false,
): DecidedCase {
  const { agent, suite, id, script, attempts, baseAttempts } = evidence;
  const sides = assessSides(evidence, rules);
  const ruling = ruleOn(sides, rules, false);
  const [head, base] = [sides.head.filter(isCounted), withoutErrors(sides.base)];
  const errored = sides.head.find(({ error }) => error !== undefined);
  const tally = tallyOf(head);

  let excuse: CaseResult['excused'];
  if (isExcusedByBase(ruling, rules)) excuse = 'failOn';
  else if (withinPassRate && !ruling.final) excuse = 'passRate';
  const status = evidence.enabled ? statusOf(ruling, errored !== undefined, excuse !== undefined) : 'skipped';
  const decided = status === 'passed' || status === 'failed';

  const shown = decided
    ? (head.find(({ breaches }) => breaches.some(({ key }) => ruling.regressions.includes(key))) ??
      head.find(({ breaches }) => breaches.length > 0) ??
      head[0])
    : undefined;
  const shownAttempt = (shown ?? errored)?.attempt ?? attempts[0];
  const baseShown = decided ? typical(base) : undefined;

  const result: CaseResult = {
    agent,
    suite,
    id,
    status,
    flaky: status === 'passed' && tally.failed > 0,
    change: hasBase ? (decided ? ruling.change : 'unknown') : undefined,
    blocks: status === 'error' || (status === 'failed' && !excuse),
    excused: status === 'failed' ? excuse : undefined,
    final: (decided && ruling.final) || undefined,
    error: status === 'error' ? (errored?.error ?? `${UNDECIDED} was decided.`) : undefined,
    baseError: sides.base.find(({ error }) => error !== undefined)?.error,
    tally,
    baseTally: base.length > 0 ? tallyOf(base) : undefined,
    dimensions: shown ? dimensionsOf(shown, baseShown) : {},
    overall: shown?.overall,
    baseOverall: baseShown?.overall,
    turns: shownAttempt?.turns.map(({ user, answer }) => ({ user, answer })) ?? [],
    shown: shownAttempt && attempts.indexOf(shownAttempt),
    baseShown: baseShown && baseAttempts?.indexOf(baseShown.attempt),
    // Named one by one, so that the conclusions of an earlier decision never come along.
    file: evidence.file,
    line: evidence.line,
    enabled: evidence.enabled,
    settings: evidence.settings,
    fingerprints: evidence.fingerprints,
    params: evidence.params,
    now: evidence.now,
    script,
    attempts,
    baseAttempts,
  };
  const isFailing = status === 'failed' || (errored !== undefined && fails(head, rules));
  return {
    result,
    isFailing,
    neededSecondChance: status !== 'failed' && recovered(sides.head),
    first: firstAttempt(head),
    baseFirst: firstAttempt(base),
  };
}
