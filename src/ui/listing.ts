import type { CaseResult, Results, Status } from '../results/conclusions.js';
import type { ScriptTurn } from '../results/evidence.js';
import type { Route } from './route.js';

/** A case's status, or in the studio the state of a case that has no current result. */
export type Mark = Status | 'running' | 'queued' | 'edited' | 'new';

/** A case in a list, with its result if it has one. */
export interface Listed {
  agent: string;
  suite: string;
  id: string;
  mark: Mark;
  script: ScriptTurn[];
  outcome?: CaseInRun;
}

export interface CaseInRun {
  /** The run that it is from. */
  results: Results;
  result: CaseResult;
}

export const FILTERS = {
  failed: ({ mark }: Listed) => mark === 'failed',
  regressed: ({ outcome }: Listed) => outcome?.result.change === 'regressed',
  flaky: ({ outcome }: Listed) => outcome?.result.flaky === true,
  errors: ({ mark }: Listed) => mark === 'error',
};

export const MARKS_BY_URGENCY: Mark[] = ['running', 'queued', 'failed', 'error', 'edited', 'new', 'passed', 'skipped'];

export function listingOf(results: Results): Listed[] {
  return results.cases.map((result) => {
    const { agent, suite, id, status, script } = result;
    return { agent, suite, id, mark: status, script, outcome: { results, result } };
  });
}

export function markOfGroup(cases: Listed[]): Mark {
  const marks = new Set(cases.map(({ mark }) => mark));
  return MARKS_BY_URGENCY.find((mark) => marks.has(mark)) ?? 'new';
}

const searchTexts = new WeakMap<Listed, string>();

function searchText(listed: Listed): string {
  const { agent, suite, id, script, outcome } = listed;
  const text =
    searchTexts.get(listed) ??
    [
      `${agent}/${suite}/${id}`,
      ...script.flatMap(({ user, expected, cells = [] }) => [user, expected, ...cells]),
      ...(outcome?.result.attempts ?? []).flatMap(({ sessionId, error, turns, scores }) => [
        sessionId,
        error ?? scores.error,
        ...turns.map(({ answer }) => answer),
      ]),
    ]
      .join('\n')
      .toLowerCase();
  searchTexts.set(listed, text);
  return text;
}

/** The cases that pass the filter and hold every word of the search. */
export function matching(cases: Listed[], { q = '', filter }: Route): Listed[] {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const passes = Object.entries(FILTERS).find(([name]) => name === filter)?.[1] ?? (() => true);
  return cases.filter((one) => passes(one) && words.every((word) => searchText(one).includes(word)));
}

export function inScope<T extends { agent: string; suite: string }>(items: T[], { agent, suite }: Route): T[] {
  return items.filter((one) => (!agent || one.agent === agent) && (!suite || one.suite === suite));
}

/** Whether the shown result is out of date, because the case is new, edited, queued or running. */
export function isOutdated({ mark, outcome }: Listed): boolean {
  return mark !== outcome?.result.status;
}

/** The one word that stands beside a case's status. */
export function noteOf(listed: Listed): string | undefined {
  const { change, flaky } = (!isOutdated(listed) && listed.outcome?.result) || {};
  return change === 'regressed' || change === 'fixed' ? change : flaky ? 'flaky' : undefined;
}
