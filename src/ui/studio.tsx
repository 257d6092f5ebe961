import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { matching } from './listing.js';
import { Button, Empty } from './parts/basics.js';
import { Icon } from './parts/icons.js';
import { mount, Shell } from './parts/shell.js';
import { HistoryView } from './report/history-view.js';
import { RunPage } from './report/run-page.js';
import { linkToRun, useRoute } from './route.js';
import { AnalyzeButton } from './studio/analyze-button.js';
import { keepTypedToken, takeTokenFromLink } from './studio/api.js';
import { Banner } from './studio/banner.js';
import { ProjectPage } from './studio/project-views.js';
import { Session } from './studio/session.js';

/** The entry of the studio's page. */

const HOME = 'Working files';
const session = new Session();

function TokenPrompt(): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const [isRefused, setRefused] = useState(false);
  async function enter(): Promise<void> {
    keepTypedToken(box.current?.value ?? '');
    await session.refresh();
    setRefused(true);
  }
  return (
    <div class="card stack token-prompt">
      <h1 class="brand">
        <Icon name="door" /> Greenroom
      </h1>
      <p>
        Open the link that <code>greenroom serve</code> printed, or enter the value of <code>GREENROOM_TOKEN</code>.
      </p>
      <input
        ref={box}
        type="password"
        aria-label="Token"
        placeholder="Token"
        onKeyDown={(event) => event.key === 'Enter' && enter()}
      />
      {isRefused && <small role="alert">That is not this server's token.</small>}
      <Button primary onClick={enter}>
        Open the studio
      </Button>
    </div>
  );
}

function Studio(): JSX.Element {
  const route = useRoute();
  const [, redraw] = useState({});
  session.onChange = () => redraw({});
  useEffect(() => void session.refresh(), [route.agent, route.suite]);
  const { archive, all, project } = session;
  const shown = useMemo(() => matching(all, route), [all, route.q, route.filter]);
  if (session.outage?.status === 401) return <TokenPrompt />;

  const shared = { archive, route, home: HOME, banner: <Banner session={session} /> };
  if (route.run)
    return (
      <RunPage
        {...shared}
        runId={route.run}
        actions={(cases) => (
          <>
            <AnalyzeButton all={cases} route={route} />
            <a class="button" href={linkToRun(undefined)}>
              Back to the working files
            </a>
          </>
        )}
      />
    );
  return (
    <Shell {...shared} all={all} shown={shown}>
      {route.view === 'history' ? (
        <HistoryView archive={archive} route={route} />
      ) : project ? (
        <ProjectPage session={session} project={project} route={route} shown={shown} />
      ) : (
        <Empty>Reading the project…</Empty>
      )}
    </Shell>
  );
}

takeTokenFromLink();
addEventListener('hashchange', () => takeTokenFromLink() && session.refresh());
// The project is reloaded on focus, because the user may have edited its files in another window.
addEventListener('focus', () => session.refresh());
addEventListener('beforeunload', (event) => session.drafts.size > 0 && event.preventDefault());
mount(<Studio />);
