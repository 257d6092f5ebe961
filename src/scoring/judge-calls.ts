import { chunk } from 'es-toolkit';
import type { AssertionType } from '../assertions/assertion.js';
import { ASSERTIONS, assertionNamed } from '../assertions/types.js';
import { own } from '../common/collections.js';
import { turnNeedsJudge } from '../config/check-case.js';
import { SIMILARITY } from '../config/dimensions.js';
import type { Case } from '../config/project.js';
import type { Rules } from '../results/evidence.js';
import type { Grade, Scores } from '../results/scores.js';

/** What the judge is asked about a case, and in which requests. */

export const YES = 5;
export const NO = 1;

/**
 * One thing for the judge to score. `assertion` is a place among the turn's assertions, and `nth` among its rubrics.
 */
export type JudgeItem = { key: string } & (
  | { kind: 'dimension'; turn: number; name: string }
  | { kind: 'rubric'; turn: number; assertion: number; nth: number; question: string }
  | { kind: 'criterion'; nth: number; question: string }
);

/** One request, about the turns from `firstTurn` to `lastTurn`. It can be sent once that turn is answered. */
export interface JudgeCall {
  firstTurn: number;
  lastTurn: number;
  items: JudgeItem[];
}

export function judgedDimensions({ dimensions }: Rules): Rules['dimensions'] {
  return dimensions.filter(({ name }) => name !== SIMILARITY);
}

function itemsOfTurn({ turns, settings }: Case, turn: number): JudgeItem[] {
  const { expected, assertions = [] } = turns[turn] ?? {};
  const dimensions = expected === undefined ? [] : judgedDimensions(settings.rules);
  const rubrics = assertions.flatMap(({ type, argument, step, path }, assertion) => {
    const definition = assertionNamed(type);
    if (!('question' in definition)) return [];
    const part = `${path ? `"${path}" in ` : ''}${step ? `step "${step}" of ` : 'the answer in '}turn ${turn + 1}`;
    return { assertion, question: `About ${part}: ${definition.question(argument)}` };
  });
  return [
    ...dimensions.map(({ name }): JudgeItem => ({ key: `${name}_turn${turn + 1}`, kind: 'dimension', turn, name })),
    ...rubrics.map(
      (rubric, nth): JudgeItem => ({ key: `rubric_turn${turn + 1}_${nth + 1}`, kind: 'rubric', turn, nth, ...rubric }),
    ),
  ];
}

/** Criteria go with the last request, which waits for the conversation's end and shows all of it. */
export function judgeCallsOf(testCase: Case): JudgeCall[] {
  const { turns, criteria, settings } = testCase;
  const judged = turns.flatMap((turn, index) => (turnNeedsJudge(turn, testCase) ? [index] : []));
  const calls = chunk(judged, settings.judge?.turnsPerCall ?? 1).map(
    (group, index, groups): JudgeCall => ({
      firstTurn: index === groups.length - 1 ? 0 : (groups[index - 1]?.at(-1) ?? -1) + 1,
      lastTurn: Math.max(...group),
      items: group.flatMap((turn) => itemsOfTurn(testCase, turn)),
    }),
  );
  if (criteria.length === 0) return calls;
  const questions = criteria.map(
    (question, nth): JudgeItem => ({ key: `criterion_${nth + 1}`, kind: 'criterion', nth, question }),
  );
  const items = [...(calls.at(-1)?.items ?? []), ...questions];
  return [...calls.slice(0, -1), { firstTurn: 0, lastTurn: Number.POSITIVE_INFINITY, items }];
}

/** Everything that a case asks of its judge. An assertion that code checks is no part of it. */
export function questionsOf(testCase: Case): unknown[] {
  return judgeCallsOf(testCase).flatMap(({ items }) =>
    items.map((item) => [
      item.key,
      'question' in item && item.question,
      'turn' in item && testCase.turns[item.turn]?.expected,
    ]),
  );
}

/** The grade that stored scores hold for an item, where their case had the same questions. */
export function storedGrade({ turns, criteria }: Scores, item: JudgeItem): Grade | undefined {
  const yesOrNo = (passed: boolean | undefined, reason = ''): Grade | undefined =>
    passed === undefined ? undefined : { score: passed ? YES : NO, reason };
  if (item.kind === 'criterion') return yesOrNo(criteria?.[item.nth]?.passed, criteria?.[item.nth]?.reason);
  const { dimensions = {}, assertions = [] } = turns[item.turn] ?? {};
  if (item.kind === 'dimension') return own(dimensions, item.name);
  const rubric = assertions.filter(({ type }) => 'question' in (own<AssertionType>(ASSERTIONS, type) ?? {}))[item.nth];
  return yesOrNo(rubric?.passed, rubric?.found);
}
