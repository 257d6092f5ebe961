import { extname } from 'node:path';
import { own } from '../common/collections.js';
import { UsageError } from '../common/errors.js';
import { looseName } from '../common/template.js';
import { readTable } from '../config/dataset/formats.js';
import { isBlank, type Table } from '../config/dataset/table.js';
import { decodeText } from '../config/reader.js';
import type { DatasetEdit } from '../report/html-studio.js';
import { editDelimited } from './dataset-delimited.js';
import { editJson, editJsonLines } from './dataset-json.js';
import type { TextEdit } from './dataset-text.js';

const EDITORS: Record<string, (edit: TextEdit) => string> = {
  '.csv': (edit) => editDelimited(edit, ','),
  '.tsv': (edit) => editDelimited(edit, '\t'),
  '.json': editJson,
  '.jsonl': editJsonLines,
  '.ndjson': editJsonLines,
};

/** A dataset's file, and the table that it reads as when `wanted` are looked for. */
export interface DatasetFile {
  file: string;
  bytes: Buffer;
  wanted: string[];
  table: Table;
}

export function whyNotEditable(file: string): string | undefined {
  return own(EDITORS, extname(file).toLowerCase())
    ? undefined
    : 'Saving a workbook here would lose its formatting and formulas. Edit it in a spreadsheet program, or save it as CSV.';
}

function checkEdit(table: Table, { columns, changed, removed, added }: DatasetEdit): void {
  const names = columns.map(({ name }) => looseName(name));
  const clash = columns.find(
    ({ name }, index) => names[index] === '' || name !== name.trim() || names.indexOf(looseName(name)) < index,
  );
  if (clash) throw new UsageError(`"${clash.name}" cannot name a column. Give each column a name of its own.`);
  const fits =
    columns.every(({ from }) => from === undefined || from < table.columns.length) &&
    changed.every(({ row, column }) => row < table.rows.length && column < columns.length) &&
    removed.every((row) => row < table.rows.length) &&
    added.every((cells) => cells.length === columns.length);
  if (!fits) throw new UsageError('The edit names a row or a column that the dataset lacks. Reload it.');
}

function holds(table: Table, names: string[], rows: string[][]): boolean {
  const positions = names.map((name) => table.columns.findIndex((column) => looseName(column) === looseName(name)));
  return (
    table.rows.length === rows.length &&
    table.columns.every((_, position) => positions.includes(position)) &&
    table.rows.every(({ cells }, row) =>
      positions.every((position, index) => (cells[position] ?? '') === rows[row]?.[index]),
    )
  );
}

/** The file's new text, which has been read back and found to hold exactly the edited table. */
export async function editDataset({ file, bytes, wanted, table }: DatasetFile, edit: DatasetEdit): Promise<string> {
  const editor = own(EDITORS, extname(file).toLowerCase());
  if (!editor) throw new UsageError(whyNotEditable(file));
  checkEdit(table, edit);
  const { columns } = edit;
  const removed = new Set(edit.removed);
  const rows = table.rows.map(({ cells }, row) =>
    removed.has(row) ? undefined : columns.map(({ from }) => cells[from ?? -1] ?? ''),
  );
  for (const { row, column, value } of edit.changed) rows[row]?.splice(column, 1, value);
  const isFilled = (cells: string[] | undefined): cells is string[] => cells?.every(isBlank) === false;
  const added = edit.added.filter(isFilled);
  const intended = [...rows.filter(isFilled), ...added];
  if (intended.length === 0) throw new UsageError('A dataset needs at least one row. Keep one, or delete its suite.');

  const mark = bytes.toString('utf8', 0, 3) === '\uFEFF' ? '\uFEFF' : '';
  const text = mark + editor({ text: decodeText(bytes), table, wanted, columns, rows, added });
  const names = columns.map(({ name }) => name);
  if (!holds(await readTable(file, { bytes: Buffer.from(text), wanted }), names, intended))
    throw new UsageError(`${file} would not read back as edited, so it was left as it is. Make this change by hand.`);
  return text;
}
