import { type ChangeObject, diffWordsWithSpace } from 'diff';
import { sum } from 'es-toolkit';
import type { JSX } from 'preact';

const LONGEST = 20_000;
const MOST_EDITS = 1_000;
const LEAST_SHARED = 0.2;

export type Changes = ChangeObject<string>[];

function letters(text: string): number {
  return text.replace(/\s/g, '').length;
}

/** Undefined when the two have so little in common that marking the differences would only hinder reading. */
export function wordChanges(base: string, head: string): Changes | undefined {
  if (base.length + head.length > LONGEST) return undefined;
  const changes = diffWordsWithSpace(base, head, { maxEditLength: MOST_EDITS });
  const shared = sum(changes?.map(({ added, removed, value }) => (added || removed ? 0 : letters(value))) ?? []);
  return shared >= LEAST_SHARED * Math.min(letters(base), letters(head)) ? changes : undefined;
}

/** One side of a diff. Changed words with only spaces between them are marked as one. */
export function MarkedText({ changes, side }: { changes: Changes; side: 'head' | 'base' }): JSX.Element {
  const own = changes.filter(({ added, removed }) => !(side === 'head' ? removed : added));
  const isChange = (change?: Changes[number]): boolean => Boolean(change?.added || change?.removed);
  const Marked = side === 'head' ? 'ins' : 'del';
  return (
    <div class="text">
      {own.map((change, index) =>
        isChange(change) || (change.value === ' ' && isChange(own[index - 1]) && isChange(own[index + 1])) ? (
          <Marked key={index}>{change.value}</Marked>
        ) : (
          change.value
        ),
      )}
    </div>
  );
}
