import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatCount, plural } from '../../common/text.js';
import { formatDuration, formatSpend } from '../../report/numbers.js';
import { suiteChanges } from '../../report/suite-change.js';
import { broadFindings, headline, notes, reuseSummary, totals } from '../../report/summary.js';
import type { Results, SuiteResult } from '../../results/conclusions.js';
import { totalSpend } from '../../results/measures.js';
import { formatTime } from '../archive.js';
import { inScope, type Listed, markOfGroup } from '../listing.js';
import { Fold, Heading, LongText, Notice, type Parent, Section, Table } from '../parts/basics.js';
import { linkTo, type Route } from '../route.js';
import { Attention, SuiteTable } from './summary-parts.js';

function RunDetail({ run, base }: Results): JSX.Element {
  const parts = [
    formatTime(run.startedAt),
    run.commit && `${run.commit.slice(0, 7)}${run.dirty ? ' with edits' : ''}`,
    base && `against ${base.ref}${base.commit ? ` (${base.commit.slice(0, 7)})` : ''}`,
    run.shard && `shard ${run.shard.index} of ${run.shard.count}`,
  ];
  return (
    <span>
      {parts.filter(Boolean).join(' · ')}
      {run.url && /^https?:\/\//.test(run.url) && (
        <>
          {' · '}
          <a class="link" href={run.url} rel="noreferrer">
            workflow run
          </a>
        </>
      )}
    </span>
  );
}

function Tiles({ results, suites, cases }: { results: Results; suites: SuiteResult[]; cases: Listed[] }): JSX.Element {
  const { passed, failed, error, flaky, skipped } = totals({ suites });
  const changed = (change: string): number => cases.filter(({ outcome }) => outcome?.result.change === change).length;
  const spent = totalSpend([results.run.spent.agent, results.run.spent.judge]);
  const besides = (...counts: [count: number, word: string][]): string[] =>
    counts.flatMap(([count, word]) => (count > 0 ? `${formatCount(count)}\u00A0${word}` : []));
  const excused = cases.filter(({ outcome }) => outcome?.result.excused).length;
  const tiles: [name: string, figure: string, note: string | false][] = [
    [
      'Passed',
      formatCount(passed),
      [
        `of ${formatCount(passed + failed + error)}`,
        ...besides([changed('fixed'), 'fixed'], [skipped, 'skipped']),
      ].join(', '),
    ],
    ['Failed', formatCount(failed), besides([changed('regressed'), 'regressed'], [excused, 'allowed']).join(', ')],
    ['Errors', formatCount(error), 'could not be evaluated'],
    ['Flaky', formatCount(flaky), 'passed on a later try'],
  ];
  if (suites.length === results.suites.length) {
    tiles.push(
      ['Time', formatDuration(results.run.ms), plural(spent.calls, 'call')],
      ['Cost', formatSpend(spent), spent.inputTokens > 0 && plural(spent.inputTokens + spent.outputTokens, 'token')],
    );
  }
  return (
    <dl class="tiles">
      {tiles.map(([name, figure, note]) => (
        <div key={name} class={`card ${figure === '0' ? 'tile-zero' : `tile-${name.toLowerCase()}`}`}>
          <dt>{name}</dt>
          <dd>
            <b>{figure}</b>
            <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Notices({ results }: { results: Results }): JSX.Element {
  const reused = reuseSummary(results);
  const groups = [
    ['failed', broadFindings(results)],
    ['error', results.errors],
    ['error', results.weakened.map(({ agent, message }) => `The tests of ${agent} were weakened: ${message}`)],
    ['info', results.edited.map(({ agent, message }) => `The tests of ${agent} were edited: ${message}`)],
    ['info', [...notes(results), ...(reused ? [`${reused}.`] : [])]],
  ] as const;
  return (
    <>
      {groups.map(
        ([tone, lines]) =>
          lines.length > 0 && (
            <Notice key={lines[0]} tone={tone}>
              <LongText text={lines.join('\n')} />
            </Notice>
          ),
      )}
    </>
  );
}

function Means({ suite }: { suite?: SuiteResult }): JSX.Element {
  return (
    <div class="row">
      {Object.entries(suite?.means ?? {}).map(([name, value]) => (
        <span key={name} class="chip">
          {name} <b>{value.toFixed(2)}</b>
        </span>
      ))}
      {suite && <small class="whole-line">{suiteChanges(suite).join(' · ')}</small>}
    </div>
  );
}

interface OverviewProps extends Parent {
  results: Results;
  all: Listed[];
  shown: Listed[];
  route: Route;
}

/** A whole run, or one agent of it. */
export function Overview({ results, all, shown, route, children }: OverviewProps): JSX.Element {
  const { agent } = route;
  const own = useMemo(() => inScope(all, route), [all, agent]);
  const matches = useMemo(() => inScope(shown, route), [shown, agent]);
  const isOwn = (one: { agent: string }): boolean => !agent || one.agent === agent;
  const suites = results.suites.filter(isOwn);
  const agents = results.agents.filter(({ name }) => !agent || name === agent);
  return (
    <div class="page">
      <Heading
        title={
          agent ?? headline(results).replace(/^(all|no|the|too) /, (word) => word[0]?.toUpperCase() + word.slice(1))
        }
        mark={agent ? markOfGroup(own) : results.verdict}
        under={agent ? {} : undefined}
        detail={<RunDetail {...results} />}
      >
        {children}
      </Heading>
      <Tiles results={results} suites={suites} cases={own} />
      <Notices
        results={{
          ...results,
          agents,
          suites,
          cases: results.cases.filter(isOwn),
          weakened: results.weakened.filter(isOwn),
          edited: results.edited.filter(isOwn),
        }}
      />
      <SuiteTable
        suites={suites}
        cases={own}
        heading="Mean on first attempts"
        extra={(index) => <Means suite={suites[index]} />}
      />
      <Attention cases={matches} route={route} />
      <Section title={agent ? 'Why it ran' : 'Agents'}>
        <Table headings={['Agent', 'Kind', 'Ran', 'Why']}>
          {agents.map(({ name, kind, ran, reason }) => (
            <tr key={name}>
              <td>
                <b>{ran ? <a href={linkTo({ agent: name })}>{name}</a> : name}</b>
              </td>
              <td>{kind === 'steps' ? 'workflow' : kind}</td>
              <td>{ran ? 'Yes' : 'No'}</td>
              <td>{reason}</td>
            </tr>
          ))}
        </Table>
      </Section>
      {results.unwatched.length > 0 && (
        <Fold summary={`${plural(results.unwatched.length, 'changed file')} that no agent watches`}>
          <LongText text={results.unwatched.join('\n')} />
        </Fold>
      )}
    </div>
  );
}
