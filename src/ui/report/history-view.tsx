import { sum } from 'es-toolkit';
import type { JSX } from 'preact';
import { own } from '../../common/collections.js';
import { formatCount, plural } from '../../common/text.js';
import { formatDollars, formatSpend } from '../../report/numbers.js';
import { countsLine, totals } from '../../report/summary.js';
import { type Digest, labelOf } from '../../results/digest.js';
import { suiteKey } from '../../results/results.js';
import type { Archive } from '../archive.js';
import { Empty, Heading, Section, Table } from '../parts/basics.js';
import { MarkIcon } from '../parts/icons.js';
import { adjustRoute, linkTo, type Route } from '../route.js';
import { Plot, type PlotProps } from './plot.js';

const MOST_ROWS = 200;

function evaluated({ suites }: Pick<Digest, 'suites'>): number {
  const { passed, failed, error } = totals({ suites });
  return passed + failed + error;
}

function passRate(digest: Digest): number | null {
  return evaluated(digest) > 0 ? (100 * totals(digest).passed) / evaluated(digest) : null;
}

/** A dimension's mean over a run, with each suite weighted by its number of evaluated cases. */
function meanOf({ suites }: Digest, dimension: string): number | null {
  const scored = suites.filter(({ means }) => own(means, dimension) !== undefined);
  const weighted = scored.map((suite) => (suite.means[dimension] ?? 0) * evaluated({ suites: [suite] }));
  return scored.length > 0 ? sum(weighted) / evaluated({ suites: scored }) : null;
}

function dimensionsIn(digests: Digest[]): string[] {
  const names = digests.flatMap(({ suites }) => suites.flatMap(({ means }) => Object.keys(means)));
  return [...new Set(names)].filter((name) => name !== 'assertions');
}

function plotsOf(runs: Digest[]): PlotProps[] {
  const times = runs.map(({ startedAt }) => startedAt);
  const scores = dimensionsIn(runs).map((name): PlotProps['series'][number] => [
    name,
    runs.map((run) => meanOf(run, name)),
  ]);
  const lowest = Math.min(4, ...scores.flatMap(([, values]) => values.filter((value) => value !== null)));
  const isPartlyPriced = runs.some(({ spent }) => spent.unpriced > 0);
  const plots: Omit<PlotProps, 'times'>[] = [
    {
      title: 'Pass rate',
      series: [['Passed', runs.map(passRate)]],
      format: (value) => `${Number(value.toFixed(1))}%`,
      range: [0, 100],
    },
    {
      title: 'Scores',
      series: scores,
      format: (value) => value.toFixed(2),
      range: [Math.floor(lowest), 5],
    },
    {
      title: 'Cost of the whole run',
      series: [
        [
          isPartlyPriced ? 'At least' : 'Agent and judge',
          runs.map(({ spent }) => (spent.unpriced === spent.calls ? null : spent.cost)),
        ],
      ],
      format: formatDollars,
    },
    {
      title: 'Tokens of the whole run',
      series: [['Agent and judge', runs.map(({ spent }) => spent.inputTokens + spent.outputTokens || null)]],
      format: (value) =>
        value < 1e4
          ? formatCount(value)
          : value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 }),
    },
  ];
  return plots
    .filter(({ series }) => series.some(([, values]) => values.some((value) => value !== null)))
    .map((plot) => ({ ...plot, times }));
}

function ScopePicker({ digests, route }: { digests: Digest[]; route: Route }): JSX.Element {
  const scopes = new Set(
    digests.flatMap(({ suites }) => suites.flatMap(({ agent, name }) => [agent, suiteKey(agent, name)])),
  );
  function choose(scope: string): void {
    const [agent, suite] = scope.split('/');
    adjustRoute({ agent, suite });
  }
  return (
    <select
      aria-label="Agent or suite"
      value={[route.agent, route.suite].filter(Boolean).join('/')}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">All agents</option>
      {[...scopes].sort().map((scope) => (
        <option key={scope}>{scope}</option>
      ))}
    </select>
  );
}

export function HistoryView({
  archive,
  route,
  runId,
}: {
  archive: Archive;
  route: Route;
  runId?: string;
}): JSX.Element {
  const { agent, suite } = route;
  const runs = archive.digests
    .map((digest) => ({
      ...digest,
      suites: digest.suites.filter((one) => (!agent || one.agent === agent) && (!suite || one.name === suite)),
    }))
    .filter(({ suites }) => suites.length > 0);
  // Runs with few cases are not plotted, because their pass rate is not comparable with a full run's.
  const largest = Math.max(0, ...runs.map(evaluated));
  const plotted = runs.filter((run) => run.id === runId || 2 * evaluated(run) >= largest).reverse();
  const partial = runs.length - plotted.length;
  const dimensions = dimensionsIn(runs);
  return (
    <div class="page">
      <Heading
        title="History"
        detail={`${plural(runs.length, 'run')}, with times in UTC.${partial > 0 ? ` The plots leave out ${formatCount(partial)} with fewer than half of the cases.` : ''}`}
      >
        <ScopePicker digests={archive.digests} route={route} />
      </Heading>
      {plotted.length > 1 ? (
        <div class="plots">
          {plotsOf(plotted).map((plot) => (
            <Plot key={plot.title} {...plot} />
          ))}
        </div>
      ) : (
        <Empty>Plots appear once there are two runs to compare.</Empty>
      )}
      <Section title="Batches">
        <Table headings={['Run', 'Cases', ...dimensions, 'Cost']}>
          {runs.slice(0, MOST_ROWS).map((run) => (
            <tr key={run.id} aria-current={run.id === runId}>
              <td>
                <a
                  class="status one-line"
                  href={archive.holds(run.id) ? linkTo({ run: run.id, agent, suite }) : undefined}
                  title={archive.holds(run.id) ? run.id : `Not in this file. Open it with: greenroom report ${run.id}`}
                >
                  <MarkIcon mark={run.verdict} />
                  {labelOf(run)}
                </a>
              </td>
              <td class="one-line">{countsLine(run)}</td>
              {dimensions.map((name) => (
                <td key={name}>{meanOf(run, name)?.toFixed(2)}</td>
              ))}
              <td>{formatSpend(run.spent)}</td>
            </tr>
          ))}
        </Table>
      </Section>
    </div>
  );
}
