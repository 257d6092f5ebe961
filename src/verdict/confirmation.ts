import type { Change } from '../results/conclusions.js';
import type { Rules } from '../results/evidence.js';
import type { AssessedSides, Assessment, Breach } from './assess.js';
import { isCounted, withoutErrors } from './assess.js';
import { fisherTail } from './statistics.js';

/** The rules that turn a case's attempts into a result, or ask for more. `docs/verdict.md` explains the figures. */

const FAILURE_LEAD = 4;
const MOST_ATTEMPTS = 16;
const BASE_FAILURE_LEAD = 2;
const MOST_PAIRS = 12;
// Just above the 1 in 924 of six failures against six passes.
const REGRESSION_SIGNIFICANCE = 0.0011;
const ANY_BREACH = '*';

export interface Ruling {
  /** `open`: the evidence is not enough yet. */
  status: 'passed' | 'failed' | 'open';
  /** Further attempts that are certain to be needed. */
  wanted: { head: number; base: number };
  change: Change;
  /** Keys of the breaches that are new on head. */
  regressions: string[];
  /** Head broke a prohibition that base is not known to break. */
  final: boolean;
}

function failures(attempts: Assessment[], key: string): number {
  return attempts.filter(({ breaches }) => breaches.some((breach) => key === ANY_BREACH || breach.key === key)).length;
}

function failureLead(attempts: Assessment[], key: string): number {
  return 2 * failures(attempts, key) - attempts.length;
}

/** Whether a side's attempts, as they stand, hold this breach against it. */
function persists(attempts: Assessment[], key: string, { confirm }: Rules): boolean {
  return failures(attempts, key) > 0 && (!confirm || failureLead(attempts, key) >= 0);
}

function breachKeys(attempts: Assessment[], matches: (breach: Breach) => boolean | undefined): string[] {
  return [...new Set(attempts.flatMap(({ breaches }) => breaches.filter(matches).map(({ key }) => key)))];
}

function brokenProhibitions(attempts: Assessment[]): string[] {
  return breachKeys(attempts, ({ prohibition }) => prohibition);
}

export function fails(attempts: Assessment[], rules: Rules): boolean {
  return persists(attempts, ANY_BREACH, rules) || brokenProhibitions(attempts).length > 0;
}

/** How many attempts a failing head needs at least before it has recovered or is confirmed. */
function attemptsToConfirm(head: Assessment[], made: number): number {
  const lead = failureLead(head, ANY_BREACH);
  return Math.max(0, Math.min(lead + 1, FAILURE_LEAD - lead, MOST_ATTEMPTS - made));
}

/** Compares the two sides pair by pair on a breach that persists on head. */
function compareOn(key: string, { head, base }: AssessedSides): 'regressed' | 'cleared' | 'open' {
  const pairs = Math.min(head.length, base.length, MOST_PAIRS);
  const failuresIn = (side: Assessment[], count: number): number => failures(side.slice(0, count), key);
  // Every prefix counts, so that a lucky re-run cannot dilute a regression that was established.
  for (let count = 1; count <= pairs; count++) {
    if (fisherTail(failuresIn(head, count), failuresIn(base, count), count) <= REGRESSION_SIGNIFICANCE)
      return 'regressed';
  }
  if (failureLead(base, key) >= BASE_FAILURE_LEAD) return 'cleared';
  const worstCase = failuresIn(head, pairs) + MOST_PAIRS - pairs;
  return fisherTail(worstCase, failuresIn(base, pairs), MOST_PAIRS) <= REGRESSION_SIGNIFICANCE ? 'open' : 'cleared';
}

/** `mayReplayBase` is whether more attempts on base can be had. An error on base ends that too. */
export function ruleOn(all: AssessedSides, rules: Rules, mayReplayBase: boolean): Ruling {
  const [head, base] = [all.head.filter(isCounted), withoutErrors(all.base)];
  const sides = { head, base };
  const baseReplayable = mayReplayBase && base.length === all.base.length;
  const upFront = {
    head: Math.max(0, rules.repeat - all.head.length),
    base: baseReplayable ? Math.max(0, rules.repeat - base.length) : 0,
  };
  const ruling = (status: Ruling['status'], regressions: string[] = [], wanted = upFront): Ruling => {
    let change: Change = 'unchanged';
    if (base.length === 0 || status === 'open') change = 'unknown';
    else if (regressions.length > 0) change = 'regressed';
    else if (status === 'passed' && fails(base, rules)) change = 'fixed';
    return { status, wanted, change, regressions, final: false };
  };

  const prohibitions = brokenProhibitions(head);
  const newlyBroken = prohibitions.filter((key) => failures(base, key) === 0);
  if (newlyBroken.length > 0) return { ...ruling('failed', newlyBroken), final: true };
  if (upFront.head > 0 || upFront.base > 0) return ruling('open');
  if (!fails(head, rules)) return ruling('passed');

  const persisting = [...breachKeys(head, () => true), ANY_BREACH].filter((key) => persists(head, key, rules));
  const newOnHead = persisting.filter((key) => !persists(base, key, rules));
  if (!rules.confirm) return ruling('failed', newOnHead);

  if (rules.failOn === 'regression' && base.length > 0) {
    const comparisons = persisting.map((key) => compareOn(key, sides));
    const regressions = persisting.filter((_, index) => comparisons[index] === 'regressed');
    if (regressions.length > 0 || !comparisons.includes('open')) return ruling('failed', regressions);
    if (baseReplayable) {
      return ruling('open', [], { head: Number(head.length <= base.length), base: Number(base.length <= head.length) });
    }
  }

  const toConfirm = prohibitions.length > 0 ? 0 : attemptsToConfirm(head, all.head.length);
  return toConfirm > 0 ? ruling('open', [], { head: toConfirm, base: 0 }) : ruling('failed', newOnHead);
}

/** Under `failOn: regression`, a failure that is no worse than base's does not block. */
export function isExcusedByBase({ change }: Ruling, { failOn }: Rules): boolean {
  return failOn === 'regression' && change === 'unchanged';
}
