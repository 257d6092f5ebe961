import { LIMITS } from '../../common/limits.js';
import { looseName } from '../../common/template.js';
import { formatCount } from '../../common/text.js';
import { FileFault } from '../reader.js';

export interface Row {
  /** The line on which the row begins; in a workbook, its number. */
  line: number;
  cells: string[];
}

/** Every row has one cell for each column. */
export interface Table {
  columns: string[];
  rows: Row[];
}

export interface TableRequest {
  bytes: Buffer;
  /** Columns that the suite names, by which the header is recognised. */
  wanted: string[];
  sheet?: string;
}

export const HEADER_SEARCH_ROWS = 50;

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

export function pastLimit(what: 'rows' | 'columns' | 'cells', line: number): FileFault {
  return new FileFault(line, `The file has more than the limit of ${formatCount(LIMITS[what])} ${what}. Split it.`);
}

/** Throws if the table exceeds a size limit. Call it before padding short rows, which takes memory. */
export function refuseTooLarge(rows: Row[], columns: number, line: number): void {
  const excess = rows[LIMITS.rows];
  if (excess) throw pastLimit('rows', excess.line);
  if (columns > LIMITS.columns) throw pastLimit('columns', line);
  if (rows.length * columns > LIMITS.cells) throw pastLimit('cells', line);
}

/** The row that names most of the wanted columns. Titles and notes may come before it. */
export function findHeader(grid: Row[], wanted: string[]): { index: number; score: number } {
  const names = new Set(wanted.map(looseName));
  const scores = grid.slice(0, HEADER_SEARCH_ROWS).map(({ cells }) => {
    const named = new Set(cells.map(looseName).filter((name) => names.has(name))).size;
    const filled = cells.filter((cell) => !isBlank(cell)).length;
    return 4 * named + Math.min(filled, 2);
  });
  const score = Math.max(0, ...scores);
  return { index: Math.max(0, scores.indexOf(score)), score };
}

export function tableFromGrid(grid: Row[], wanted: string[]): Table {
  const [header, ...below] = grid.slice(findHeader(grid, wanted).index);
  if (!header) throw new FileFault(1, 'The file is empty. Add a header and at least one row.');
  const named = header.cells.flatMap((cell, position) => (isBlank(cell) ? [] : [{ name: cell.trim(), position }]));
  const filled = below.filter(({ cells }) => !cells.every(isBlank));
  refuseTooLarge(filled, named.length, header.line);
  const looseNames = named.map(({ name }) => looseName(name));
  const repeated = named.find((_, index) => looseNames.indexOf(looseNames[index] ?? '') < index);
  if (repeated)
    throw new FileFault(
      header.line,
      `The header in row ${header.line} has the column "${repeated.name}" twice. Rename one.`,
    );

  const width = (named.at(-1)?.position ?? 0) + 1;
  const rows = filled.map(({ line, cells }): Row => {
    if (!cells.slice(width).every(isBlank)) {
      const advice = 'Put quotes around a cell that holds the separator, or name the extra column.';
      throw new FileFault(line, `Row ${line} has ${cells.length} cells, but the header has ${width}. ${advice}`);
    }
    const kept = named.map(({ position }) => cells[position] ?? '');
    if (named.length > 1 && kept.every((cell, index) => looseName(cell) === looseNames[index])) {
      throw new FileFault(line, `Row ${line} repeats the header. Remove it.`);
    }
    return { line, cells: kept };
  });
  return { columns: named.map(({ name }) => name), rows };
}
