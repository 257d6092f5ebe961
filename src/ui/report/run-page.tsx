import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { caseKey } from '../../results/results.js';
import type { Archive, Run } from '../archive.js';
import { CaseView } from '../case/case-view.js';
import { useLoaded } from '../hooks.js';
import { type Listed, listingOf, matching } from '../listing.js';
import { Empty } from '../parts/basics.js';
import { Shell } from '../parts/shell.js';
import { linkTo, type Route } from '../route.js';
import { HistoryView } from './history-view.js';
import { Overview } from './overview.js';
import { SuiteView } from './suite-view.js';

interface RunPageProps {
  archive: Archive;
  route: Route;
  runId: string;
  /** What the studio adds: see `Shell`. */
  home?: string;
  banner?: ComponentChildren;
  actions?(cases: Listed[]): ComponentChildren;
}

export function NotFound({ route, where }: { route: Route; where: string }): JSX.Element {
  return (
    <Empty>
      {[route.agent, route.suite, route.case].filter(Boolean).join('/')} is not in {where}.{' '}
      <a class="link" href={linkTo({})}>
        Go to the overview
      </a>
    </Empty>
  );
}

function RunView(props: RunPageProps & { run: Run; all: Listed[]; shown: Listed[] }): JSX.Element {
  const { run, route, archive, all, shown } = props;
  const { results, byKey } = run;
  const actions = props.actions?.(all);
  const suite = results.suites.find(({ agent, name }) => agent === route.agent && name === route.suite);
  const result = suite && route.case && byKey.get(caseKey({ agent: suite.agent, suite: suite.name, id: route.case }));
  const lists = { all, shown, route, children: actions };
  if (result) return <CaseView outcome={{ results, result }} archive={archive} route={route} actions={actions} />;
  if (suite && !route.case) return <SuiteView suite={suite} {...lists} />;
  if (!route.suite && (!route.agent || results.agents.some(({ name }) => name === route.agent)))
    return <Overview results={results} {...lists} />;
  return <NotFound route={route} where="this run" />;
}

/** One run of an archive: all of the report, and the studio's view of a batch. */
export function RunPage(props: RunPageProps): JSX.Element {
  const { archive, route, runId, home, banner } = props;
  const { value: run, error } = useLoaded(runId, () => archive.open(runId));
  const all = useMemo(() => (run ? listingOf(run.results) : []), [run]);
  const shown = useMemo(() => matching(all, route), [all, route.q, route.filter]);
  return (
    <Shell {...{ archive, route, runId, all, shown, home, banner }}>
      {route.view === 'history' ? (
        <HistoryView archive={archive} route={route} runId={runId} />
      ) : run ? (
        <RunView {...props} run={run} all={all} shown={shown} />
      ) : (
        <Empty>{error ?? 'Opening the run…'}</Empty>
      )}
    </Shell>
  );
}
