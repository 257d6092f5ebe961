import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { messageOf } from '../../common/errors.js';
import { LIMITS, mebibytes } from '../../common/limits.js';
import { looseName } from '../../common/template.js';
import { FileFault } from '../reader.js';
import { findHeader, pastLimit, type Row, type Table, type TableRequest, tableFromGrid } from './table.js';

// Excel shows 15 digits; what it stores beyond them is rounding noise.
const SHOWN_DIGITS = 15;

function numberText(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(SHOWN_DIGITS)));
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(T00:00:00)?\.000Z$/, '');
  return typeof cell === 'boolean' ? String(cell).toUpperCase() : String(cell ?? '');
}

/** Rejects a sheet with too many cells, since the library allocates every cell up to the farthest filled one. */
function refuseVastSheet(xml: Uint8Array): void {
  let [rows, columns] = [0, 0];
  const filledCells = new TextDecoder().decode(xml).matchAll(/<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>/]*>(?!<\/)/g);
  for (const [, letters = '', row] of filledCells) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((number, letter) => 26 * number + Number.parseInt(letter, 36) - 9, 0),
    );
    if (rows * columns > LIMITS.cells) throw pastLimit('cells', Number(row));
  }
}

async function sheetsIn(bytes: Buffer): ReturnType<typeof readWorkbook<string>> {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, size: packedSize, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += Math.max(packedSize, originalSize);
      if (size <= LIMITS.dataBytes) return true;
      throw new FileFault(
        1,
        `Unpacked, the workbook is larger than the limit of ${mebibytes(LIMITS.dataBytes)}. Split it.`,
      );
    },
  });
  for (const xml of Object.values(parts)) refuseVastSheet(xml);
  // The checked parts are zipped again, because the library would unpack a part beyond its declared size.
  return readWorkbook(Buffer.from(zipSync(parts, { level: 0 })), { trim: false, parseNumber: numberText });
}

export async function readXlsx({ bytes, wanted, sheet }: TableRequest): Promise<Table> {
  const sheets = await sheetsIn(bytes).catch((error) => {
    if (error instanceof FileFault) throw error;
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
