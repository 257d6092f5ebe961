import { type ComponentChildren, type JSX, render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { labelOf } from '../../results/digest.js';
import type { Archive } from '../archive.js';
import type { Listed } from '../listing.js';
import { linkTo, linkToRun, type Route } from '../route.js';
import { Button, type Parent } from './basics.js';
import { Icon } from './icons.js';
import { Sidebar } from './sidebar.js';

const THEME_KEY = 'greenroom-theme';
const VERDICT_SIGNS = { passed: '✓', failed: '✕', error: '!' };

/** A browser may deny storage to a local file, and the theme then lasts until the page is closed. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function ThemeButton(): JSX.Element {
  const { style } = document.documentElement;
  useLayoutEffect(() => {
    style.colorScheme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? '';
  }, []);
  function toggle(): void {
    const isDark = style.colorScheme
      ? style.colorScheme === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    style.colorScheme = isDark ? 'light' : 'dark';
    withStorage((storage) => storage.setItem(THEME_KEY, style.colorScheme));
  }
  return <Button icon="theme" label="Switch between light and dark" onClick={toggle} />;
}

interface ShellProps extends Parent {
  archive: Archive;
  route: Route;
  /** The run on screen. Absent for the studio's working files. */
  runId?: string;
  all: Listed[];
  shown: Listed[];
  /** The name of the picker's first choice, where there is something other than a run to show. */
  home?: string;
  banner?: ComponentChildren;
}

export function Shell({ archive, route, runId, all, shown, home, banner, children }: ShellProps): JSX.Element {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const { agent, suite } = route;
  const place = JSON.stringify([route.view, agent, suite, route.case]);
  useEffect(() => setMenuOpen(false), [place]);
  return (
    <div class={`shell${isMenuOpen ? ' menu-open' : ''}`}>
      <header class="topbar">
        <button type="button" class="button skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <span class="narrow-only">
          <Button icon="menu" label="Show or hide the cases" onClick={() => setMenuOpen(!isMenuOpen)} />
        </span>
        <a class="brand" href={linkTo({})} aria-label="Greenroom">
          <Icon name="door" />
          <span>Greenroom</span>
        </a>
        <nav class="tabs" aria-label="Views">
          <a href={linkTo({})} aria-current={route.view ? undefined : 'page'}>
            {runId ? 'Results' : 'Project'}
          </a>
          <a href={linkTo({ view: 'history', agent, suite })} aria-current={route.view ? 'page' : undefined}>
            History
          </a>
        </nav>
        <select
          aria-label="Batch"
          value={runId ?? ''}
          onChange={(event) => location.assign(linkToRun(event.currentTarget.value))}
        >
          {home && <option value="">{home}</option>}
          {archive.digests
            .filter(({ id }) => archive.holds(id))
            .map((digest) => (
              <option key={digest.id} value={digest.id}>
                {VERDICT_SIGNS[digest.verdict]} {labelOf(digest)}
              </option>
            ))}
        </select>
        <ThemeButton />
      </header>
      <Sidebar all={all} shown={shown} route={route} />
      <div class="content">
        {banner}
        <main key={place} ref={main} tabIndex={-1}>
          {children}
        </main>
      </div>
    </div>
  );
}

/** Renders the page, replacing the fallback text that is shown when scripts are disabled. */
export function mount(page: JSX.Element): void {
  const root = document.getElementById('app') as HTMLElement;
  root.replaceChildren();
  render(page, root);
}
