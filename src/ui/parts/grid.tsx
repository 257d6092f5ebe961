import { sum } from 'es-toolkit';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { clip } from '../../common/text.js';
import { useRowWindow } from '../hooks.js';
import { adjustRoute } from '../route.js';
import { Empty } from './basics.js';
import { Icon } from './icons.js';

const ROW_HEIGHT = 52;
const CELL_LENGTH = 400;
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Column<Row> {
  key: string;
  label: string;
  width: number;
  /** What it is sorted by, and what is shown unless there is a `render`. */
  value(row: Row): string | number | undefined;
  render?(row: Row): ComponentChildren;
  /** Stands beside the heading. */
  control?: ComponentChildren;
  /** Holds a result, not an input. */
  isOutput?: boolean;
}

interface GridProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf(row: Row): string;
  sort?: string;
  onOpen?(row: Row): void;
  /** The key of a row to scroll to. */
  reveal?: string;
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** Rows without a value come last in either direction. */
function sorted<Row>(rows: Row[], column: Column<Row>, sign: number): Row[] {
  return rows
    .map((row) => ({ row, value: column.value(row) ?? '' }))
    .sort(({ value: a }, { value: b }) => {
      if (a === '' || b === '') return Number(a === '') - Number(b === '');
      return sign * (Number(a) - Number(b) || collator.compare(String(a), String(b)));
    })
    .map(({ row }) => row);
}

/** The arrow keys go to the nearest cell that holds a control. */
function moveFocus(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const [down, across] = MOVES[event.key] ?? [];
  const cell = target.closest('td');
  if (down === undefined || across === undefined || !cell || target.matches('textarea')) return;
  const { rows } = cell.closest('table') as HTMLTableElement;
  const row = rows[(cell.parentElement as HTMLTableRowElement).rowIndex + down];
  for (let index = cell.cellIndex + across; row?.cells[index]; index += across) {
    const control = row.cells[index]?.querySelector<HTMLElement>('a, button');
    control?.focus();
    if (control || across === 0) break;
  }
  event.preventDefault();
}

export function CellText({ text }: { text: string }): JSX.Element {
  const clipped = clip(text, CELL_LENGTH);
  return (
    <span class="cell-text" title={clipped}>
      {clipped}
    </span>
  );
}

/** A sortable table that draws only the rows in sight. */
export function Grid<Row>({ label, columns, rows, keyOf, sort = '', onOpen, reveal }: GridProps<Row>): JSX.Element {
  const isDescending = sort.startsWith('-');
  const sortedBy = columns.find(({ key }) => key === sort.replace(/^-/, ''));
  const ordered = useMemo(() => (sortedBy ? sorted(rows, sortedBy, isDescending ? -1 : 1) : rows), [rows, sort]);
  const { scroller, from, to, above, below } = useRowWindow(ordered.length, ROW_HEIGHT);
  useEffect(() => {
    const index = reveal === undefined ? -1 : ordered.findIndex((row) => keyOf(row) === reveal);
    if (index >= 0) scroller.current?.scrollTo({ top: index * ROW_HEIGHT });
  }, [reveal]);
  const nextSort = (column: Column<Row>): string | undefined =>
    column !== sortedBy ? column.key : isDescending ? undefined : `-${column.key}`;

  return (
    <div class="card grid" ref={scroller}>
      <table
        aria-label={label}
        aria-rowcount={rows.length + 1}
        style={{ minWidth: `${sum(columns.map(({ width }) => width))}px` }}
        onKeyDown={moveFocus}
      >
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.key}
                class={column.isOutput ? 'output' : undefined}
                style={{ width: `${column.width}px` }}
                aria-sort={column === sortedBy ? (isDescending ? 'descending' : 'ascending') : undefined}
              >
                <div>
                  <button type="button" title={column.label} onClick={() => adjustRoute({ sort: nextSort(column) })}>
                    <span class="clipped">{column.label}</span>
                    {column === sortedBy && <Icon name={isDescending ? 'down' : 'up'} />}
                  </button>
                  {column.control}
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr key="above" class="spacer" style={{ height: above }} />
          {ordered.slice(from, to).map((row, offset) => (
            <tr
              key={`row ${keyOf(row)}`}
              class={onOpen && 'opens'}
              aria-rowindex={from + offset + 2}
              onClick={(event) =>
                !(event.target as Element).closest('a') && getSelection()?.isCollapsed && onOpen?.(row)
              }
            >
              {columns.map(({ key, render, value, isOutput }) => (
                <td key={key} class={isOutput ? 'output' : undefined}>
                  {render ? render(row) : <CellText text={String(value(row) ?? '')} />}
                </td>
              ))}
            </tr>
          ))}
          <tr key="below" class="spacer" style={{ height: below }} />
        </tbody>
      </table>
      {rows.length === 0 && <Empty>Nothing matches.</Empty>}
    </div>
  );
}
