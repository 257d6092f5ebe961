import { sum } from 'es-toolkit';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../common/collections.js';
import { plural } from '../../common/text.js';
import { BLAME_WORDS, DISCLAIMER, omittedNote, STALE_PATCH } from '../../report/analysis.js';
import type { Analysis, FailureGroup } from '../../results/analysis.js';
import { caseKey } from '../../results/results.js';
import { useLoaded } from '../hooks.js';
import { inScope, type Listed } from '../listing.js';
import { Button, Facts, Notice } from '../parts/basics.js';
import { Icon } from '../parts/icons.js';
import { linkToCase, type Route } from '../route.js';
import { request } from './api.js';
import { Dialog } from './dialog.js';

/** Sends one request per run, since the failed cases may come from several runs. */
async function analyze(failed: Listed[]): Promise<Analysis> {
  const parts = await Promise.all(
    Array.from(
      groupBy(failed, ({ outcome }) => outcome?.results.run.id),
      ([runId, cases]) => request<Analysis>('studio/analyze', { runId, keys: cases.map(caseKey) }),
    ),
  );
  return { groups: parts.flatMap(({ groups }) => groups), omitted: sum(parts.map(({ omitted }) => omitted)) };
}

function Patch({ patch }: { patch: string }): JSX.Element {
  return (
    <div class="code text">
      {patch.split(/^/m).map((line, index) => (
        <div
          key={index}
          class={/^\+(?!\+\+ )/.test(line) ? 'level-green' : /^-(?!-- )/.test(line) ? 'level-red' : undefined}
        >
          {line}
        </div>
      ))}
    </div>
  );
}

function Group({ group, failed }: { group: FailureGroup; failed: Listed[] }): JSX.Element {
  const { blame, cases, cause, fix, patch, patchApplies } = group;
  return (
    <section class="card padded stack">
      <h3>{BLAME_WORDS[blame]}</h3>
      <div class="row">
        {failed
          .filter((one) => cases.includes(caseKey(one)))
          .map((one) => (
            <a key={caseKey(one)} class="chip" href={linkToCase(one)}>
              {one.suite} / {one.id}
            </a>
          ))}
      </div>
      <Facts
        facts={[
          ['Why', cause],
          ['Fix', fix],
          ['Patch', patch && <Patch patch={patch} />],
        ]}
      />
      {patch && (
        <div class="actions">
          <a
            class="button"
            download="suggestion.patch"
            href={`data:text/x-diff,${encodeURIComponent(patch.toWellFormed())}`}
          >
            Download the patch
          </a>
          <small>{patchApplies ? 'To try it: git apply --recount suggestion.patch' : STALE_PATCH}</small>
        </div>
      )}
    </section>
  );
}

function Suggestion({ failed, asking }: { failed: Listed[]; asking: Promise<Analysis> }): JSX.Element {
  const { value, error } = useLoaded('', () => asking);
  if (error) return <Notice tone="error">{error}</Notice>;
  if (!value)
    return (
      <p class="row" role="status">
        <Icon name="running" /> Asking the model about {plural(failed.length, 'failure')}…
      </p>
    );
  return (
    <>
      <p class="muted">
        {DISCLAIMER} {omittedNote(value)}
      </p>
      {value.groups.map((group) => (
        <Group key={group.cases.join()} group={group} failed={failed} />
      ))}
    </>
  );
}

/** Analyses the failures on this page. The analysis is cached until they change, so reopening it costs nothing. */
export function AnalyzeButton({ all, route }: { all: Listed[]; route: Route }): JSX.Element | null {
  const failed = inScope(all, route).filter(({ id, mark }) => mark === 'failed' && (!route.case || id === route.case));
  const [asked, setAsked] = useState<{ about: string; failed: Listed[]; asking: Promise<Analysis> }>();
  const [isOpen, setOpen] = useState(false);
  function open(): void {
    const about = failed.map((one) => `${one.outcome?.results.run.id} ${caseKey(one)}`).join();
    setOpen(true);
    if (asked?.about === about) return;
    const asking = analyze(failed);
    asking.catch(() => setAsked({ about: '', failed, asking }));
    setAsked({ about, failed, asking });
  }
  if (failed.length === 0) return null;
  return (
    <>
      <Button icon="idea" onClick={open}>
        Analyze
      </Button>
      {isOpen && asked && (
        <Dialog title="Suggestion" onClose={() => setOpen(false)}>
          <Suggestion {...asked} />
        </Dialog>
      )}
    </>
  );
}
