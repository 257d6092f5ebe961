import { groupBy } from '../../common/collections.js';
import { formatCount, plural } from '../../common/text.js';
import type { AgentResult, Results, SuiteResult } from '../../results/conclusions.js';
import type { TestEdit } from '../../results/evidence.js';
import { totalSpend } from '../../results/measures.js';
import { suiteKey } from '../../results/results.js';
import { alert, blocks, bullets, code, fold, link, money, table, word } from '../markdown.js';
import { formatDollars, formatDuration, formatSpend } from '../numbers.js';
import { noSuiteChange, suiteChanges } from '../suite-change.js';
import { broadFindings, countsLine, headline, notes, reuseSummary } from '../summary.js';

const VERDICT_ICONS = { passed: '✅', failed: '❌', error: '⚠️' };
const LONGEST_MESSAGE = 400;
const LONGEST_EDIT = 500;
const MOST_MESSAGES = 5;
const MOST_LISTED = 20;

const message = (text: string): string => code(text, LONGEST_MESSAGE);

function some(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${formatCount(lines.length - most)} more`] : lines;
}

export function title(results: Results, reportUrl: string | undefined): string {
  const { run, base } = results;
  const spent = totalSpend([run.spent.agent, run.spent.judge]);
  const facts = [
    results.cases.length > 0 && countsLine(results),
    base && `against ${code(base.ref)}${base.commit ? ` (${code(base.commit.slice(0, 7))})` : ''}`,
    formatDuration(run.ms),
    spent.calls > spent.unpriced && money(formatSpend(spent)),
    reportUrl && link('full report', reportUrl),
  ];
  return blocks(
    `### ${VERDICT_ICONS[results.verdict]} Greenroom: ${headline(results, code)}`,
    facts.filter(Boolean).join(' · '),
  );
}

/** What blocks besides single cases, and what a reviewer must not miss. */
export function callouts(results: Results): string {
  const { errors, weakened, edited, cases } = results;
  const byError = groupBy(
    cases.flatMap(({ error }) => error ?? []),
    (error) => error,
  );
  const widespread = [...byError].filter(([error, same]) => same.length > 1 && !errors.includes(error));
  const blocking = [
    ...errors.map(message),
    ...widespread.map(([error, same]) => `${plural(same.length, 'case')}: ${message(error)}`),
    ...broadFindings(results, code),
  ];
  const list = (edits: TestEdit[]): string =>
    bullets(
      some(
        edits.map((edit) => `${code(edit.agent)}: ${code(edit.message, LONGEST_EDIT)}`),
        2 * MOST_MESSAGES,
      ),
    );
  return blocks(
    blocking.length > 0 && alert('CAUTION', some(blocking, MOST_MESSAGES).join('<br>')),
    weakened.length > 0 &&
      alert('WARNING', `**This change makes the gate easier to pass.** Check that it is meant to.\n${list(weakened)}`),
    edited.length > 0 &&
      alert('NOTE', `**This change edits the tests.** Head and base both ran the new version.\n${list(edited)}`),
  );
}

function suiteRow(suite: SuiteResult, hasBase: boolean): string[] {
  const { agent, name, counts, means, passRate } = suite;
  const needs = passRate === undefined ? '' : ` (needs ${Number((100 * passRate).toFixed(2))}%)`;
  const scores = Object.entries(means).map(([dimension, mean]) => `${word(dimension)}\u00A0${mean.toFixed(2)}`);
  const changes = suiteChanges(suite, word).join('<br>') || noSuiteChange(suite);
  const passed = `${formatCount(counts.passed)}\u00A0of\u00A0${formatCount(counts.passed + counts.failed + counts.error)}${needs}`;
  return [code(suiteKey(agent, name)), passed, scores.join(' · '), ...(hasBase ? [changes] : [])];
}

export function suiteTable({ suites, base }: Results): string {
  if (suites.length === 0) return '';
  const troubled = ({ counts }: SuiteResult): number => Number(counts.failed + counts.error > 0);
  const shown = suites.toSorted((a, b) => troubled(b) - troubled(a)).slice(0, MOST_LISTED);
  const header = ['Suite', 'Passed', 'Mean scores', ...(base ? ['Suite-wide change (95% interval)'] : [])];
  return blocks(
    table([header, ...shown.map((suite) => suiteRow(suite, base !== undefined))]),
    suites.length > shown.length && `and ${plural(suites.length - shown.length, 'more suite')}`,
  );
}

export function remarks(results: Results): string {
  const reuse = reuseSummary(results);
  const sources = results.reusedRuns.map(({ id, url }) => link(`run ${code(id, 40)}`, url));
  return blocks(
    ...some(notes(results, message), MOST_MESSAGES),
    reuse && `${reuse}, from ${some(sources, MOST_MESSAGES).join(', ')}.`,
  );
}

function agentLine({ name, reason, use }: AgentResult): string {
  const cost = use?.cost === undefined ? 'cost unknown' : money(formatDollars(use.cost));
  const pass = use
    ? `<br>One pass over its cases: ${use.tokens === undefined ? 'tokens unknown' : plural(use.tokens, 'token')}, ${cost}`
    : '';
  return `${code(name)} ran: ${code(reason)}${pass}`;
}

export function whyFold({ agents, unwatched, run }: Results): string {
  const ran = agents.filter((agent) => agent.ran);
  const idle = [
    ...groupBy(
      agents.filter((agent) => !agent.ran),
      ({ reason }) => reason,
    ),
  ];
  const names = (all: string[]): string =>
    some(
      all.map((name) => code(name, 80)),
      MOST_LISTED,
    ).join(', ');
  const { agent, judge } = run.spent;
  const lines = [
    ...some(ran.map(agentLine), MOST_LISTED / 2),
    ...idle
      .slice(0, MOST_MESSAGES)
      .map(([reason, group]) => `${names(group.map(({ name }) => name))} did not run: ${code(reason)}`),
    ...(unwatched.length > 0 ? [`Changed files that no agent watches: ${names(unwatched)}`] : []),
    money(
      `This evaluation: ${plural(agent.calls, 'call')} to agents (cost ${formatSpend(agent)}), ${formatCount(judge.calls)} to the judge (cost ${formatSpend(judge)})`,
    ),
  ];
  const skipped = agents.length - ran.length;
  return fold(
    `Why ${plural(ran.length, 'agent')} ran${skipped > 0 ? ` and ${formatCount(skipped)} did not` : ''}, and what it cost`,
    bullets(lines),
  );
}
