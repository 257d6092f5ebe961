import { styleText } from 'node:util';
import { logSafe } from '../report/plain-text.js';
import type { Paint } from '../report/terminal.js';
import type { Verdict } from '../results/conclusions.js';

export const EXIT_CODES: Record<Verdict | 'usage', number> = { passed: 0, failed: 1, usage: 2, error: 3 };

export const paint: Paint = (tone, text) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(tone, text) : text;

/** For text that has been made safe already, and may be coloured. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Prints untrusted text, with escape sequences and CI commands made harmless. */
export function say(text: string): void {
  print(logSafe(text));
}

export function complain(text: string): void {
  process.stderr.write(`${logSafe(text)}\n`);
}

/** Columns padded to their widest cell. */
export function aligned(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(cell.length, widths[index] ?? 0);
  }
  return rows
    .map((row) =>
      row
        .map((cell, index) => cell.padEnd(widths[index] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
