import { own } from './collections.js';
import { asText, mapStrings, valueAt } from './json.js';

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;
const ONLY_PLACEHOLDER = /^\{\{([^{}]+)\}\}$/;

export type Lookup = (name: string) => unknown;

/** The form in which names of columns and params are compared, since people vary their case and spacing. */
export function looseName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

/** Finds a value by its name, by a path into it, or by its name loosely spelled. */
export function lookupIn(values: Record<string, unknown>): Lookup {
  return (name) => {
    if (Object.hasOwn(values, name)) return values[name];
    const similar = Object.keys(values).find((key) => looseName(key) === looseName(name));
    return similar === undefined ? valueAt(values, name) : own(values, similar);
  };
}

export function placeholdersIn(template: unknown): string[] {
  const names: string[] = [];
  mapStrings(template, (text) => names.push(...Array.from(text.matchAll(PLACEHOLDER), ([, name = '']) => name.trim())));
  return names;
}

/** Fills a template in one pass, so that nothing filled in is read as a template. Unknown names stay as written. */
export function fill(template: string, lookup: Lookup): string {
  return template.replace(PLACEHOLDER, (written, name: string) => {
    const value = lookup(name.trim());
    return value === undefined ? written : asText(value);
  });
}

/** Fills every string in a JSON value. A string that is one placeholder takes the value's own type. */
export function fillValue<T>(template: T, lookup: Lookup): T {
  return mapStrings(template, (text) => {
    const name = ONLY_PLACEHOLDER.exec(text)?.[1];
    const value = name === undefined ? undefined : lookup(name.trim());
    return value === undefined ? fill(text, lookup) : value;
  });
}
