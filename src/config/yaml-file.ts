import {
  Composer,
  type Document,
  type DocumentOptions,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type ParseOptions,
  type ScalarTag,
  type SchemaOptions,
} from 'yaml';
import { messageOf } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import { decodeText, FileFault, type Reader } from './reader.js';
import { type Fault, StructureCheck, shallowTokens, startOf } from './yaml-structure.js';

export type KeyPath = PropertyKey[];

/** Reads some runs of digits as text, or a postcode would lose its leading zero and a card number its last digits. */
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

function noBreakSpaceHint(text: string): string {
  const offset = text.search(/^[ -]*([\w-]+:)?\u00A0/m);
  if (offset < 0) return '';
  return ` Line ${text.slice(0, offset).split('\n').length} has a no-break space, as text from a web page does: type a plain one.`;
}

/** A YAML file that can say on which line each of its values is. */
export class YamlFile {
  private constructor(
    readonly file: string,
    readonly value: unknown,
    private readonly document: Document,
    private readonly lines: LineCounter,
    /** Text to append to any error about this file, naming a likely invisible cause such as a no-break space. */
    readonly hint: string,
  ) {}

  /** Undefined when the file does not parse, which has then been reported. */
  static read(reader: Reader, file: string): Promise<YamlFile | undefined> {
    return reader.attempt(file, () => YamlFile.parse(file, decodeText(reader.bytes(file, LIMITS.yamlBytes))));
  }

  static parse(file: string, written: string): YamlFile {
    // YAML allows a lone carriage return as a line break, but the library does not.
    const text = written.replace(/\r(?!\n)/g, '\n');
    const hint = noBreakSpaceHint(text);
    const lines = new LineCounter();
    const fault: Fault = (offset, message) => new FileFault(lines.linePos(offset).line, message + hint);
    const [document, second] = new Composer(YAML_OPTIONS).compose(shallowTokens(text, lines, fault), true, text.length);
    if (!document || second)
      throw fault(second?.range[0] ?? 0, 'The file holds a second YAML document. Remove the "---".');
    new StructureCheck(fault).visit(document.contents, 0);
    const [error] = [...document.errors, ...document.warnings];
    if (error)
      throw fault(error.pos[0], `This is not valid YAML: ${error.message}. Check the indentation and quotes here.`);
    try {
      return new YamlFile(file, document.toJS() ?? {}, document, lines, hint);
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
