import { codeIn } from '../agents/implementation.js';
import { groupBy } from '../common/collections.js';
import { clip } from '../common/text.js';
import type { Attempt } from '../results/evidence.js';
import type { Job } from '../run/prepare.js';
import { wasEvaluated } from '../verdict/assess.js';
import { decideCase } from '../verdict/decide-case.js';

const FEWEST_QUESTIONS = 3;
const LONGEST_QUOTE = 200;

function answersIn(attempts: Attempt[]): Set<string> {
  return new Set(attempts.filter(wasEvaluated).flatMap(({ turns }) => turns.map(({ answer }) => answer)));
}

function isExcused({ evidence, testCase }: Job): boolean {
  const { status, blocks } = decideCase(evidence, testCase.settings.rules, true).result;
  return status === 'failed' && !blocks;
}

/**
 * Code that catches its own failure, as over a key that was renamed, gives one apology to every question. Drops the
 * attempts of each base that did so while head did not, and returns the cases that it had excused.
 */
export function dropBrokenBases(jobs: Job[]): Job[] {
  return [...groupBy(jobs, ({ agent }) => agent)].flatMap(([agent, all]) => {
    // A stored attempt may come from main's own run, where it had all that it needed.
    const replayed = all.filter(({ evidence }) => evidence.baseAttempts?.some((one) => wasEvaluated(one) && !one.from));
    const questions = new Set(replayed.map(({ testCase }) => testCase.turns[0]?.user));
    if (questions.size < FEWEST_QUESTIONS || !replayed.some(({ config }) => codeIn(config.implementation).length > 0))
      return [];
    const [apology = '', ...others] = answersIn(replayed.flatMap(({ evidence }) => evidence.baseAttempts ?? []));
    if (others.length > 0 || answersIn(replayed.flatMap(({ evidence }) => evidence.attempts)).size < 2) return [];

    const excused = replayed.filter(isExcused);
    if (excused.length === 0) return [];
    agent.baseUnavailable = `It seems not to work, since its only answer to every case is: ${clip(apology, LONGEST_QUOTE)}`;
    for (const { evidence } of replayed) evidence.baseAttempts = [];
    return excused;
  });
}
