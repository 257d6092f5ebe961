import { isRecord, own } from '../common/collections.js';
import { UsageError } from '../common/errors.js';
import { FileFault } from '../config/reader.js';
import { YamlFile } from '../config/yaml-file.js';
import { isSame, plain, REMOVED, rewrite } from './yaml-edit-text.js';

export type YamlPath = (string | number)[];

/** `set` and `append` create missing parents. Removing what is not there changes nothing. */
export type YamlEdit = { set: YamlPath; to: unknown } | { remove: YamlPath } | { append: YamlPath; items: unknown[] };

/** Copies what lies on the path, since aliases make one object appear in several places. */
function update(value: unknown, [key, ...rest]: YamlPath, change: (old: unknown) => unknown): unknown {
  if (key === undefined) return change(value);
  const parent = value === REMOVED ? undefined : value;
  const old = Array.isArray(parent) ? parent[Number(key)] : isRecord(parent) ? own(parent, String(key)) : undefined;
  const changed = update(old, rest, change);
  if (changed === old || (old === undefined && changed === REMOVED)) return value;
  if (isRecord(parent) || (parent == null && typeof key === 'string')) return { ...parent, [key]: changed };
  const list = parent ?? [];
  if (!Array.isArray(list) || typeof key !== 'number' || key < 0 || key > list.length)
    throw new UsageError(`There is no place for "${key}" in ${JSON.stringify(plain(list)).slice(0, 60)}.`);
  return list.toSpliced(key, 1, changed);
}

function apply(value: unknown, edit: YamlEdit): unknown {
  if ('remove' in edit) return update(value, edit.remove, () => REMOVED);
  if ('set' in edit) return update(value, edit.set, () => (edit.to === undefined ? REMOVED : plain(edit.to)));
  return update(value, edit.append, (old) => {
    if (old != null && old !== REMOVED && !Array.isArray(old))
      throw new UsageError(`"${edit.append.join('.')}" is not a list, so nothing can be added to it.`);
    return edit.items.length === 0 ? old : [...(Array.isArray(old) ? old : []), ...edit.items.map(plain)];
  });
}

function readsAs(text: string, value: unknown): boolean {
  try {
    return isSame(YamlFile.parse('', text).value, value);
  } catch (error) {
    if (error instanceof FileFault) return false;
    throw error;
  }
}

/**
 * Changes only the bytes that must change: setting a whole map or list rewrites just the parts that differ. An index
 * means the item's place before any of `edits` removed one. Throws a `FileFault` when `text` is not YAML, and a
 * `UsageError` when the result would not read back as intended.
 */
export function editYaml(text: string, edits: YamlEdit[]): string {
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const source = text.slice(mark.length);
  if (source.includes('\r') && !source.includes('\n'))
    throw new UsageError('The lines of the file end in carriage returns alone. Save it with LF or CRLF line endings.');
  const before = YamlFile.parse('', source).value;
  const after = edits.reduce(apply, before);
  // A block scalar can absorb a comment below it, so the edit is retried with quoted strings.
  for (const quoteAll of [false, true]) {
    const edited = rewrite(source, { before, after, quoteAll });
    if (readsAs(edited, after)) return mark + edited;
  }
  throw new UsageError(
    'The change would alter other values too, as happens when an anchor (&name) shares one. Write the shared value out, or make the change by hand.',
  );
}
