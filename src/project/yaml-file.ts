import {
  type Document,
  type DocumentOptions,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type ParseOptions,
  parseDocument,
  type ScalarTag,
  type SchemaOptions,
} from 'yaml';
import { messageOf } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { decodeText, FileFault, type Reader } from './reader.js';

export type KeyPath = PropertyKey[];

/** As a number, a postcode would lose its leading zero and a card number its last digits. */
const DIGITS_AS_TEXT: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  test: /^(0\d+|\+\d+|\d{16,})$/,
  resolve: (digits) => digits,
};

export const YAML_OPTIONS: DocumentOptions & ParseOptions & SchemaOptions = {
  merge: true,
  prettyErrors: false,
  logLevel: 'error',
  // The library's own check takes quadratic time.
  uniqueKeys: false,
  customTags: (tags) => [DIGITS_AS_TEXT, ...tags],
};

/** A YAML file that can say on which line each of its values is. */
export class YamlFile {
  private constructor(
    readonly file: string,
    readonly value: unknown,
    private readonly document: Document,
    private readonly lines: LineCounter,
  ) {}

  /** Undefined when the file does not parse, which has then been reported. */
  static read(reader: Reader, file: string): Promise<YamlFile | undefined> {
    return reader.attempt(file, () => YamlFile.parse(file, decodeText(reader.bytes(file, LIMITS.yamlBytes))));
  }

  static parse(file: string, text: string): YamlFile {
    const lines = new LineCounter();
    const document = parseDocument(text, { ...YAML_OPTIONS, lineCounter: lines });
    const fault = (offset: number, message: string): FileFault => new FileFault(lines.linePos(offset).line, message);
    checkStructure(document.contents, [], fault);
    const [error] = [...document.errors, ...document.warnings];
    if (error?.code === 'MULTIPLE_DOCS')
      throw fault(error.pos[0], 'The file holds a second YAML document. Remove the "---".');
    if (error)
      throw fault(error.pos[0], `This is not valid YAML: ${error.message}. Check the indentation and quotes here.`);
    try {
      return new YamlFile(file, document.toJS({ maxAliasCount: LIMITS.yamlAliasExpansions }) ?? {}, document, lines);
    } catch (cause) {
      throw new FileFault(1, `The file's aliases cannot be expanded: ${messageOf(cause)}. Write the values out.`);
    }
  }

  /** The line of the key at `path`, or of the nearest thing above it that exists. */
  lineOf(path: KeyPath): number {
    return this.lines.linePos(this.locate(path).offset).line;
  }

  /** A plain scalar as it was typed, such as `1.10`. */
  sourceOf(path: KeyPath): string | undefined {
    const { node } = this.locate(path);
    return isScalar(node) ? node.source : undefined;
  }

  private locate(path: KeyPath): { node: unknown; offset: number } {
    let node: unknown = this.document.contents;
    let offset = startOf(node);
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      if (node === undefined) break;
      offset = startOf(pair ? pair.key : node);
    }
    return { node, offset };
  }
}

function startOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}

/** `anchors` has an entry for each collection around `node`. */
function checkStructure(
  node: unknown,
  anchors: (string | undefined)[],
  fault: (offset: number, message: string) => FileFault,
): void {
  if (isAlias(node) && anchors.includes(node.source))
    throw fault(startOf(node), `*${node.source} is inside its own anchor. Remove it.`);
  if (!isMap(node) && !isSeq(node)) return;
  if (anchors.length >= LIMITS.yamlDepth)
    throw fault(startOf(node), `This is nested deeper than the limit of ${LIMITS.yamlDepth} levels. Flatten it.`);
  const inside = [...anchors, node.anchor];
  if (isSeq(node)) {
    for (const item of node.items) checkStructure(item, inside, fault);
    return;
  }
  const keys = new Set<unknown>();
  for (const { key, value } of node.items) {
    if (isMap(key) || isSeq(key))
      throw fault(startOf(key), 'YAML reads a value that begins with {{ as a map. Put the template in quotes.');
    const name = isScalar(key) ? key.value : key;
    if (keys.has(name)) throw fault(startOf(key), `"${String(name)}" is written twice. Keep one.`);
    keys.add(name);
    checkStructure(value, inside, fault);
  }
}
