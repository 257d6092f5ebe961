import type { CaseEvidence, Rules } from '../results/evidence.js';
import type { CaseResult, Figures, Tally } from '../results/results.js';
import { type Assessment, assessSides, wasEvaluated } from './assess.js';
import { isExcusedByBase, ruleOn } from './confirmation.js';
import type { DimensionResult } from './dimensions.js';

/** A side's first attempt, which confirmation cannot have biased. */
export interface FirstAttempt {
  passed: boolean;
  averages: [dimension: string, average: number][];
}

export interface DecidedCase {
  result: CaseResult;
  first?: FirstAttempt;
  baseFirst?: FirstAttempt;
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

export function decideCase(evidence: CaseEvidence, rules: Rules, hasBase: boolean): DecidedCase {
  const { agent, suite, id, script, attempts, baseAttempts } = evidence;
  const { head, base } = assessSides(evidence, rules);
  const ruling = ruleOn({ head, base, baseReplayable: false }, rules);
  const errored = attempts.find((attempt) => !wasEvaluated(attempt));
  const tally = tallyOf(head);
  const excusedByBase = isExcusedByBase(ruling, rules);

  const blockingFailure = ruling.status === 'failed' && !excusedByBase;
  let status: CaseResult['status'] = ruling.status === 'open' || (errored && !ruling.final) ? 'error' : ruling.status;
  if (!evidence.enabled) status = 'skipped';
  const decided = status === 'passed' || status === 'failed';

  const shown = decided
    ? (head.find(({ breaches }) => breaches.some(({ key }) => ruling.regressions.includes(key))) ??
      head.find(({ breaches }) => breaches.length > 0) ??
      head[0])
    : undefined;
  const shownAttempt = shown?.attempt ?? errored ?? attempts[0];
  const baseShown = decided ? typical(base) : undefined;

  const result: CaseResult = {
    agent,
    suite,
    id,
    status,
    flaky: status === 'passed' && tally.failed > 0,
    change: hasBase ? (decided ? ruling.change : 'unknown') : undefined,
    blocks: status === 'error' || (decided && blockingFailure),
    excused: status === 'failed' && excusedByBase ? 'failOn' : undefined,
    final: (decided && ruling.final) || undefined,
    error:
      status === 'error' ? (errored?.error ?? 'Not evaluated: the run ended before this case was settled.') : undefined,
    tally,
    baseTally: base.length > 0 ? tallyOf(base) : undefined,
    dimensions: shown ? dimensionsOf(shown, baseShown) : {},
    overall: shown?.overall,
    baseOverall: baseShown?.overall,
    turns: shownAttempt?.turns.map(({ answer }, index) => ({ user: script[index]?.user ?? '', answer })) ?? [],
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
  return decided ? { result, first: firstAttempt(head), baseFirst: firstAttempt(base) } : { result };
}
