import type { CaseResult } from '../results/conclusions.js';
import type { Attempt } from '../results/evidence.js';

const FEWEST_QUESTIONS = 3;

function answersIn(attempts: Attempt[]): Set<string> {
  const whole = attempts.filter(({ error }) => error === undefined);
  return new Set(whole.flatMap(({ turns }) => turns.map(({ answer }) => answer)));
}

/**
 * Code that catches its own failure, as over a key that was renamed, gives one apology to every question. Returns that
 * answer if one agent's base did so while its head did not, and if base's failures would otherwise excuse any of
 * head's.
 */
export function apologyOnBase(cases: CaseResult[]): string | undefined {
  // An attempt from the default branch's own run had all that it needed.
  const replayed = cases.filter(({ baseAttempts }) =>
    baseAttempts?.some(({ variant, error }) => variant === 'base' && error === undefined),
  );
  const questions = new Set(replayed.map(({ script }) => script[0]?.user));
  if (questions.size < FEWEST_QUESTIONS || !replayed.some(({ excused }) => excused === 'failOn')) return undefined;
  const [apology, another] = answersIn(replayed.flatMap(({ baseAttempts = [] }) => baseAttempts));
  const headVaries = answersIn(replayed.flatMap(({ attempts }) => attempts)).size > 1;
  return another === undefined && headVaries ? apology : undefined;
}
