import { diffArrays } from 'diff';
import { isEqual, uniq } from 'es-toolkit';
import { groupBy, isRecord, own } from '../common/collections.js';
import { canonicalJson } from '../common/json.js';
import type { Mask } from '../common/text.js';
import { clip } from '../common/text.js';

const LONGEST_VALUE = 120;
const LEAD_IN = 30;
const UNORDERED = /^(criteria|dimensions|snapshot\.live|turns\.\d+\.assert)$/;

/** A place at which two JSON values differ. A side that lacks it has undefined. */
export interface Difference {
  path: (string | number)[];
  before: unknown;
  after: unknown;
}

/** An item that is inserted or removed shifts no other. Items that stand in the same place are compared inside. */
function listDifferences(before: unknown[], after: unknown[], path: Difference['path']): Difference[] {
  const found: Difference[] = [];
  const at = { before: 0, after: 0 };
  const parts = diffArrays(before.map(canonicalJson), after.map(canonicalJson));
  for (const [index, { added, removed, count }] of parts.entries()) {
    if (added && parts[index - 1]?.removed) continue;
    const next = parts[index + 1];
    const [gone, come] = [added ? 0 : count, removed ? (next?.added ? next.count : 0) : count];
    for (let offset = 0; (added || removed) && offset < Math.max(gone, come); offset++) {
      const [was, is] = [
        offset < gone ? before[at.before + offset] : undefined,
        offset < come ? after[at.after + offset] : undefined,
      ];
      found.push(...differences(was, is, [...path, (offset < come ? at.after : at.before) + offset]));
    }
    at.before += gone;
    at.after += come;
  }
  return found;
}

/** For a list whose order means nothing. Items that are left on both sides are compared if they are of one sort. */
function setDifferences(before: unknown[], after: unknown[], path: Difference['path']): Difference[] {
  const sortOf = (item: unknown): unknown => (isRecord(item) ? (item.name ?? Object.keys(item)[0]) : undefined);
  const unmatched = (side: unknown[], other: unknown[]): [number, unknown][] =>
    [...side.entries()].filter(([, item]) => !other.some((one) => isEqual(one, item)));
  const added = groupBy(unmatched(after, before), ([, item]) => sortOf(item));
  const changed = unmatched(before, after).flatMap(([index, item]) => {
    const [place = index, now] = added.get(sortOf(item))?.shift() ?? [];
    return differences(item, now, [...path, place]);
  });
  return [
    ...changed,
    ...[...added.values()].flat().flatMap(([index, item]) => differences(undefined, item, [...path, index])),
  ];
}

export function differences(before: unknown, after: unknown, path: Difference['path'] = []): Difference[] {
  if (isEqual(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    if (UNORDERED.test(path.join('.'))) return setDifferences(before, after, path);
    const isReordered = isEqual(before.map(canonicalJson).sort(), after.map(canonicalJson).sort());
    return isReordered ? [{ path, before, after }] : listDifferences(before, after, path);
  }
  if (!isRecord(before) || !isRecord(after)) return [{ path, before, after }];
  const keys = uniq([...Object.keys(before), ...Object.keys(after)]);
  return keys.flatMap((key) => differences(own(before, key), own(after, key), [...path, key]));
}

/** Leaves out what a case has although its suite does not write it. */
function withoutDefaults(key: string, value: unknown): unknown {
  return isEqual(value, own<unknown>({ weight: 1, baseline: {}, assert: [] }, key)) ? undefined : value;
}

/** Such as `changed from "gold" to "basic"`. Long values are shown from just before where they part. */
export function describeValues({ before, after }: Difference, mask: Mask): string {
  const [was = '', is = ''] = [before, after].map((value) => mask(JSON.stringify(value, withoutDefaults) ?? ''));
  let common = 0;
  while (common < was.length && was[common] === is[common]) common++;
  const start = Math.max(was.length, is.length) > LONGEST_VALUE ? Math.max(0, common - LEAD_IN) : 0;
  const show = (text: string): string => `${start > 0 ? '…' : ''}${clip(text.slice(start), LONGEST_VALUE)}`;
  if (before === undefined) return `added: ${show(is)}`;
  if (after === undefined) return `removed: ${show(was)}`;
  if (typeof before !== 'number' || typeof after !== 'number') return `changed from ${show(was)} to ${show(is)}`;
  return `${after > before ? 'raised' : 'lowered'} from ${before} to ${after}`;
}
