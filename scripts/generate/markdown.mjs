import { markdownTable } from 'markdown-table';

export const code = (text) => `\`${text}\``;

/** Outside code, a word in angle brackets would be taken for a tag. */
export function prose(text) {
  return text.replace(/`[^`]*`|</g, (found) => (found === '<' ? '&lt;' : found));
}

export function table(header, rows) {
  const cell = (text = '') =>
    prose(text)
      .replaceAll('|', '\\|')
      .replace(/\s*\n\s*/g, ' ');
  return markdownTable([header, ...rows.map((row) => row.map(cell))]);
}
