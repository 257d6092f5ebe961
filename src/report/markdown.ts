import { markdownTable } from 'markdown-table';
import { clip } from '../common/text.js';
import { escapeMarkup, printable } from './plain-text.js';

/** Text from users, agents and judges goes into code spans: only there does GitHub leave mentions and links alone. */

const LONGEST_NAME = 200;
const MOST_LINES = 24;

/** A code span on one line, whatever the text holds. */
export function code(text: string, length = LONGEST_NAME): string {
  const line = clip(
    printable(text.slice(0, 2 * length))
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
  if (line === '') return '*(empty)*';
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** A code span for each line. Unlike a fenced block, these wrap. */
export function codeLines(text: string, length: number): string {
  const lines = printable(clip(text, length))
    .split('\n')
    .filter((line) => line.trim() !== '');
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), '…'] : lines;
  return shown.map((line) => code(line, length)).join('<br>') || code('');
}

/** Returns short text of only letters and spaces as it is, and anything else as a code span. */
export function word(text: string): string {
  return /^\p{L}[\p{L} ]{0,40}$/u.test(text) ? text : code(text);
}

/** For `<summary>`, where Markdown is not read. */
export function htmlCode(text: string): string {
  return `<code>${escapeMarkup(clip(printable(text).replace(/\s+/g, ' '), LONGEST_NAME))}</code>`;
}

export function fenced(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${printable(text)}\n${fence}`;
}

/** The label alone unless the address is a plain web address. */
export function link(label: string, url: string | undefined): string {
  return url && /^https?:\/\/[\w./:#?=&%~-]+$/.test(url) ? `[${label}](${url})` : label;
}

export function table(rows: string[][]): string {
  return markdownTable(
    rows.map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|'))),
    { alignDelimiters: false },
  );
}

/** `summary` is HTML. */
export function fold(summary: string, body: string, open = false): string {
  return `<details${open ? ' open' : ''}><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

export function alert(kind: 'NOTE' | 'WARNING' | 'CAUTION', body: string): string {
  return `[!${kind}]\n${body}`.replace(/^/gm, '> ');
}

export function blocks(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Wraps dollar signs, because GitHub renders the text between two of them as a formula. */
export function money(text: string): string {
  return text.replaceAll('$', '<span>$</span>');
}
