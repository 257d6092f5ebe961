import { CsvError, parse } from 'csv-parse/sync';
import { sum } from 'es-toolkit';
import { LIMITS } from '../../common/limits.js';
import { formatCount } from '../../common/text.js';
import { decodeText, FileFault } from '../reader.js';
import {
  findHeader,
  HEADER_SEARCH_ROWS,
  isBlank,
  pastLimit,
  type Row,
  type Table,
  type TableRequest,
  tableFromGrid,
} from './table.js';

const SEPARATORS = [',', ';', '\t', '|'];
const SAMPLE_LENGTH = 65_536;
// Room for empty rows, which do not count towards the limit.
const MOST_RECORDS = 10 * LIMITS.rows;

function parseGrid(text: string, delimiter: string, most: number, skipFaults: boolean): Row[] {
  const grid: Row[] = [];
  let line = 1;
  let filledRows = 0;
  const keep = (cells: string[]): null => {
    if (!cells.every(isBlank) && ++filledRows > LIMITS.rows + HEADER_SEARCH_ROWS) throw pastLimit('rows', line);
    grid.push({ line, cells });
    line += 1 + sum(cells.map((cell) => cell.match(/\r\n|[\r\n]/g)?.length ?? 0));
    return null;
  };
  try {
    parse(text, {
      delimiter: [delimiter, delimiter.charAt(0)],
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      to: most,
      on_record: keep,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (!skipFaults)
      throw new FileFault(
        line,
        `Row ${line} opens a quote that is never closed. Close it; a quote inside a cell is written twice.`,
      );
  }
  return grid;
}

/**
 * The separator is the one under which the header names the suite's columns. Where the header and the row below
 * it have a space after each, as when typed by hand, the space is part of it.
 */
function findSeparator(text: string, wanted: string[], usual: string): string {
  const tried = [usual, ...SEPARATORS].map((separator) => {
    const grid = parseGrid(text, separator, HEADER_SEARCH_ROWS, true);
    return { separator, grid, ...findHeader(grid, wanted) };
  });
  const { separator, grid, index } = tried.reduce((best, other) => (other.score > best.score ? other : best));
  // Quotes after a space are not recognised yet, so only the first row's second cell is known to be split correctly.
  const [header, first] = grid.slice(index);
  const laterCells = [...(header?.cells.slice(1) ?? []), ...(first?.cells.slice(1, 2) ?? [])];
  return laterCells.length > 0 && laterCells.every((cell) => cell.startsWith(' ')) ? `${separator} ` : separator;
}

/** Every record of the text, titles and empty rows included. */
export function readGrid(text: string, wanted: string[], usual: string): { separator: string; grid: Row[] } {
  const separator = findSeparator(text.slice(0, SAMPLE_LENGTH), wanted, usual);
  const grid = parseGrid(text, separator, MOST_RECORDS, false);
  const last = grid[MOST_RECORDS - 1];
  if (last)
    throw new FileFault(
      last.line,
      `The file has far more than the limit of ${formatCount(LIMITS.rows)} rows. Split it.`,
    );
  return { separator, grid };
}

export function readDelimited({ bytes, wanted }: TableRequest, usual: string): Table {
  return tableFromGrid(readGrid(decodeText(bytes), wanted, usual).grid, wanted);
}
