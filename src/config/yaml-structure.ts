import { type Alias, CST, isAlias, isMap, isNode, isScalar, isSeq, Lexer, type LineCounter, Parser } from 'yaml';
import { LIMITS, mebibytes } from '../common/limits.js';
import { formatCount } from '../common/text.js';
import type { FileFault } from './reader.js';

export type Fault = (offset: number, message: string) => FileFault;

const TOO_DEEP = `This is nested deeper than the limit of ${LIMITS.yamlDepth} levels. Flatten it.`;
const TOO_MANY = `By this line, the file has more than the limit of ${formatCount(LIMITS.yamlValues)} keys and values. Split it into several suites, or move its cases to a dataset.`;

export function startOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}

/** Yields the parser's tokens, and throws at too many values or too deep nesting, before they can fill the memory. */
export function* shallowTokens(text: string, lines: LineCounter, fault: Fault): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let values = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const isValue = lexeme === CST.SCALAR || lexeme.startsWith('"') || lexeme.startsWith("'");
    if (isValue && ++values > LIMITS.yamlValues) throw fault(parser.offset, TOO_MANY);
    yield* parser.next(lexeme);
    if (parser.stack.length > 2 * LIMITS.yamlDepth) throw fault(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

/**
 * Checks a document's keys and limits, and replaces each alias by what it names. The library's own limit counts
 * aliases rather than what they expand to, and it finds each one's anchor by a search of the whole file.
 */
export class StructureCheck {
  private readonly anchors = new Map<string, unknown>();
  private readonly open = new Set<unknown>();
  private readonly expanded = { values: 0, characters: 0 };

  constructor(private readonly fault: Fault) {}

  /** Returns the node to put in the place of `node`. `via` is the alias that is being expanded. */
  visit(node: unknown, depth: number, via?: Alias): unknown {
    if (isAlias(node)) return this.visit(this.resolve(node), depth, node);
    if (via) this.count(node, via);
    else if (isNode(node) && node.anchor) this.anchors.set(node.anchor, node);
    if (!isMap(node) && !isSeq(node)) return node;
    if (depth >= LIMITS.yamlDepth) throw this.fault(startOf(via ?? node), TOO_DEEP);

    this.open.add(node);
    if (isSeq(node)) node.items = node.items.map((item) => this.visit(item, depth + 1, via));
    else {
      const keys = new Set<unknown>();
      for (const pair of node.items) {
        if (isMap(pair.key) || isSeq(pair.key))
          throw this.fault(
            startOf(pair.key),
            'YAML reads a value that begins with {{ as a map. Put the template in quotes.',
          );
        pair.key = this.visit(pair.key, depth + 1, via);
        const name = isScalar(pair.key) ? pair.key.value : pair.key;
        if (keys.has(name)) throw this.fault(startOf(pair.key), `"${String(name)}" is written twice. Keep one.`);
        keys.add(name);
        pair.value = this.visit(pair.value, depth + 1, via);
      }
    }
    this.open.delete(node);
    return node;
  }

  private resolve(alias: Alias): unknown {
    const node = this.anchors.get(alias.source);
    if (!node)
      throw this.fault(
        startOf(alias),
        `There is no &${alias.source} above this. If *${alias.source} is text, put it in quotes.`,
      );
    if (this.open.has(node)) throw this.fault(startOf(alias), `*${alias.source} is inside its own anchor. Remove it.`);
    return node;
  }

  private count(node: unknown, via: Alias): void {
    this.expanded.values++;
    if (isScalar(node)) this.expanded.characters += node.source?.length ?? 0;
    if (this.expanded.values <= LIMITS.yamlAliasExpansions && this.expanded.characters <= LIMITS.dataBytes) return;
    const limit = `${formatCount(LIMITS.yamlAliasExpansions)} values or ${mebibytes(LIMITS.dataBytes)}`;
    throw this.fault(
      startOf(via),
      `The file's aliases expand to more than the limit of ${limit}. Use fewer, or split it.`,
    );
  }
}
