import readWorkbook from 'read-excel-file/node';
import { messageOf } from '../../common/errors.js';
import { looseName } from '../../common/template.js';
import { FileFault } from '../reader.js';
import { findHeader, type Row, type Table, type TableRequest, tableFromGrid } from './table.js';

// Excel shows 15 digits; what it stores beyond them is rounding noise.
const SHOWN_DIGITS = 15;

function numberText(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(SHOWN_DIGITS)));
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(T00:00:00)?\.000Z$/, '');
  return typeof cell === 'boolean' ? String(cell).toUpperCase() : String(cell ?? '');
}

export async function readXlsx({ bytes, wanted, sheet }: TableRequest): Promise<Table> {
  const sheets = await readWorkbook(bytes, { trim: false, parseNumber: numberText }).catch((error) => {
    throw new FileFault(
      1,
      `This is not a readable .xlsx workbook (${messageOf(error)}). Save it again from the spreadsheet program.`,
    );
  });
  const grids = sheets.map(({ sheet: name, data }) => {
    const grid = data.map((cells, index): Row => ({ line: index + 1, cells: cells.map(cellText) }));
    return { name, grid, score: findHeader(grid, wanted).score };
  });
  const best = Math.max(...grids.map(({ score }) => score));
  const [chosen, rival] = grids.filter(({ name, score }) =>
    sheet === undefined ? score === best : looseName(name) === looseName(sheet),
  );
  const names = grids.map(({ name }) => `"${name}"`).join(', ');
  if (!chosen) throw new FileFault(1, `The workbook has no sheet "${sheet}". Set "sheet" to one of ${names}.`);
  if (rival) throw new FileFault(1, `More than one sheet could be meant. Set "sheet" to one of ${names}.`);
  return tableFromGrid(chosen.grid, wanted);
}
