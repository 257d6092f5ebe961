import { groupBy } from '../common/collections.js';
import { clip, listSome, plural } from '../common/text.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import { totalSpend } from '../results/measures.js';
import { caseKey, suiteKey } from '../results/results.js';
import { assessAttempt, findingsOf, shownOnBase } from './findings.js';
import { formatDuration, formatSpend } from './numbers.js';
import { logSafe } from './plain-text.js';
import { suiteChanges } from './suite-change.js';
import {
  broadFindings,
  byUrgency,
  caseLabels,
  countsLine,
  headline,
  notes,
  reuseSummary,
  testEditLines,
} from './summary.js';

export type Tone = 'red' | 'green' | 'yellow' | 'dim' | 'bold';
export type Paint = (tone: Tone, text: string) => string;

const MOST_CASES = 10;
const MOST_TURNS = 3;
const LONGEST_TEXT = 300;
const VERDICTS = { passed: ['green', 'PASSED'], failed: ['red', 'FAILED'], error: ['yellow', 'ERROR'] } as const;

/** Untrusted text on one line. */
export function oneLine(text: string, length = LONGEST_TEXT): string {
  return logSafe(
    clip(
      text
        .slice(0, 4 * length)
        .replace(/\s+/g, ' ')
        .trim(),
      length,
    ),
  );
}

export function caseLine(testCase: CaseResult, paint: Paint): string {
  const { status, flaky } = testCase;
  const mark = {
    passed: paint(flaky ? 'yellow' : 'green', '✓'),
    failed: paint('red', '✗'),
    error: paint('yellow', '!'),
    skipped: paint('dim', '-'),
  }[status];
  const labels = caseLabels(testCase).join(', ');
  return `${mark} ${oneLine(caseKey(testCase))}${labels && paint('dim', ` (${labels})`)}`;
}

function caseDetail(results: Results, testCase: CaseResult, paint: Paint): string[] {
  if (testCase.error)
    return logSafe(testCase.error)
      .split('\n')
      .map((line) => `    ${line}`);
  const assessment = assessAttempt(results, testCase);
  const byTurn = [...groupBy(assessment ? findingsOf(assessment) : [], ({ turn }) => turn)];
  return byTurn.slice(0, MOST_TURNS).flatMap(([turn = -1, findings]) => {
    const answer = testCase.turns[turn]?.answer;
    const texts: [string, string | undefined][] = [
      [`turn ${turn + 1}`, testCase.script[turn]?.user],
      ['expected', testCase.script[turn]?.expected],
      ['answer', answer],
      ['base', shownOnBase(testCase)?.turns[turn]?.answer],
    ];
    return [
      ...texts.flatMap(([label, text]) =>
        text === undefined ? [] : [`    ${paint('dim', label.padEnd(9))}${oneLine(text)}`],
      ),
      ...findings.map(
        ({ what, why }) =>
          `    ${paint('red', `✗ ${oneLine(what)}`)}${why && oneLine(why) !== oneLine(answer ?? '') ? `  ${oneLine(why)}` : ''}`,
      ),
    ];
  });
}

export function renderTerminal(results: Results, paint: Paint): string {
  const { run, base, verdict } = results;
  const troubled = byUrgency(
    results.cases.filter(({ status, flaky }) => status === 'failed' || status === 'error' || flaky),
  );
  const groups = [...groupBy(troubled, (one) => one.error ?? one).values()];
  const details = groups.slice(0, MOST_CASES).flatMap(([first, ...same]) => {
    if (!first) return [];
    const others = same.length > 0 ? [paint('dim', `    The same for ${plural(same.length, 'more case')}.`)] : [];
    return [caseLine(first, paint), ...caseDetail(results, first, paint), ...others, ''];
  });
  const unshown = groups.slice(MOST_CASES).flat().length;
  const changes = results.suites.flatMap((suite) =>
    suiteChanges(suite).map((change) => `${suiteKey(suite.agent, suite.name)}: ${change}`),
  );
  const reuse = reuseSummary(results);
  const remarks = [
    ...(unshown > 0 ? [`${plural(unshown, 'more case')} with a failure or an error; see the report.`] : []),
    ...changes,
    ...notes(results),
    ...(reuse ? [`${reuse}, from ${listSome(results.reusedRuns.map(({ id }) => id))}.`] : []),
    ...(results.unwatched.length > 0 ? [`Changed, and watched by no agent: ${listSome(results.unwatched, 5)}`] : []),
  ];
  const warnings = [...testEditLines(results), ...broadFindings(results), ...results.errors];
  const spent = totalSpend([run.spent.agent, run.spent.judge]);
  const facts = [
    results.cases.length > 0 && countsLine(results),
    base && oneLine(`against ${base.ref} (${base.commit?.slice(0, 7)})`),
    formatDuration(run.ms),
    spent.calls > spent.unpriced && formatSpend(spent),
  ];
  const [tone, label] = VERDICTS[verdict];
  return [
    ...details,
    ...remarks.map((remark) => oneLine(remark, 1_000)),
    ...warnings.map((warning) => paint('yellow', oneLine(warning, 1_000))),
    `${paint('bold', paint(tone, label))}: ${oneLine(headline(results))}`,
    facts.filter(Boolean).join(' · '),
  ].join('\n');
}
