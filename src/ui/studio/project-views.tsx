import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { plural } from '../../common/text.js';
import type { AgentView, ProjectView, SuiteView } from '../../report/html-studio.js';
import { caseKey, suiteKey } from '../../results/results.js';
import { CaseView } from '../case/case-view.js';
import { Question, Unanswered } from '../case/conversation.js';
import { inScope, type Listed, markOfGroup } from '../listing.js';
import { Button, Heading, Notice, type Parent } from '../parts/basics.js';
import { NotFound } from '../report/run-page.js';
import { CaseGrid, isFromDataset } from '../report/suite-view.js';
import { Attention, SuiteTable } from '../report/summary-parts.js';
import { linkTo, type Route } from '../route.js';
import { AnalyzeButton } from './analyze-button.js';
import { DatasetEditor } from './dataset-editor.js';
import type { Session } from './session.js';
import { Workflow } from './workflow.js';

interface Page {
  session: Session;
  project: ProjectView;
  route: Route;
  shown: Listed[];
}

type SuitePage = Page & { agent: string; suite: SuiteView };

function RunButtons({ session, route, selector, children }: Page & Parent & { selector?: string }): JSX.Element {
  return (
    <>
      <AnalyzeButton all={session.all} route={route} />
      <Button primary icon="play" onClick={() => session.run(selector ? [selector] : [])}>
        {children}
      </Button>
    </>
  );
}

/** For a case, or without `id` for a whole suite. */
function EnableButton({
  session,
  agent,
  suite,
  id,
  enabled,
}: SuitePage & { id?: string; enabled: boolean }): JSX.Element | null {
  const { name, revision, version } = suite;
  if (version !== undefined) return null;
  return (
    <Button onClick={() => session.edit({ kind: 'enable', agent, suite: name, id, revision, enabled: !enabled })}>
      {enabled ? 'Disable' : 'Enable'}
    </Button>
  );
}

function GroupPage(page: Page & { agent?: AgentView }): JSX.Element {
  const { session, project, route, agent } = page;
  const cases = useMemo(() => inScope(session.all, route), [session.all]);
  const matches = useMemo(() => inScope(page.shown, route), [page.shown]);
  const suites = (agent ? [agent] : project.agents).flatMap((one) =>
    one.suites.map(({ name }) => ({ agent: one.name, name })),
  );
  const runButton = (index: number): JSX.Element => {
    const key = suiteKey(suites[index]?.agent ?? '', suites[index]?.name ?? '');
    return (
      <Button icon="play" onClick={() => session.run([key])}>
        Run
      </Button>
    );
  };
  const detail = agent ? agent.file : plural(project.agents.length, 'agent');
  return (
    <div class="page">
      <Heading
        title={agent?.name ?? project.name}
        mark={markOfGroup(cases)}
        under={agent && {}}
        detail={`${detail} · ${plural(cases.length, 'case')}, each with its newest result`}
      >
        <RunButtons {...page} selector={agent?.name}>
          {agent ? 'Run agent' : 'Run all'}
        </RunButtons>
      </Heading>
      {agent && <Workflow session={session} agent={agent} />}
      <SuiteTable suites={suites} cases={cases} heading="" extra={runButton} />
      <Attention cases={matches} route={route} />
    </div>
  );
}

function SuiteEditor(page: SuitePage): JSX.Element {
  const { session, route, agent, suite } = page;
  const cases = useMemo(() => inScope(session.all, route), [session.all]);
  const shown = useMemo(() => inScope(page.shown, route), [page.shown]);
  const written = useMemo(() => shown.filter((one) => !isFromDataset(one)), [shown]);
  const saved = suite.dataset && session.datasets.get(suiteKey(agent, suite.name));
  const detail = (
    <>
      {plural(cases.length, 'case')} · {saved?.file ?? suite.file}
      {suite.version !== undefined && <span class="tag">published, read-only</span>}
      {suite.versions.map((version) => (
        <a key={version} class="chip" href={linkTo({ agent, suite: `${suite.name}@${version}` })}>
          version {version}
        </a>
      ))}
    </>
  );
  return (
    <div class="page fills">
      <Heading title={suite.name} mark={markOfGroup(cases)} under={{ agent }} detail={detail}>
        <EnableButton {...page} enabled={suite.enabled} />
        {suite.version === undefined && <Button onClick={() => session.publish(agent, suite.name)}>Publish</Button>}
        <RunButtons {...page} selector={suiteKey(agent, suite.name)}>
          Run suite
        </RunButtons>
      </Heading>
      {(written.length > 0 || !suite.dataset) && <CaseGrid cases={written} sort={route.sort} />}
      {saved && <DatasetEditor {...{ session, agent, suite, saved, cases, shown, route }} />}
    </div>
  );
}

function CasePage(page: SuitePage & { listed: Listed }): JSX.Element {
  const { session, route, agent, suite, listed } = page;
  const { id, mark, script, outcome } = listed;
  const actions = (
    <>
      {suite.enabled && !isFromDataset(listed) && <EnableButton {...page} id={id} enabled={mark !== 'skipped'} />}
      <RunButtons {...page} selector={caseKey(listed)}>
        Run case
      </RunButtons>
    </>
  );
  function acceptButton(turn: number, answer: string): JSX.Element | undefined {
    const { user, expected } = script[turn] ?? {};
    if (suite.version !== undefined || user !== outcome?.result.script[turn]?.user) return undefined;
    if (expected === answer) return <small>is the expected answer</small>;
    const revision = (isFromDataset(listed) ? suite.dataset : suite)?.revision ?? '';
    const accept = (): Promise<void> =>
      session.edit({ kind: 'accept', agent, suite: suite.name, id, turn, answer, revision });
    return <Button onClick={accept}>Accept as expected</Button>;
  }
  if (outcome)
    return (
      <CaseView
        outcome={outcome}
        archive={session.archive}
        route={route}
        mark={mark}
        actions={actions}
        answerAction={acceptButton}
      >
        {mark === 'edited' && <Notice tone="info">This case has been edited since the run below. Run it again.</Notice>}
        {mark === 'skipped' && <Notice tone="info">This case is disabled. Below is its last run.</Notice>}
      </CaseView>
    );
  const note = { skipped: 'Disabled.', running: 'Running…', queued: 'Queued.' }[mark as string] ?? 'Not run yet.';
  return (
    <div class="page">
      <Heading title={id} mark={mark} under={route} detail={suite.file}>
        {actions}
      </Heading>
      <ol class="conversation">
        {script.map((turn, index) => (
          <Question key={index} turn={index} script={turn}>
            <div class="answers">
              <Unanswered script={turn} note={note} />
            </div>
          </Question>
        ))}
      </ol>
    </div>
  );
}

/** The project as its files are now. */
export function ProjectPage(page: Page): JSX.Element {
  const { session, project, route } = page;
  const agent = project.agents.find(({ name }) => name === route.agent);
  const suite = agent?.suites.find(({ name }) => name === route.suite);
  const listed = route.case && inScope(session.all, route).find(({ id }) => id === route.case);
  if (agent && suite && listed) return <CasePage {...page} agent={agent.name} suite={suite} listed={listed} />;
  if (agent && suite && !route.case) return <SuiteEditor {...page} agent={agent.name} suite={suite} />;
  if (!route.suite && (agent || !route.agent)) return <GroupPage {...page} agent={agent} />;
  return <NotFound route={route} where="the project" />;
}
