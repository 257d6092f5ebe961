import { own } from '../common/collections.js';
import { asText } from '../common/json.js';
import type { Attempt, Evidence, ToolCall } from '../results/evidence.js';
import { amountOf, isDeviation } from '../results/measures.js';
import { type CaseResult, caseKey, type Results } from '../results/results.js';
import { type Assessment, assess, type Breach, wasEvaluated } from '../verdict/assess.js';
import { rulesOf } from '../verdict/decide.js';
import { formatAmount, formatFigure, formatLimit } from './numbers.js';

/** One reason why an attempt failed. Both parts may hold text from users, agents and judges. */
export interface Finding {
  /** Absent for a criterion, which is about the whole conversation. */
  turn?: number;
  what: string;
  why: string;
}

/** The dimensions and breaches of one of a case's attempts on head. Default: the one that is shown. */
export function assessAttempt(results: Evidence, testCase: CaseResult, index = testCase.shown): Assessment | undefined {
  const attempt = testCase.attempts[index ?? -1];
  if (!attempt || !wasEvaluated(attempt)) return undefined;
  const base = testCase.baseAttempts?.filter(wasEvaluated) ?? [];
  return assess(attempt, { script: testCase.script, rules: rulesOf(results, testCase), base });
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
      return { turn, what, why: own(result?.scores ?? {}, dimension)?.reason ?? '' };
    const [actual, reference] = [amountOf(result, dimension), measured.references?.[turn]].map((amount = 0) =>
      formatAmount(dimension, amount),
    );
    return { turn, what, why: `${actual}, against ${reference} ${measured.againstBase ? 'on base' : 'when recorded'}` };
  });
}

export function findingsOf(assessment: Assessment): Finding[] {
  const { attempt, breaches } = assessment;
  const keys = new Set(breaches.map(({ key }) => key));
  const scored = breaches
    .filter(({ dimension }) => dimension !== 'assertions')
    .flatMap((breach) => thresholdFindings(breach, assessment));
  const asserted = attempt.turns.flatMap(({ assertions = [] }, turn) =>
    assertions.flatMap(({ type, expected, found, step, path }, index): Finding[] => {
      const target = [step && `step ${step}`, path].filter(Boolean).join(', ');
      return keys.has(`assertion:${turn}:${index}`)
        ? [{ turn, what: `${type}${target && ` (${target})`}: ${expected}`, why: found }]
        : [];
    }),
  );
  const criteria = (attempt.criteria ?? []).flatMap(({ text, passed, reason }): Finding[] =>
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
  return [...asserted, ...scored, ...unrecorded, ...criteria].sort(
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
