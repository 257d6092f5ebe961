import { parse, type ValueNode } from '@humanwhocodes/momoa';
import { messageOf } from '../common/errors.js';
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

export function* parseJsonLines(text: string): Generator<JsonRecord> {
  for (const [index, line] of text.split(/\r\n|[\r\n]/).entries())
    if (line.trim() !== '') yield parseAt(line, index + 1);
}
