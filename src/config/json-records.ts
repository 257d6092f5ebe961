import { evaluate, parse, type ValueNode } from '@humanwhocodes/momoa';
import { once } from 'es-toolkit';
import { messageOf } from '../common/errors.js';
import { parseJson } from '../common/json.js';
import { FileFault } from './reader.js';

/** A JSON value that knows its line and its text as written. */
export interface JsonRecord {
  line: number;
  node: ValueNode;
  /** The text of `node`, or of a node within it. */
  sourceOf(node: ValueNode): string;
}

function parseAt(text: string, firstLine: number): JsonRecord {
  try {
    const { body } = parse(text, { allowTrailingCommas: true });
    const sourceOf = ({ loc }: ValueNode): string => text.slice(loc.start.offset, loc.end.offset);
    return { line: firstLine, node: body, sourceOf };
  } catch (error) {
    const line = firstLine - 1 + ((error as { line?: number }).line ?? 1);
    throw new FileFault(
      line,
      `Line ${line} is not valid JSON: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')} Correct it.`,
    );
  }
}

export function parseJsonDocument(text: string): JsonRecord {
  return parseAt(text, 1);
}

/** Yields the non-blank lines one at a time, so that a huge file is never split into one array. */
export function* filledLines(text: string): Generator<[line: string, number: number]> {
  let number = 0;
  for (const [, line = ''] of text.matchAll(/([^\r\n]*)(?:\r\n|[\r\n]|$)/g)) {
    number++;
    if (line.trim() !== '') yield [line, number];
  }
}

export function* parseJsonLines(text: string): Generator<JsonRecord> {
  for (const [line, number] of filledLines(text)) yield parseAt(line, number);
}

/** A plain value. Lines are worked out only when a fault is to be named, which is many times faster. */
export interface JsonValue {
  value: unknown;
  /** The line of the part at `path`, or of the nearest thing above it that exists. */
  lineOf(path: PropertyKey[]): number;
}

function nodeAt(node: ValueNode, [key, ...rest]: PropertyKey[]): ValueNode {
  let inner: ValueNode | undefined;
  if (node.type === 'Array') inner = node.elements[Number(key)]?.value;
  if (node.type === 'Object')
    inner = node.members.find(({ name }) => name.type === 'String' && name.value === key)?.value;
  return inner ? nodeAt(inner, rest) : node;
}

export function readJsonValue(text: string, firstLine = 1): JsonValue {
  const record = once(() => parseAt(text, firstLine));
  return {
    value: parseJson(text) ?? evaluate(record().node),
    lineOf: (path) => firstLine - 1 + nodeAt(record().node, path).loc.start.line,
  };
}

/** The lines of JSON Lines, as one list. */
export function readJsonValues(text: string): JsonValue {
  const lines = [...filledLines(text)];
  return {
    value: lines.map(([line, number]) => readJsonValue(line, number).value),
    lineOf: ([index]) => lines[Number(index)]?.[1] ?? 1,
  };
}
