import type { ArrayNode, MemberNode, Node, ObjectNode } from '@humanwhocodes/momoa';
import { parseJson } from '../common/json.js';
import { looseName } from '../common/template.js';
import { isBlank } from '../config/dataset/table.js';
import { parseJsonDocument, parseJsonLines } from '../config/json-records.js';
import { lineEndingOf, lineStarts, type TextEdit } from './dataset-text.js';

type Span = [start: number, end: number];

/** A row, with the text that its offsets refer to. */
interface Written {
  node: ObjectNode;
  source: string;
  span: Span;
}

function spanOf({ loc }: Node, shift = 0): Span {
  return [shift + loc.start.offset, shift + loc.end.offset];
}

/**
 * Replaces the items of a list, and keeps what stands before, between and after them. An absent item is removed,
 * and those beyond `spans` are added.
 */
function respliced(text: string, spans: Span[], items: (string | undefined)[], newGap: string): string {
  const gapAfter = (index: number): string => {
    const [own, next] = [spans[index], spans[index + 1]];
    return own && next ? text.slice(own[1], next[0]) : newGap;
  };
  const kept = items.flatMap((item, index) => (item === undefined ? [] : [item, gapAfter(index)]));
  return text.slice(0, spans[0]?.[0]) + kept.slice(0, -1).join('') + text.slice(spans.at(-1)?.[1]);
}

/** The separator to put before a new item, copied from the one before the last item. */
function usualGap(text: string, spans: Span[]): string {
  const [before, last] = [spans.at(-2), spans.at(-1)];
  return before ? text.slice(before[1], last?.[0]) : `,${/\s*$/.exec(text.slice(0, last?.[0]))?.[0] || ' '}`;
}

/** Encodes an edited cell as JSON. A value that was not a string stays unquoted if the new text is valid JSON. */
function encode(cell: string, { value }: MemberNode): string {
  if (value.type === 'String' || value.type === 'Null') return JSON.stringify(cell);
  if (cell === '') return 'null';
  const parsed = parseJson(cell);
  // A line break would split a row of JSON Lines, and white space at the ends would be lost.
  const staysText = parsed == null || typeof parsed === 'string' || /^\s|\s$|[\r\n]/.test(cell);
  return staysText ? JSON.stringify(cell) : cell;
}

function rewrite({ node, source }: Written, { table, columns }: TextEdit, before: string[], after: string[]): string {
  const shift = -node.loc.start.offset;
  const text = source.slice(...spanOf(node));
  const present = new Set<number>();
  let colon = ': ';
  const members = node.members.map((member) => {
    const [key, value] = [spanOf(member.name, shift), spanOf(member.value, shift)];
    const name = looseName(member.name.type === 'String' ? member.name.value : member.name.name);
    const from = table.columns.findIndex((column) => looseName(column) === name);
    const index = columns.findIndex((column) => column.from === from);
    const [column, cell = ''] = [columns[index], after[index]];
    colon = text.slice(key[1], value[0]);
    present.add(index);
    if (!column) return undefined;
    const writtenKey = column.name === table.columns[from] ? text.slice(...key) : JSON.stringify(column.name);
    return writtenKey + colon + (cell === before[from] ? text.slice(...value) : encode(cell, member));
  });
  const fresh = columns.flatMap(({ name, from }, index) =>
    present.has(index) || (from !== undefined && !after[index])
      ? []
      : [JSON.stringify(name) + colon + JSON.stringify(after[index])],
  );
  const spans = node.members.map((member) => spanOf(member, shift));
  return respliced(text, spans, [...members, ...fresh], usualGap(text, spans));
}

function isRow({ node }: Written): boolean {
  return node.members.some(({ value }) => value.type !== 'Null' && !(value.type === 'String' && isBlank(value.value)));
}

function editRecords(edit: TextEdit, records: Written[], newGap: string): string {
  const { text, table, rows, added } = edit;
  const positions = new Map(records.filter(isRow).map((record, index) => [record, index]));
  const items = records.map((record) => {
    const index = positions.get(record);
    if (index === undefined) return text.slice(...record.span);
    const after = rows[index];
    return after && rewrite(record, edit, table.rows[index]?.cells ?? [], after);
  });
  // A new row is laid out like the last one.
  const model = records.findLast(isRow) as Written;
  const fresh = added.map((cells) => rewrite(model, edit, [], cells));
  return respliced(
    text,
    records.map(({ span }) => span),
    [...items, ...fresh],
    newGap,
  );
}

export function editJsonLines(edit: TextEdit): string {
  const starts = lineStarts(edit.text);
  const records = Array.from(parseJsonLines(edit.text), ({ line, node }): Written => {
    const source = edit.text.slice(starts[line - 1], starts[line]);
    return { node: node as ObjectNode, source, span: spanOf(node, starts[line - 1]) };
  });
  return editRecords(edit, records, lineEndingOf(edit.text));
}

export function editJson(edit: TextEdit): string {
  const { node } = parseJsonDocument(edit.text);
  const list = node.type === 'Object' ? node.members.find(({ value }) => value.type === 'Array')?.value : node;
  const records = (list as ArrayNode).elements.map(
    ({ value }): Written => ({ node: value as ObjectNode, source: edit.text, span: spanOf(value) }),
  );
  return editRecords(
    edit,
    records,
    usualGap(
      edit.text,
      records.map(({ span }) => span),
    ),
  );
}
