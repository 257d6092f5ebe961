import { parse } from '@babel/parser';
import { isRecord } from '../common/collections.js';
import { valueAt } from '../common/json.js';

export interface Specifiers {
  /** Undefined for an import whose name is computed. */
  imports: (string | undefined)[];
  /** Paths in `new URL('…', import.meta.url)`. */
  assets: string[];
}

function literalText(node: unknown): string | undefined {
  const isPlainTemplate = valueAt(node, 'expressions.length') === 0;
  const text = valueAt(node, isPlainTemplate ? 'quasis.0.value.cooked' : 'value');
  return typeof text === 'string' ? text : undefined;
}

function collect(node: unknown, found: Specifiers): void {
  if (Array.isArray(node)) for (const child of node) collect(child, found);
  if (!isRecord(node) || typeof node.type !== 'string') return;
  const callee = isRecord(node.callee) ? node.callee.name : undefined;
  if (node.source && node.importKind !== 'type' && node.exportKind !== 'type')
    found.imports.push(literalText(node.source));
  else if (node.type === 'TSExternalModuleReference') found.imports.push(literalText(node.expression));
  else if (callee === 'require') found.imports.push(literalText(valueAt(node, 'arguments.0')));
  else if (callee === 'URL' && valueAt(node, 'arguments.1.object.type') === 'MetaProperty') {
    found.assets.push(literalText(valueAt(node, 'arguments.0')) ?? '.');
  }
  for (const child of Object.values(node)) collect(child, found);
}

/** What a JavaScript or TypeScript file imports. Throws when it does not parse. */
export function specifiersIn(file: string, source: string): Specifiers {
  const { program } = parse(source, {
    sourceType: 'unambiguous',
    errorRecovery: true,
    attachComment: false,
    createImportExpressions: true,
    plugins: /\.[cm]?ts$/.test(file) ? ['typescript', 'decorators'] : ['typescript', 'decorators', 'jsx'],
  });
  const found: Specifiers = { imports: [], assets: [] };
  collect(program, found);
  return found;
}
