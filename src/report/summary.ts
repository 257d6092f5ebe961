import { sum } from 'es-toolkit';
import { groupBy } from '../common/collections.js';
import { formatCount, listSome, plural } from '../common/text.js';
import type { CaseResult, Results, SuiteResult } from '../results/conclusions.js';
import type { TestEdit } from '../results/evidence.js';
import { isBlockingFailure, rulesOf, suiteKey } from '../results/results.js';
import type { Scores, TurnScores } from '../results/scores.js';
import { describeCall } from './findings.js';

/** The sentences that every report shares. `quote` wraps text that came from a user, an agent or a judge. */
export type Quote = (text: string) => string;

export const asIs: Quote = (text) => text;

interface Counted {
  suites: Pick<SuiteResult, 'counts'>[];
  cases?: CaseResult[];
}

export function totals({ suites }: Counted): SuiteResult['counts'] {
  const total = (key: keyof SuiteResult['counts']): number => sum(suites.map(({ counts }) => counts[key]));
  return {
    passed: total('passed'),
    failed: total('failed'),
    error: total('error'),
    skipped: total('skipped'),
    flaky: total('flaky'),
  };
}

export function countsLine(results: Counted): string {
  const { passed, failed, error, skipped, flaky } = totals(results);
  const allowed = results.cases?.filter(({ excused }) => excused).length ?? 0;
  const optional: [number, string][] = [
    [failed - allowed, 'failed'],
    [allowed, allowed === 1 ? 'allowed failure' : 'allowed failures'],
    [error, error === 1 ? 'error' : 'errors'],
    [flaky, 'flaky'],
    [results.cases?.filter(({ change }) => change === 'fixed').length ?? 0, 'fixed'],
    [skipped, 'skipped'],
  ];
  return [[passed, 'passed'] as const, ...optional.filter(([count]) => count > 0)]
    .map(([count, word]) => `${formatCount(count)} ${word}`)
    .join(' · ');
}

function failureHeadline({ cases, agents, suites }: Results, quote: Quote): string {
  const names = (all: string[]): string =>
    listSome(
      Array.from(new Set(all), (name) => quote(name)),
      2,
    );
  const failures = cases.filter(isBlockingFailure);
  const declined = agents.filter(({ decline }) => decline).map(({ name }) => name);
  if (failures.length === 0 && declined.length > 0) return `${names(declined)} got worse across many cases`;
  if (failures.length === 0)
    return `too many flaky cases in ${names(suites.filter(({ unsteady }) => unsteady).map(({ agent, name }) => suiteKey(agent, name)))}`;
  const regressions = failures.filter(({ change }) => change === 'regressed').length;
  const others = failures.length - regressions;
  const parts = [
    regressions > 0 && plural(regressions, 'regression'),
    others > 0 && plural(others, regressions > 0 ? 'other failure' : 'failure'),
  ];
  return `${parts.filter(Boolean).join(' and ')} in ${names(failures.map(({ agent }) => agent))}`;
}

/** The verdict and its reason in a few words, without symbols, so that it also serves as a commit status. */
export function headline(results: Results, quote = asIs): string {
  const { passed, failed, error } = totals(results);
  const how = results.weakened.length > 0 ? 'weakened' : results.edited.length > 0 && 'edited';
  const weakened = how ? `, and the tests were ${how}` : '';
  if (results.verdict === 'failed') return `${failureHeadline(results, quote)}${weakened}`;
  if (results.verdict === 'error')
    return `${error > 0 ? `${plural(error, 'case')} could not be evaluated` : 'the run is incomplete'}${weakened}`;
  const but = weakened.replace('and', 'but');
  if (failed > 0) return `${formatCount(passed)} passed, ${plural(failed, 'failure')} allowed${but}`;
  if (passed > 0) return `${passed === 1 ? 'the only case' : `all ${formatCount(passed)} cases`} passed${but}`;
  return `${results.agents.some(({ ran }) => ran) ? 'no case to run' : 'no agent changed'}${but}`;
}

/** Why the gate blocks although no single case does. */
export function broadFindings({ agents, suites, cases }: Results, quote = asIs): string[] {
  const explained = new Set(cases.filter(isBlockingFailure).map(({ agent }) => agent));
  return [
    ...agents.flatMap(({ name, decline }) => {
      if (!decline) return [];
      const counts = `on their first attempt, ${formatCount(decline.worse)} of ${plural(decline.cases, 'case')} got worse and ${formatCount(decline.better)} got better`;
      const consequence = explained.has(name) ? '' : ', so it blocks although no single case is confirmed';
      return [`${quote(name)} declined broadly: ${counts}. That is too lopsided to be chance${consequence}.`];
    }),
    ...suites.flatMap(({ agent, name, unsteady }) =>
      unsteady
        ? [
            `${quote(suiteKey(agent, name))} is too unsteady to pass: ${unsteady.flaky} of ${unsteady.cases} cases needed a second chance.`,
          ]
        : [],
    ),
  ];
}

