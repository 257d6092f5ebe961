import { isRecord } from './collections.js';

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Text stays as it is, and anything else becomes its JSON. */
export function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

/** JSON that is the same whatever the order of keys. */
export function canonicalJson(value: unknown): string {
  const sorted = (_: string, part: unknown): unknown =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  return JSON.stringify(value, sorted) ?? '';
}

/** Follows a path such as `items[0].name`, `items.0.name` or `$.items[0].name`. */
export function valueAt(value: unknown, path: string): unknown {
  const keys = path.replace(/^\$(?=[.[]|$)/, '').match(/[^.[\]]+/g) ?? [];
  return keys.reduce<unknown>(
    (part, key) => (part instanceof Object && Object.hasOwn(part, key) ? Reflect.get(part, key) : undefined),
    value,
  );
}

/** Converts each item of a list or value of an object. Returns the same list or object if none of them changes. */
export function mapParts<T extends object>(whole: T, convert: (part: unknown) => unknown): T {
  const parts = Object.values(whole);
  const converted = parts.map((part) => convert(part));
  if (converted.every((part, index) => Object.is(part, parts[index]))) return whole;
  return (
    Array.isArray(whole)
      ? converted
      : Object.fromEntries(Object.keys(whole).map((key, index) => [key, converted[index]]))
  ) as T;
}

/** Converts every string in a JSON value; `convertKey` does the same for keys. Parts that do not change are shared. */
export function mapStrings<T>(value: T, convert: (text: string) => unknown, convertKey?: (key: string) => string): T {
  const visit = (part: unknown): unknown => {
    if (typeof part === 'string') return convert(part);
    if (typeof part !== 'object' || part === null) return part;
    const mapped = mapParts(part, visit);
    if (!convertKey || Array.isArray(part) || Object.keys(part).every((key) => convertKey(key) === key)) return mapped;
    return Object.fromEntries(Object.entries(mapped).map(([key, inner]) => [convertKey(key), inner]));
  };
  return visit(value) as T;
}

/** A model's reply as JSON, with or without a code fence. JSON within prose is not read: it may be a quotation. */
export function parseJsonReply(reply: string): unknown {
  return parseJson(reply.trim().replace(/^```[a-z]*\s*([\s\S]*?)```$/i, '$1'));
}
