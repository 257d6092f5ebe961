import { Document, isScalar, type Scalar, visit, type YAMLMap, type YAMLSeq } from 'yaml';

const SHORT_COLLECTION = 60;

/** How a file is laid out, so that what is added looks like the rest. */
export interface Style {
  newline: string;
  indent: number;
  indentSeq: boolean;
  quoteAll: boolean;
}

export function styleOf(text: string, quoteAll: boolean): Style {
  const nested = /^( *)[\w-]+:[ \t]*\r?\n\1( +)[\w-]/m.exec(text);
  const list = /^( *)[\w-]+:[ \t]*\r?\n\1( *)- /m.exec(text);
  return {
    newline: /\r?\n/.exec(text)?.[0] ?? '\n',
    indent: Math.max(2, nested?.[2]?.length ?? 2),
    indentSeq: list?.[2] !== '',
    quoteAll,
  };
}

function isShort(collection: YAMLMap | YAMLSeq): boolean {
  const parts = collection.items.map((item) => (isScalar(item) ? item : (item as { value?: unknown }).value));
  return (
    parts.every((part) => isScalar(part) && !/[\s,]/.test(String(part.value))) &&
    JSON.stringify(collection).length <= SHORT_COLLECTION
  );
}

/** The lines of a value in block style, or its one line in flow style. */
export function render(value: unknown, style: Style, flow = false, quotes?: Scalar.Type): string[] {
  // Other tools would read a bare OFF or 2026-03-01 as something other than text.
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  visit(document, {
    Collection(key, node) {
      node.flow = flow || (key === 'value' && isShort(node));
    },
    Scalar(key, node) {
      // A number this long needs a decimal point, or Greenroom would read it back as text.
      if (typeof node.value === 'number' && node.value >= 1e15) node.minFractionDigits = 1;
      if (typeof node.value !== 'string') return;
      const lines = node.value.includes('\n');
      const fragile = /^\s|\s$|^<<$/.test(node.value.replace(/(?<=.)\n$/, ''));
      if (fragile || (lines && (flow || key === 'key')) || (style.quoteAll && /\W/.test(node.value)))
        node.type = 'QUOTE_DOUBLE';
      else if (quotes && !lines && key !== 'key') node.type = quotes;
    },
  });
  const { indent, indentSeq } = style;
  return document
    .toString({ indent, indentSeq, lineWidth: 0, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY })
    .slice(0, -1)
    .split('\n');
}
