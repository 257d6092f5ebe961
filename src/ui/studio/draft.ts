import { looseName } from '../../common/template.js';
import type { DatasetEdit, DatasetView } from '../../report/html-studio.js';

export interface DraftRow {
  key: string;
  /** Its position in the file; absent for a new row. */
  from?: number;
  cells: string[];
}

/** A dataset with the changes that have not been saved yet. */
export interface Draft {
  saved: DatasetView;
  columns: DatasetEdit['columns'];
  rows: DraftRow[];
}

let rowsAdded = 0;

export function draftOf(saved: DatasetView): Draft {
  return {
    saved,
    columns: saved.columns.map((name, from) => ({ name, from })),
    rows: saved.rows.map((cells, from) => ({ key: String(from), from, cells })),
  };
}

export function withCell(draft: Draft, key: string, column: number, value: string): Draft {
  return {
    ...draft,
    rows: draft.rows.map((row) => (row.key === key ? { ...row, cells: row.cells.with(column, value) } : row)),
  };
}

export function withRows(draft: Draft, rows: string[][]): Draft {
  return { ...draft, rows: draft.rows.concat(rows.map((cells) => ({ key: `new ${rowsAdded++}`, cells }))) };
}

export function withoutRow(draft: Draft, key: string): Draft {
  return { ...draft, rows: draft.rows.filter((row) => row.key !== key) };
}

export function withColumn(draft: Draft, name: string): Draft {
  const rows = draft.rows.map((row) => ({ ...row, cells: [...row.cells, ''] }));
  return { ...draft, columns: [...draft.columns, { name }], rows };
}

export function withColumnNamed(draft: Draft, column: number, name: string): Draft {
  return { ...draft, columns: draft.columns.with(column, { ...draft.columns[column], name }) };
}

export function withoutColumn(draft: Draft, column: number): Draft {
  const rows = draft.rows.map((row) => ({ ...row, cells: row.cells.toSpliced(column, 1) }));
  return { ...draft, columns: draft.columns.toSpliced(column, 1), rows };
}

export function columnNamed({ columns }: Draft, name: string): number {
  return columns.findIndex((column) => looseName(column.name) === looseName(name));
}

/** Adds another table's rows, matching columns by name and adding those that are new. */
export function withTable(draft: Draft, table: Pick<DatasetView, 'columns' | 'rows'>): Draft {
  const widened = table.columns.filter((name) => columnNamed(draft, name) < 0).reduce(withColumn, draft);
  const sources = widened.columns.map(({ name }) =>
    table.columns.findIndex((one) => looseName(one) === looseName(name)),
  );
  return withRows(
    widened,
    table.rows.map((cells) => sources.map((source) => cells[source] ?? '')),
  );
}

export function savedCell({ saved, columns }: Draft, { from }: DraftRow, column: number): string {
  return saved.rows[from ?? -1]?.[columns[column]?.from ?? -1] ?? '';
}

export function editOf(draft: Draft): DatasetEdit {
  const kept = new Set(draft.rows.map(({ from }) => from));
  return {
    columns: draft.columns,
    changed: draft.rows.flatMap((row) =>
      row.cells.flatMap((value, column) =>
        row.from === undefined || value === savedCell(draft, row, column) ? [] : [{ row: row.from, column, value }],
      ),
    ),
    removed: [...draft.saved.rows.keys()].filter((row) => !kept.has(row)),
    added: draft.rows.flatMap(({ from, cells }) => (from === undefined ? [cells] : [])),
  };
}
