import type { JSX } from 'preact';
import type { Level } from '../../verdict/dimensions.js';
import type { Mark } from '../listing.js';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z';

const PATHS = {
  passed: `${RING}M5.3 8.2l1.9 1.9l3.5-4`,
  failed: `${RING}M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4`,
  error: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
  skipped: `${RING}M3.7 12.3l8.6-8.6`,
  running: 'M8 1.75a6.25 6.25 0 1 1-6.25 6.25',
  queued: `${RING}M8 4.8v3.4l2 1.3`,
  edited: 'M2.5 13.5l.8-3.2l7.7-7.7l2.4 2.4l-7.7 7.7z',
  new: RING,
  green: 'M3 8.5l3.2 3.2l6.8-7.4',
  amber: 'M3.5 6h9M3.5 10h9',
  red: 'M4 4l8 8M12 4l-8 8',
  left: 'M10 3.5l-4.5 4.5l4.5 4.5',
  right: 'M6 3.5l4.5 4.5l-4.5 4.5',
  down: 'M3.5 6l4.5 4.5l4.5-4.5',
  up: 'M3.5 10l4.5-4.5l4.5 4.5',
  menu: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  theme: `${RING}M8 2v12M10 2.5v11M12 3.6v8.8`,
  play: 'M4.5 2.8l8.5 5.2l-8.5 5.2z',
  stop: 'M4 4h8v8h-8z',
  plus: 'M8 3v10M3 8h10',
  trash: 'M3 4.5h10M6 4.5v-2h4v2M4.3 4.5l.7 9h6l.7-9',
  door: 'M3 14.5v-8a5 5 0 0 1 10 0v8zM10.2 9v.6',
  idea: 'M6 14h4M6 11.5c0-1.5-2.3-2.4-2.3-5.2a4.3 4.3 0 0 1 8.6 0c0 2.8-2.3 3.7-2.3 5.2z',
  info: `${RING}M8 7.5v3.5M8 5v.1`,
};

export type IconName = keyof typeof PATHS;

export const MARK_WORDS: Record<Mark, string> = {
  passed: 'Passed',
  failed: 'Failed',
  error: 'Error',
  skipped: 'Skipped',
  running: 'Running',
  queued: 'Queued',
  edited: 'Edited since its last run',
  new: 'Not run yet',
};

const LEVEL_WORDS = { green: 'Met', amber: 'At the limit', red: 'Breached' };

/** An icon. Without a `label`, it is hidden from screen readers. */
export function Icon({ name, label }: { name: IconName; label?: string }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      {label && <title>{label}</title>}
      <path d={PATHS[name]} />
    </svg>
  );
}

export function MarkIcon({ mark }: { mark: Mark }): JSX.Element {
  return <Icon name={mark} label={MARK_WORDS[mark]} />;
}

/** Each level has a shape of its own, so that nothing is told by colour alone. */
export function LevelIcon({ level }: { level: Level }): JSX.Element | null {
  return level === 'none' ? null : <Icon name={level} label={LEVEL_WORDS[level]} />;
}
