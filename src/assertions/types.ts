import type { AssertionType } from './assertion.js';
import { custom } from './custom.js';
import { isJson, jsonSchema } from './json.js';
import { greaterThan, greaterThanOrEqual, lessThan, lessThanOrEqual, range } from './numbers.js';
import { rubric } from './rubric.js';
import { contains, notContains, notRegex, regex } from './text.js';
import { toolCalled, toolNotCalled, toolSequence } from './tools.js';
import { equals, isEmpty, isFalse, isTrue, notEmpty, notEquals, oneOf } from './values.js';

/** Each assertion under the key that selects it in a suite. */
export const ASSERTIONS = {
  equals,
  notEquals,
  contains,
  notContains,
  regex,
  notRegex,
  greaterThan,
  greaterThanOrEqual,
  lessThan,
  lessThanOrEqual,
  range,
  oneOf,
  isEmpty,
  notEmpty,
  isTrue,
  isFalse,
  isJson,
  jsonSchema,
  rubric,
  custom,
  toolCalled,
  toolNotCalled,
  toolSequence,
} satisfies Record<string, AssertionType>;

export type AssertionName = keyof typeof ASSERTIONS;

export function assertionNamed(name: AssertionName): AssertionType {
  return ASSERTIONS[name];
}

/** An assertion of one turn, with its templates filled. */
export interface Assertion {
  type: AssertionName;
  position: number;
  argument: unknown;
  weight: number;
  ignoreCase?: boolean;
  path?: string;
  step?: string;
  final?: boolean;
}
