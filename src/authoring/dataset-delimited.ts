import { readGrid } from '../config/dataset/delimited.js';
import { findHeader, isBlank } from '../config/dataset/table.js';
import { lineEndingOf, lineStarts, type TextEdit } from './dataset-text.js';

function quoted(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

/** Each cell as it is written, given the record's text and what it was read as. */
function writtenCells(record: string, cells: string[], separator: string): string[] {
  let at = 0;
  return cells.map((cell) => {
    const written = record.startsWith(quoted(cell), at) ? quoted(cell) : cell;
    at += written.length;
    // A separator that ends in a space may also be written without it.
    at += record.startsWith(separator, at) ? separator.length : 1;
    return written;
  });
}

/** Rewrites the cells that change in CSV or TSV, and copies every other byte. */
export function editDelimited({ text, table, wanted, columns, rows, added }: TextEdit, usual: string): string {
  const { separator, grid } = readGrid(text, wanted, usual);
  const starts = lineStarts(text);
  const records = grid.map(({ line, cells }, index) => {
    const whole = text.slice(starts[line - 1], starts[(grid[index + 1]?.line ?? 0) - 1]);
    const ending = /(\r\n|[\r\n])$/.exec(whole.slice(-2))?.[0] ?? '';
    return { line, cells, body: whole.slice(0, whole.length - ending.length), ending };
  });
  const header = records[findHeader(grid, wanted).index] as (typeof records)[number];
  const positions = header.cells.flatMap((cell, position) => (isBlank(cell) ? [] : [position]));
  const width = (positions.at(-1) ?? 0) + 1;
  const dropped = new Set(positions.filter((_, old) => !columns.some(({ from }) => from === old)));
  const quotesAll = writtenCells(header.body, header.cells, separator).every(
    (cell) => cell === '' || cell.startsWith('"'),
  );
  const encode = (cell: string, wasQuoted = quotesAll): string =>
    wasQuoted || cell.includes(separator.charAt(0)) || /["\r\n]/.test(cell) ? quoted(cell) : cell;

  function rewrite(written: string[], before: string[], after: string[]): string {
    const fresh = after.filter((_, index) => columns[index]?.from === undefined);
    columns.forEach(({ from }, index) => {
      const [position, cell = ''] = [positions[from ?? -1], after[index]];
      if (position !== undefined && cell !== before[from ?? -1])
        written[position] = encode(cell, written[position]?.startsWith('"'));
    });
    const padded = Array.from(
      { length: Math.max(written.length, fresh.length > 0 ? width : 0) },
      (_, at) => written[at] ?? '',
    );
    return padded
      .toSpliced(width, 0, ...fresh.map((cell) => encode(cell)))
      .filter((_, position) => !dropped.has(position))
      .join(separator);
  }

  const edits = new Map(table.rows.map(({ line, cells }, index) => [line, { before: cells, after: rows[index] }]));
  edits.set(header.line, { before: table.columns, after: columns.map(({ name }) => name) });
  const keepsColumns = dropped.size === 0 && columns.length === positions.length;
  const lastLine = table.rows.at(-1)?.line ?? header.line;
  const ending = header.ending || lineEndingOf(text);
  const lines = records.flatMap((record): string[] => {
    const { before, after } = edits.get(record.line) ?? {};
    const isSame = !before || (keepsColumns && after?.every((cell, index) => cell === before[index]));
    const bodies = isSame
      ? [record.body]
      : after
        ? [rewrite(writtenCells(record.body, record.cells, separator), before, after)]
        : [];
    const fresh = record.line === lastLine ? added.map((cells) => rewrite([], [], cells)) : [];
    return [...bodies.map((body) => body + (record.ending || ending)), ...fresh.map((body) => body + ending)];
  });
  const edited = lines.join('');
  return records.at(-1)?.ending ? edited : edited.replace(/(\r\n|[\r\n])$/, '');
}
