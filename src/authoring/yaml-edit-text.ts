import {
  type CST,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { isRecord, own } from '../common/collections.js';
import { canonicalJson, parseJson } from '../common/json.js';
import { YAML_OPTIONS } from '../config/yaml-file.js';
import { render, type Style, styleOf } from './yaml-edit-style.js';

/** Holds the place of a removed item, so that the others keep their indexes. */
export const REMOVED = Symbol('removed');

/** A value as JSON has it, without what is `REMOVED`. */
export function plain(value: unknown): unknown {
  const kept = (_: string, part: unknown): unknown =>
    Array.isArray(part) ? part.filter((item) => item !== REMOVED) : part;
  return parseJson(JSON.stringify(value, kept));
}

export function isSame(written: unknown, wanted: unknown): boolean {
  return canonicalJson(written) === canonicalJson(plain(wanted));
}

interface TextEdit {
  before: unknown;
  after: unknown;
  quoteAll: boolean;
}

/** One item of a map or list, as written. */
interface Entry {
  key: string;
  node: unknown;
  start: number;
  /** Just past its `:` or `-`. */
  opened: number;
  end: number;
}

type Collection = YAMLMap | YAMLSeq;

function tokenOf(tokens: CST.SourceToken[] | undefined, type: string): CST.SourceToken | undefined {
  return tokens?.find((token) => token.type === type);
}

class Rewriter {
  private readonly splices: { start: number; end: number; text: string }[] = [];
  private readonly style: Style;

  constructor(
    private readonly text: string,
    private readonly change: TextEdit,
  ) {
    this.style = styleOf(text, change.quoteAll);
  }

  result(): string {
    const { before, after } = this.change;
    const root = parseDocument(this.text, { ...YAML_OPTIONS, merge: false, keepSourceTokens: true }).contents;
    if (!this.editInside(root, before, after)) {
      const lines = render(plain(after), this.style).join(this.style.newline);
      const last = this.text.length;
      const gap = /(^|\n)$/.test(this.text) ? '' : this.style.newline;
      if (this.isWritten(root)) this.splice(this.startOf(root), this.endOf(root), lines);
      else this.splice(last, last, `${gap}${lines}${this.style.newline}`);
    }
    let position = 0;
    const pieces = this.splices
      .sort((a, b) => a.start - b.start)
      .map(({ start, end, text }) => {
        const kept = this.text.slice(position, start);
        position = Math.max(position, end);
        return kept + text;
      });
    return pieces.join('') + this.text.slice(position);
  }

  /** False when the node has to be replaced as a whole. */
  private editInside(node: unknown, before: unknown, after: unknown): boolean {
    if (before === after) return true;
    const alike = isMap(node) ? isRecord(after) : isSeq(node) && Array.isArray(after);
    if (!isCollection(node) || !alike) return isSame(before, after);
    const [old, wanted] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
    const stays = ({ key }: Entry): boolean => key === '<<' || (Object.hasOwn(wanted, key) && wanted[key] !== REMOVED);
    const entries = this.entriesOf(node);
    if (!entries.some(stays)) return isSame(before, after);

    for (const entry of entries.filter(stays)) {
      const value = own(wanted, entry.key);
      if (!this.editInside(entry.node, own(old, entry.key), value)) this.replace(node, entry, plain(value));
    }
    this.remove(node, entries, stays);
    const written = new Set(entries.map(({ key }) => key));
    const added = Object.entries(wanted)
      .filter(([key, value]) => !written.has(key) && value !== REMOVED)
      .filter(([key, value]) => !Object.hasOwn(old, key) || !isSame(old[key], value))
      .map(([key, value]) => plain(isMap(node) ? { [key]: value } : [value]));
    if (added.length > 0) this.add(node, entries, added);
    return true;
  }

  private replace(parent: Collection, { node, start, opened, end }: Entry, value: unknown): void {
    const inline = this.isWritten(node) && !this.isBlock(node);
    const quotes = isScalar(node) && node.type?.startsWith('QUOTE') ? node.type : undefined;
    const flow = parent.flow || (isCollection(node) && node.flow && node.items.length > 0);
    const [opening = '', ...rest] = render(flow || isSeq(parent) ? [value] : { k: value }, this.style, flow, quotes);
    const first = flow ? opening.slice(1, -2) : opening.slice(isSeq(parent) ? 1 : 2);
    if (inline && rest.length === 0) this.splice(this.startOf(node), end, first.trimStart());
    else if (parent.flow) this.splice(opened, end, first);
    else {
      const lineEnd = this.lineEnd(inline ? end : opened);
      const comment = /[ \t]+#.*/.exec(this.text.slice(inline ? end : opened, lineEnd))?.[0] ?? '';
      this.splice(opened, this.lineEnd(end), first + comment + this.below(rest, this.columnOf(start)));
    }
  }

  private remove(parent: Collection, entries: Entry[], stays: (entry: Entry) => boolean): void {
    const firstKept = entries.findIndex(stays);
    entries.forEach((entry, index) => {
      if (stays(entry)) return;
      const lineStart = entry.start - this.columnOf(entry.start);
      const lineEnd = this.lineEnd(entry.end);
      const next = entries[index + 1]?.start ?? entry.end;
      const sharesLine = (one?: Entry): boolean => /\S/.test(this.lineBefore(one?.start ?? 0));
      if (index > firstKept) {
        const previous = entries[index - 1]?.end ?? 0;
        const start = previous + this.text.slice(previous, lineStart).trimEnd().length;
        if (parent.flow) this.splice(previous, entry.end, '');
        else this.splice(this.lineEnd(start), lineEnd, '');
      } else if (parent.flow) this.splice(entry.start, next, '');
      else if (sharesLine(entries[0]))
        this.splice(entry.start, next - this.text.slice(lineEnd, next).trimStart().length, '');
      else this.splice(lineStart, this.text.indexOf('\n', lineEnd) + 1, '');
    });
  }

  /** Appends to a collection. Each of `items` is a map or list with a single entry. */
  private add(parent: Collection, entries: Entry[], items: unknown[]): void {
    const { start, end } = entries.at(-1) as Entry;
    if (parent.flow) {
      const written = items.map((item) => `, ${render(item, this.style, true).join('').slice(2, -2)}`);
      this.splice(end, end, written.join(''));
      return;
    }
    const column = this.columnOf(start);
    const between = this.text.slice(entries.at(-2)?.end ?? start, start);
    const gap = isSeq(parent) && /\n[ \t]*\r?\n/.test(between) ? [''] : [];
    // Comments that are indented further belong to the last item.
    const comments = new RegExp(`(\\r?\\n {${column + 1},}#.*)*`, 'y');
    comments.lastIndex = this.lineEnd(end);
    comments.test(this.text);
    const lines = items.flatMap((item) => [...gap, ...render(item, this.style)]);
    this.splice(comments.lastIndex, comments.lastIndex, this.below(lines, column));
  }

  private entriesOf(parent: Collection): Entry[] {
    const entry = (key: string, node: unknown, start: number, opened: number): Entry => {
      return { key, node, start, opened, end: this.isWritten(node) ? this.endOf(node) : opened };
    };
    if (isMap(parent)) {
      return parent.items.map(({ key, value, srcToken }) => {
        const colon = tokenOf(srcToken?.sep, 'map-value-ind');
        const start = tokenOf(srcToken?.start, 'explicit-key-ind')?.offset ?? this.startOf(key);
        return entry(String(key), value, start, colon ? colon.offset + 1 : this.endOf(key));
      });
    }
    const written = parent.srcToken?.type === 'block-seq' ? parent.srcToken.items : [];
    const dashes = written.flatMap(({ start }) => tokenOf(start, 'seq-item-ind')?.offset ?? []);
    return parent.items.map((node, index) => {
      const start = dashes[index] ?? this.startOf(node);
      return entry(String(index), node, start, parent.flow ? start : start + 1);
    });
  }

  private isWritten(node: unknown): boolean {
    return isNode(node) && node.range?.[0] !== node.range?.[1];
  }

  private isBlock(node: unknown): boolean {
    return isCollection(node) ? !node.flow : isScalar(node) && Boolean(node.type?.startsWith('BLOCK'));
  }

  private startOf(node: unknown): number {
    return (isNode(node) && node.range?.[0]) || 0;
  }

  /** Where a node's content ends. The parser's range for a block includes the line breaks and comments after it. */
  private endOf(node: unknown): number {
    if (isCollection(node) && !node.flow) return this.entriesOf(node).at(-1)?.end ?? 0;
    const source = this.text.slice(this.startOf(node), (isNode(node) && node.range?.[1]) || 0);
    const keepsBlankLines = this.isBlock(node) && /^.\d?\+/.test(source);
    return this.startOf(node) + source.replace(keepsBlankLines ? /\r?\n$/ : /(?<![ \t\r\n])[ \t\r\n]+$/, '').length;
  }

  private lineBefore(offset: number): string {
    return this.text.slice(this.text.lastIndexOf('\n', offset - 1) + 1, offset);
  }

  private columnOf(offset: number): number {
    return this.lineBefore(offset).length;
  }

  private lineEnd(offset: number): number {
    const feed = this.text.indexOf('\n', offset);
    return feed < 0 ? this.text.length : Math.max(offset, this.text[feed - 1] === '\r' ? feed - 1 : feed);
  }

  private below(lines: string[], column: number): string {
    return lines.map((line) => `${this.style.newline}${line && ' '.repeat(column)}${line}`).join('');
  }

  private splice(start: number, end: number, text: string): void {
    this.splices.push({ start, end, text });
  }
}

/** Edits the YAML text of `before` as little as possible, so that it parses as `after`. */
export function rewrite(text: string, change: TextEdit): string {
  return new Rewriter(text, change).result();
}
