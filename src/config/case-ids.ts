import { groupBy } from '../common/collections.js';
import { hashValue } from '../common/hash.js';
import { asText } from '../common/json.js';
import { looseName } from '../common/template.js';
import type { Case } from './project.js';

const SLUG_WORDS = 5;
const SLUG_LENGTH = 32;
const HASH_LENGTH = 8;

function tidy(text: string): string {
  return text.normalize().replace(/\s+/g, ' ').trim();
}

export function slugOf(text: string): string {
  const words = text
    .slice(0, 200)
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['case'];
  return [...words.slice(0, SLUG_WORDS).join('-')].slice(0, SLUG_LENGTH).join('').replace(/-$/, '');
}

/** An id made from the agent's input only, so that it survives moving the case or editing its expected answer. */
function contentId({ turns, params }: Case): string {
  const given = Object.entries(params)
    .map(([name, value]) => [looseName(name), tidy(asText(value))])
    .filter(([, value]) => value !== '');
  const hash = hashValue([turns.map(({ user }) => tidy(user)), Object.fromEntries(given)]);
  return `${slugOf(turns[0]?.user ?? '')}-${hash.slice(0, HASH_LENGTH)}`;
}

/** Gives an id to each case whose `id` is empty. */
export function assignIds(cases: Case[]): void {
  const checks = ({ turns }: Case): string =>
    hashValue(turns.map(({ expected, assertions }) => [expected, assertions]));
  const unnamed = cases.filter(({ id }) => id === '');
  for (const [id, alike] of groupBy(unnamed, contentId)) {
    const ordered =
      alike.length === 1
        ? alike
        : [...groupBy(alike, checks)].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, same]) => same);
    ordered.forEach((one, index) => {
      one.id = index === 0 ? id : `${id}-${index + 1}`;
    });
  }
}
