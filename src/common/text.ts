import { closest } from 'fastest-levenshtein';

/** `toLocaleString` takes several milliseconds to start. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Replaces the secrets in a text. */
export type Mask = (text: string) => string;

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

export function clip(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${text
        .slice(0, length - 1)
        .toWellFormed()
        .replace(/\uFFFD$/, '')}…`;
}

/** Names the first few items, and counts the rest. */
export function listSome(items: string[], most = 3): string {
  const rest = items.length > most ? ` and ${formatCount(items.length - most)} more` : '';
  return `${items.slice(0, most).join(', ')}${rest}`;
}

export function didYouMean(word: string, candidates: readonly string[]): string {
  return candidates.length > 0 ? `Did you mean "${closest(word, candidates)}"?` : '';
}

export function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