function wasJudged({ turns, criteria }: Scores): boolean {
  const hasGrade = ({ dimensions = {}, assertions = [] }: TurnScores): boolean =>
    Object.keys(dimensions).some((name) => name !== 'similarity') || assertions.some(({ type }) => type === 'rubric');
  return criteria !== undefined || turns.some(hasGrade);
}

/** What to know about base and reuse. None of it changes the verdict. */
export function notes(results: Results, quote = asIs): string[] {
  const { agents, cases } = results;
  const found = agents.flatMap(({ name, baseUnavailable }) =>
    baseUnavailable
      ? [
          `Base could not be replayed for ${quote(name)}, so thresholds decide where no stored result exists: ${quote(baseUnavailable)}`,
        ]
      : [],
  );
  for (const [place, group] of groupBy(results.skipped ?? [], (one) => one.place))
    found.push(`Skipped, ${quote(place)}: ${quote(listSome(group.map(({ file }) => file)))}`);
  const baseErrors = cases.flatMap(({ baseError }) =>
    baseError && !agents.some(({ baseUnavailable }) => baseUnavailable === baseError) ? baseError : [],
  );
  if (baseErrors[0])
    found.push(
      `Base ended in an error on ${plural(baseErrors.length, 'case')}, which never blocks: ${quote(baseErrors[0])}`,
    );
  const unrecorded = cases.flatMap(({ status, attempts }) =>
    status === 'passed'
      ? (attempts[0]?.turns.flatMap(({ toolCalls = [] }) => toolCalls).find(({ source }) => source === 'missing') ?? [])
      : [],
  );
  if (unrecorded[0]) {
    const example = quote(describeCall(unrecorded[0]));
    found.push(
      `${plural(unrecorded.length, 'case')} passed after a tool call that the snapshot lacks, such as ${example}.`,
    );
  }
  const judgedMasked = cases.filter(({ attempts }) =>
    attempts.some(({ redacted, scores }) => redacted && wasJudged(scores)),
  );
  if (judgedMasked.length > 0)
    found.push(
      `In ${plural(judgedMasked.length, 'case')}, a secret was masked in the conversation before the judge read it, which may have changed the scores.`,
    );
  const failures = cases.filter(isBlockingFailure);
  if (
    failures.length > 0 &&
    failures.every((one) => one.change === 'unchanged' && rulesOf(results, one).failOn === 'failure')
  ) {
    found.push(
      `Every failure also fails on base. To block only what a change makes worse, set ${quote('failOn: regression')}.`,
    );
  }
  return found;
}

const MOST_EDITS = 20;

/** For a terminal. */
export function testEditLines({ weakened, edited }: Pick<Results, 'weakened' | 'edited'>): string[] {
  const lines = (label: string, edits: TestEdit[]): string[] => [
    ...edits.slice(0, MOST_EDITS).map(({ agent, message }) => `${label}: ${agent}: ${message}`),
    ...(edits.length > MOST_EDITS
      ? [`${label}: ${formatCount(edits.length - MOST_EDITS)} more, which the report lists`]
      : []),
  ];
  return [...lines('Weakened', weakened), ...lines('Edited', edited)];
}

/** Undefined when nothing was reused. */
export function reuseSummary({ cases }: Results): string | undefined {
  const reused = (side: 'attempts' | 'baseAttempts'): number =>
    cases.filter((one) => one[side]?.some(({ from }) => from)).length;
  const parts = [
    reused('attempts') > 0 && `${plural(reused('attempts'), 'case')} on head`,
    reused('baseAttempts') > 0 && `${plural(reused('baseAttempts'), 'case')} on base`,
  ];
  return parts.some(Boolean) ? `Reused stored results for ${parts.filter(Boolean).join(' and ')}` : undefined;
}

/** Words after a case's name, such as "regressed" or "flaky, passed 4 of 5". */
export function caseLabels({ status, change, flaky, excused, final, tally, baseTally }: CaseResult): string[] {
  const attempts = tally.passed + tally.failed;
  const baseAttempts = baseTally ? baseTally.passed + baseTally.failed : 0;
  const onBase = baseTally && baseAttempts > 1 ? `, base ${baseTally.passed} of ${baseAttempts}` : '';
  return [
    (change === 'regressed' || change === 'fixed') && change,
    status === 'error' && 'error',
    status === 'skipped' && 'skipped',
    flaky && 'flaky',
    final && 'broke a prohibition',
    status === 'failed' && change === 'unchanged' && 'also fails on base',
    excused === 'passRate' && 'within passRate',
    tally.failed > 0 && attempts > 1 && `passed ${tally.passed} of ${attempts}${onBase}`,
  ].filter((label) => typeof label === 'string');
}

/** What a reader must see first comes first: blocking regressions, other failures, errors, then the rest. */
export function byUrgency(cases: CaseResult[]): CaseResult[] {
  const rank = ({ status, blocks, change, final, flaky }: CaseResult): number =>
    [
      final,
      blocks && change === 'regressed',
      blocks && status === 'failed',
      blocks,
      change === 'regressed',
      flaky,
      status === 'failed',
      change === 'fixed',
      true,
    ].findIndex(Boolean);
  return [...groupBy(cases, rank)].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
}
