import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../common/errors.js';

const SPARE_ROWS = 8;

/** The value or error of `load` for `key`. Both are absent while it is loading. */
export function useLoaded<T>(key: string, load: () => Promise<T>): { value?: T; error?: string } {
  const [state, setState] = useState<{ key?: string; value?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ key, value }),
      (error) => wanted && setState({ key, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return state.key === key ? state : {};
}

/** A key that acts wherever the focus is, unless somebody is typing. */
export function useShortcut(key: string, act: () => void): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const isTyping = (event.target as Element).closest('input, textarea, select');
      if (event.key !== key || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  });
}

export interface RowWindow {
  scroller: RefObject<HTMLDivElement | null>;
  from: number;
  to: number;
  /** The heights that stand in for the rows above and below. */
  above: string;
  below: string;
}

/** Which of a long list's rows, all of one height, are in sight. Only those are drawn. */
export function useRowWindow(count: number, rowHeight: number): RowWindow {
  const scroller = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const [height, setHeight] = useState(innerHeight);
  useLayoutEffect(() => {
    const element = scroller.current;
    const measure = (): void => {
      setFirst(Math.floor((element?.scrollTop ?? 0) / rowHeight));
      setHeight(innerHeight);
    };
    element?.addEventListener('scroll', measure, { passive: true });
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, [rowHeight]);
  const size = Math.ceil(height / rowHeight) + 2 * SPARE_ROWS;
  const from = Math.max(0, Math.min(first - SPARE_ROWS, count - size));
  const to = Math.min(count, from + size);
  return { scroller, from, to, above: `${from * rowHeight}px`, below: `${(count - to) * rowHeight}px` };
}
