import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { groupBy } from '../../common/collections.js';
import { formatCount } from '../../common/text.js';
import { caseKey, suiteKey } from '../../results/results.js';
import { useRowWindow, useShortcut } from '../hooks.js';
import { FILTERS, type Listed, type Mark, markOfGroup, noteOf } from '../listing.js';
import { adjustRoute, linkTo, linkToCase, type Route } from '../route.js';
import { Button, Empty } from './basics.js';
import { MarkIcon } from './icons.js';

const ROW_HEIGHT = 30;
// A project with more cases than this starts with its suites collapsed, so that all the suites are visible.
const OPEN_UP_TO = 40;

interface Branch {
  key: string;
  name: string;
  depth: 'agent' | 'suite' | 'case';
  place: Route;
  mark: Mark;
  note?: string;
  isOpen?: boolean;
}

function caseBranch(listed: Listed): Branch {
  const { agent, suite, id, mark } = listed;

  return {
    key: caseKey(listed),
    name: id,
    depth: 'case',
    place: { agent, suite, case: id },
    mark,
    note: noteOf(listed),
  };
}

function branchesOf(cases: Listed[], opens: (key: string) => boolean): Branch[] {
  const group = (key: string, name: string, place: Route, members: Listed[]): Branch => {
    const depth = place.suite ? 'suite' : 'agent';
    return { key, name, depth, place, mark: markOfGroup(members), note: formatCount(members.length) };
  };
  return [...groupBy(cases, ({ agent }) => agent)].flatMap(([agent, ofAgent]) => [
    group(agent, agent, { agent }, ofAgent),
    ...[...groupBy(ofAgent, ({ suite }) => suite)].flatMap(([suite, members]) => {
      const key = suiteKey(agent, suite);
      const isOpen = opens(key);
      return [{ ...group(key, suite, { agent, suite }, members), isOpen }, ...(isOpen ? members.map(caseBranch) : [])];
    }),
  ]);
}

function Filters({ all, route }: { all: Listed[]; route: Route }): JSX.Element {
  const counts = useMemo(
    () => Object.entries(FILTERS).map(([name, passes]) => ({ name, count: all.filter(passes).length })),
    [all],
  );
  return (
    <div class="filters">
      {counts.map(({ name, count }) => (
        <button
          key={name}
          type="button"
          aria-pressed={route.filter === name}
          onClick={() => adjustRoute({ filter: route.filter === name ? undefined : name })}
        >
          <b>{formatCount(count)}</b> {name}
        </button>
      ))}
    </div>
  );
}

function Search({ q = '' }: Route): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useShortcut('/', () => box.current?.focus());
  // The URL lags behind the search box, so it must not overwrite the box while the user is typing.
  useEffect(() => {
    if (box.current && box.current !== document.activeElement) box.current.value = q;
  }, [q]);
  return (
    <input
      ref={box}
      type="search"
      placeholder="Search cases and answers"
      aria-label="Search"
      onInput={(event) => adjustRoute({ q: event.currentTarget.value })}
    />
  );
}

/** Agents, suites and cases. `shown` are those of `all` that the search and the filter leave. */
export function Sidebar({ all, shown, route }: { all: Listed[]; shown: Listed[]; route: Route }): JSX.Element {
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const current = [route.agent, route.suite, route.case].filter(Boolean).join('/');
  const holdsCurrent = route.case && suiteKey(route.agent ?? '', route.suite ?? '');
  const branches = useMemo(
    () =>
      branchesOf(
        shown,
        (key) => toggled.get(key) ?? (all.length <= OPEN_UP_TO || shown.length < all.length || key === holdsCurrent),
      ),
    [shown, toggled, holdsCurrent],
  );
  const { scroller, from, to, above, below } = useRowWindow(branches.length, ROW_HEIGHT);

  useEffect(() => {
    const list = scroller.current;
    const top = branches.findIndex(({ key }) => key === current) * ROW_HEIGHT;
    if (list && top >= 0 && (top < list.scrollTop || top + ROW_HEIGHT > list.scrollTop + list.clientHeight))
      list.scrollTop = top - list.clientHeight / 2;
  }, [current, branches.length > 0]);

  const step = (by: number) => (): void => {
    const next = shown[shown.findIndex((one) => caseKey(one) === current) + by];
    if (next) location.hash = linkToCase(next);
  };
  useShortcut('j', step(1));
  useShortcut('k', step(-1));

  return (
    <aside class="sidebar" id="sidebar">
      <Search q={route.q} />
      <Filters all={all} route={route} />
      <div class="tree" ref={scroller}>
        <nav aria-label="Cases" style={{ paddingTop: above, paddingBottom: below }}>
          {branches.slice(from, to).map(({ key, name, depth, place, mark, note, isOpen }) => (
            <div key={key} class={`branch branch-${depth}`}>
              {depth === 'suite' && (
                <Button
                  icon={isOpen ? 'down' : 'right'}
                  label={`${isOpen ? 'Collapse' : 'Expand'} ${name}`}
                  onClick={() => setToggled(new Map(toggled).set(key, !isOpen))}
                />
              )}
              <a href={linkTo(place)} title={name} aria-current={key === current && !route.view ? 'page' : undefined}>
                <MarkIcon mark={mark} />
                <span class="clipped">{name}</span>
                {note && <small class={`note-${note}`}>{note}</small>}
              </a>
            </div>
          ))}
        </nav>
        {shown.length === 0 && all.length > 0 && <Empty>No case matches.</Empty>}
      </div>
    </aside>
  );
}
