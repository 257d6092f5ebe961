import { readFile, stat } from 'node:fs/promises';
import * as z from 'zod';
import { isRecord } from '../../common/collections.js';
import { messageOf, type Problem } from '../../common/errors.js';
import { parseJson } from '../../common/json.js';
import { LIMITS, mebibytes } from '../../common/limits.js';
import { type JsonValue, readJsonValue, readJsonValues } from '../../config/json-records.js';
import { decodeText, FileFault } from '../../config/reader.js';
import type { Imported, ImportFormat } from './format.js';
import { FORMATS } from './formats.js';

// Leaves room for the levels of the suite around a tool check.
const DEEPEST = LIMITS.yamlDepth - 12;
const FORMS = 'Write each as { "messages": [...] }, as a list of messages, or as an Agent Development Kit test.';
const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

export interface Found {
  /** Text is the reason why the record is no case. */
  conversation: Imported | string;
  /** Its file and line. */
  place(): string;
}

export interface FileContents {
  found: Found[];
  problems: Problem[];
}

function isDeeperThan(levels: number, value: unknown): boolean {
  return (
    value instanceof Object && (levels === 0 || Object.values(value).some((part) => isDeeperThan(levels - 1, part)))
  );
}

/** Never quotes the value, which may be personal. */
function describeIssue(issue: z.core.$ZodIssue): string {
  const key = issue.path.findLast((part) => typeof part === 'string');
  const subject = typeof issue.path.at(-1) === 'string' ? `"${key}"` : `An item${key ? ` of "${key}"` : ''}`;
  let fault = issue.message;
  if (issue.code === 'invalid_type' && fault.startsWith('Invalid')) {
    const wanted = key === 'content' ? 'text or a list of parts' : (TYPE_WORDS[issue.expected] ?? issue.expected);
    fault = fault.endsWith('undefined') ? 'is missing' : `must be ${wanted}`;
  }
  if (issue.code === 'invalid_value') fault = `must be one of ${issue.values.join(', ')}`;
  if (issue.code === 'too_small') fault = 'is empty';
  return `${issue.code === 'invalid_union' ? 'This item' : subject} ${fault}. Correct it, or remove the record.`;
}

function limitBreached(conversation: Imported): string | undefined {
  if (conversation.turns.length > LIMITS.turns)
    return `This conversation has more than the limit of ${LIMITS.turns} turns. Split it.`;
  return isDeeperThan(DEEPEST, conversation)
    ? `This record is nested deeper than ${DEEPEST} levels. Flatten it.`
    : undefined;
}

function contentsOf(file: string, { value, lineOf }: JsonValue): FileContents {
  const contents: FileContents = { found: [], problems: [] };
  const report = (path: PropertyKey[], message: string): void =>
    void contents.problems.push({ file, line: lineOf(path), message });

  function visit(record: unknown, path: PropertyKey[]): void {
    const format = FORMATS.find((one) => one.recognises(record));
    if (format) read(format, record, path);
    else visitParts(record, path);
  }

  function read(format: ImportFormat, record: unknown, path: PropertyKey[]): void {
    try {
      const conversation = format.read(record);
      const breach = typeof conversation !== 'string' && limitBreached(conversation);
      if (breach) report(path, breach);
      else contents.found.push({ conversation, place: () => `${file}:${lineOf(path)}` });
    } catch (error) {
      if (!(error instanceof z.ZodError)) throw error;
      for (const issue of error.issues.slice(0, 1)) report([...path, ...issue.path], describeIssue(issue));
    }
  }

  /** Records come in a list, which may be the only one in an object, as `eval_cases` is. */
  function visitParts(holder: unknown, path: PropertyKey[]): void {
    const lists = isRecord(holder) ? Object.entries(holder).filter(([, part]) => Array.isArray(part)) : [];
    const parts = Array.isArray(holder) ? [...holder.entries()] : lists.length === 1 ? lists : undefined;
    if (!parts || path.length > DEEPEST) report(path, `This is not a conversation. ${FORMS}`);
    else for (const [key, part] of parts) visit(part, [...path, key]);
  }

  visit(value, []);
  if (contents.found.length + contents.problems.length === 0) report([], `The file holds no conversation. ${FORMS}`);
  return contents;
}

async function readJson(file: string): Promise<JsonValue> {
  const unreadable = (error: unknown): never => {
    throw new FileFault(
      1,
      `The file cannot be read (${messageOf(error).split(',')[0]}). Name a JSON or JSON Lines file.`,
    );
  };
  if ((await stat(file).catch(unreadable)).size > LIMITS.dataBytes)
    throw new FileFault(1, `The file is larger than the limit of ${mebibytes(LIMITS.dataBytes)}. Split it.`);
  const text = decodeText(await readFile(file).catch(unreadable));
  const [first, second] = text.trim().split(/[\r\n]\s*/, 2);
  // When the first line is the bad record, only the name tells.
  const isLines =
    second && (parseJson(first ?? '') ?? (/^[[{].{8}/.test(first ?? '') && /\.(jsonl|ndjson)$/i.test(file)));
  return isLines || !first ? readJsonValues(text) : readJsonValue(text);
}

export async function readConversations(file: string): Promise<FileContents> {
  try {
    return contentsOf(file, await readJson(file));
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    return { found: [], problems: [{ file, line: error.line, message: error.message }] };
  }
}
