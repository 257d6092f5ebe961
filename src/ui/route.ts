import { useEffect, useState } from 'preact/hooks';

/** Everything that says what is on screen. It lives in the address, so that every view has a link. */
export interface Route {
  view?: string;
  run?: string;
  agent?: string;
  suite?: string;
  case?: string;
  /** From 1, on head and on base. */
  attempt?: string;
  base?: string;
  /** The pill whose answers are opened. */
  focus?: string;
  /** A column's key, after a minus for descending order. */
  sort?: string;
  q?: string;
  filter?: string;
  /** Only in the link that `greenroom serve` prints. */
  token?: string;
}

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function addressOf(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;
}

/** A link to another page that keeps the current run, search and filter. */
export function linkTo(place: Route): string {
  const { run, q, filter } = currentRoute();
  return addressOf({ run, ...place, ...(!('q' in place) && { q }), ...(!('filter' in place) && { filter }) });
}

export function linkToCase({ agent, suite, id }: { agent: string; suite: string; id: string }, more?: Route): string {
  return linkTo({ agent, suite, case: id, ...more });
}

/** The same place in another run. */
export function linkToRun(run: string | undefined): string {
  return linkWith({ run, attempt: undefined, base: undefined });
}

export function linkWith(changes: Route): string {
  return addressOf({ ...currentRoute(), ...changes });
}

/** Changes the view without adding a step to the browser's history. */
export function adjustRoute(changes: Route): void {
  location.replace(linkWith(changes));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = (): void => setRoute(currentRoute());
    update();
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
