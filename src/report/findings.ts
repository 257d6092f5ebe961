import { own } from '../common/collections.js';
import { asText } from '../common/json.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import type { Attempt, Evidence } from '../results/evidence.js';
import { amountOf, isDeviation } from '../results/measures.js';
import { caseKey, rulesOf } from '../results/results.js';
import type { ToolCall } from '../results/transcript.js';
import type { Assessment, Breach } from '../verdict/assess.js';
import { assessSides, isCounted } from '../verdict/assess.js';
import { formatAmount, formatFigure, formatLimit } from './numbers.js';

/** One reason why an attempt failed. Both parts may hold text from users, agents and judges. */
export interface Finding {
  /** Absent for a criterion or an error, which are about the whole conversation. */
  turn?: number;
  what: string;
  why: string;
}

function assessed(results: Evidence, testCase: CaseResult, attempt: Attempt | undefined): Assessment | undefined {
  return attempt && assessSides({ ...testCase, attempts: [attempt] }, rulesOf(results, testCase)).head[0];
}

/** Assesses an attempt on head, by default the one that is shown. Undefined if an error left it without a result. */
export function assessAttempt(results: Evidence, testCase: CaseResult, index = testCase.shown): Assessment | undefined {
  const assessment = assessed(results, testCase, testCase.attempts[index ?? -1]);
  return assessment && isCounted(assessment) ? assessment : undefined;
}

export function errorOf(results: Evidence, testCase: CaseResult, attempt: Attempt): string | undefined {
  return assessed(results, testCase, attempt)?.error;
}

export function shownOnBase({ baseAttempts, baseShown }: CaseResult): Attempt | undefined {
  return baseAttempts?.[baseShown ?? -1];
}

export function describeCall({ name, arguments: args }: Pick<ToolCall, 'name' | 'arguments'>): string {
  return `${name}(${asText(args ?? {})})`;
}

function thresholdFindings({ key, dimension, turns }: Breach, { attempt, dimensions }: Assessment): Finding[] {
  const measured = dimensions.find((one) => one.dimension === dimension);
  const reading = measured?.readings.find(({ direction }) => key === `${dimension}.${direction}`);
  if (!measured || reading?.limit === undefined) return [];
  const { direction, value, limit } = reading;
  const figure = (amount: number): string => formatFigure(measured.kind, amount, limit);
  const bound = `${measured.kind === 'deviation' ? 'limit' : 'needs'} ${formatLimit(measured.kind, limit)}`;
  return turns.map((turn) => {
    const result = attempt.turns[turn];
    const onTurn = figure(measured.byTurn[turn] ?? value);
    const what =
      direction === 'average'
        ? `${dimension} ${onTurn}, average ${figure(value)} (${bound})`
        : `${dimension} ${onTurn} (${bound})`;
    if (!result || !isDeviation(dimension))
      return { turn, what, why: own(attempt.scores.turns[turn]?.dimensions ?? {}, dimension)?.reason ?? '' };
    const [actual, reference] = [amountOf(result, dimension), measured.references?.[turn]].map((amount = 0) =>
      formatAmount(dimension, amount),
    );
    return { turn, what, why: `${actual}, against ${reference} ${measured.againstBase ? 'on base' : 'when recorded'}` };
  });
}

export function findingsOf(assessment: Assessment): Finding[] {
  const { attempt, breaches, error } = assessment;
  const keys = new Set(breaches.map(({ key }) => key));
  const scored = breaches
    .filter(({ dimension }) => dimension !== 'assertions')
    .flatMap((breach) => thresholdFindings(breach, assessment));
  const asserted = attempt.scores.turns.flatMap(({ assertions = [] }, turn) =>
    assertions.flatMap(({ type, expected, found, step, path }, index): Finding[] => {
      const target = [step && `step ${step}`, path].filter(Boolean).join(', ');
      return keys.has(`assertion:${turn}:${index}`)
        ? [{ turn, what: `${type}${target && ` (${target})`}: ${expected}`, why: found }]
        : [];
    }),
  );
  const criteria = (attempt.scores.criteria ?? []).flatMap(({ text, passed, reason }): Finding[] =>
    passed ? [] : [{ what: `criterion: ${text}`, why: reason }],
  );
  const unrecorded = attempt.turns.flatMap(({ toolCalls = [] }, turn) =>
    toolCalls.flatMap((call): Finding[] => {
      const why = call.nearest ? `nearest recorded: ${describeCall(call.nearest)}` : 'no call is recorded';
      return call.source === 'missing' && breaches.length > 0
        ? [{ turn, what: `not in the snapshot: ${describeCall(call)}`, why }]
        : [];
    }),
  );
  const ending: Finding[] = error === undefined ? [] : [{ what: 'it also ended in an error', why: error }];
  return [...asserted, ...scored, ...unrecorded, ...criteria, ...ending].sort(
    (a, b) => (a.turn ?? Number.MAX_VALUE) - (b.turn ?? Number.MAX_VALUE),
  );
}

/** Why a case failed or could not be evaluated, as plain lines. */
export function explainCase(results: Results, testCase: CaseResult): string[] {
  if (testCase.error) return [testCase.error];
  const assessment = assessAttempt(results, testCase);
  return (assessment ? findingsOf(assessment) : []).map(
    ({ turn, what, why }) => `${turn === undefined ? '' : `turn ${turn + 1}: `}${what}${why && ` → ${why}`}`,
  );
}

function shellWord(word: string): string {
  return /^[\w./@:+=][\w./@:+=-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Run from the repository's root. */
export function replayCommand({ run }: Results, testCase: CaseResult): string {
  return `greenroom run ${shellWord(caseKey(testCase))}${run.directory && ` --dir ${shellWord(run.directory)}`}`;
}
