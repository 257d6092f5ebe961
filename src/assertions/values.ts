import * as z from 'zod';
import { canonicalJson, parseJson } from '../common/json.js';
import { assertionType, flag, type Subject } from './assertion.js';
import { toNumber } from './numbers.js';
import { comparable } from './text.js';

/** Two strings compare as text, so "007" is not "7". If either side is a number, both compare as numbers. */
function isEqual(expected: unknown, { value, text, ignoreCase }: Subject): boolean {
  if (typeof expected === 'number' || typeof value === 'number') return toNumber(expected) === toNumber(value);
  if (typeof expected === 'boolean') return text.trim().toLowerCase() === String(expected);
  if (typeof expected === 'string' && typeof value === 'string') {
    return comparable(expected, ignoreCase).trim() === comparable(value, ignoreCase).trim();
  }
  const asJson = (side: unknown): string =>
    comparable(canonicalJson(typeof side === 'string' ? parseJson(side) : side), ignoreCase);
  return asJson(expected) === asJson(value);
}

function hasNothing({ value, text }: Subject): boolean {
  return value === null || /^(|\[\s*\]|\{\s*\})$/.test(text.trim());
}

export const equals = assertionType({
  argument: z.unknown().describe('The answer is this text (white space around it aside), number or JSON value.'),
  takesIgnoreCase: true,
  check: isEqual,
});

export const notEquals = assertionType({
  argument: z.unknown().describe('The opposite of `equals`.'),
  takesIgnoreCase: true,
  check: (expected, subject) => !isEqual(expected, subject),
});

export const oneOf = assertionType({
  argument: z.array(z.unknown()).min(1).describe('The answer `equals` one of this list.'),
  takesIgnoreCase: true,
  check: (options, subject) => options.some((option) => isEqual(option, subject)),
});

export const isEmpty = assertionType({
  argument: flag('The answer is blank, `[]` or `{}`; under `path`, also `null`.'),
  expected: () => 'nothing',
  check: (_, subject) => hasNothing(subject),
});

export const notEmpty = assertionType({
  argument: flag('The opposite of `isEmpty`.'),
  expected: () => 'something',
  check: (_, subject) => !hasNothing(subject),
});

export const isTrue = assertionType({
  argument: flag('The answer is `true`, in any case.'),
  check: (_, subject) => isEqual(true, subject),
});

export const isFalse = assertionType({
  argument: flag('The answer is `false`, in any case.'),
  expected: () => 'false',
  check: (_, subject) => isEqual(false, subject),
});
