import type { MemberNode } from '@humanwhocodes/momoa';
import { cached, isRecord } from '../../common/collections.js';
import { parseJson } from '../../common/json.js';
import { LIMITS, mebibytes } from '../../common/limits.js';
import { looseName } from '../../common/template.js';
import { filledLines, type JsonRecord, parseJsonDocument, parseJsonLines } from '../json-records.js';
import { decodeText, FileFault } from '../reader.js';
import { isBlank, pastLimit, type Row, refuseTooLarge, type Table, type TableRequest } from './table.js';

function nameOf({ name }: MemberNode): string {
  return (name.type === 'String' ? name.value : name.name).trim();
}

function tableOf(records: Iterable<JsonRecord>): Table {
  const columns: string[] = [];
  const positions = new Map<string, number>();
  const rows: Row[] = [];
  for (const { line, node, sourceOf } of records) {
    if (node.type !== 'Object')
      throw new FileFault(line, `The row on line ${line} is not an object. Write each as { "column": "value" }.`);
    const cells: (string | undefined)[] = [];
    for (const member of node.members) {
      const position = cached(positions, looseName(nameOf(member)), () => columns.push(nameOf(member)) - 1);
      if (cells[position] !== undefined)
        throw new FileFault(line, `The row on line ${line} has "${nameOf(member)}" twice. Rename one.`);
      const { value } = member;
      // Numbers and nested values arrive as they were written.
      cells[position] = value.type === 'String' ? value.value : value.type === 'Null' ? '' : sourceOf(value);
    }
    const filled = Array.from(cells, (cell = '') => cell);
    if (!filled.every(isBlank)) rows.push({ line, cells: filled });
    refuseTooLarge(rows, columns.length, line);
  }
  return {
    columns,
    rows: rows.map(({ line, cells }) => ({ line, cells: columns.map((_, position) => cells[position] ?? '') })),
  };
}

export function readJsonLines({ bytes }: TableRequest): Table {
  const text = decodeText(bytes);
  // Rows are counted first, because counting takes far less time and memory than parsing.
  let rows = 0;
  for (const [, line] of filledLines(text)) if (++rows > LIMITS.rows) throw pastLimit('rows', line);
  return tableOf(parseJsonLines(text));
}

/** A list of rows, alone or as the only list in an object. */
export function readJson({ bytes }: TableRequest): Table {
  if (bytes.length > LIMITS.jsonDatasetBytes) {
    throw new FileFault(
      1,
      `The file is larger than the limit of ${mebibytes(LIMITS.jsonDatasetBytes)} for a JSON list. Save it as JSON Lines.`,
    );
  }
  const text = decodeText(bytes);
  // Parsing with line numbers takes far more memory, so the row limit is checked with a plain parse first.
  const plain = parseJson(text);
  const parts = isRecord(plain) ? Object.values(plain) : [plain];
  if (parts.some((part) => Array.isArray(part) && part.length > LIMITS.rows)) throw pastLimit('rows', 1);
  const { node, sourceOf } = parseJsonDocument(text);
  const values = node.type === 'Object' ? node.members.map(({ value }) => value) : [node];
  const [list, another] = values.filter((value) => value.type === 'Array');
  if (!list || another) throw new FileFault(1, 'A JSON dataset is one list of objects: [{ "column": "value" }, …].');
  return tableOf(list.elements.map(({ value }) => ({ line: value.loc.start.line, node: value, sourceOf })));
}
