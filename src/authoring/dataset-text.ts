import type { Table } from '../config/dataset/table.js';
import type { DatasetEdit } from '../report/html-studio.js';

/** What a format's editor is given: a file, and the table that it is to hold. */
export interface TextEdit {
  /** Without a byte-order mark. */
  text: string;
  /** What `text` reads as, given the `wanted` columns. */
  table: Table;
  wanted: string[];
  columns: DatasetEdit['columns'];
  /** The new cells of each of the table's rows; absent for one that is removed. */
  rows: (string[] | undefined)[];
  added: string[][];
}

export function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n|[\r\n]/g), ({ index, 0: ending }) => index + ending.length)];
}

export function lineEndingOf(text: string): string {
  return /\r\n|[\r\n]/.exec(text)?.[0] ?? '\n';
}
