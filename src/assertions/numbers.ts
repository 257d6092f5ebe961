import * as z from 'zod';
import { type AssertionType, assertionType } from './assertion.js';

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** NaN unless the whole value is one number, so that every comparison with it fails. */
export function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : Number.NaN;
}

const bound = z.union([z.number(), z.string()], 'must be a number');
type Bound = z.infer<typeof bound>;

function boundFault(limit: Bound = ''): string | undefined {
  if (!Number.isNaN(toNumber(limit))) return undefined;
  return `needs a number, not "${limit}". Write it with a decimal point, and without units or thousands separators`;
}

function comparison(words: string, holds: (value: number, limit: number) => boolean): AssertionType<Bound> {
  return {
    argument: bound.describe(`The answer is a number ${words} this.`),
    fault: boundFault,
    check: (limit, { value }) => holds(toNumber(value), toNumber(limit)),
  };
}

export const greaterThan = comparison('above', (value, limit) => value > limit);
export const greaterThanOrEqual = comparison('at or above', (value, limit) => value >= limit);
export const lessThan = comparison('below', (value, limit) => value < limit);
export const lessThanOrEqual = comparison('at or below', (value, limit) => value <= limit);

const span = z.union([z.tuple([bound, bound]), z.strictObject({ min: bound, max: bound })], 'must be [min, max]');

function endsOf(written: z.infer<typeof span>): [Bound, Bound] {
  return Array.isArray(written) ? written : [written.min, written.max];
}

export const range = assertionType({
  argument: span.describe('The answer is a number within `[min, max]`, ends included.'),
  fault(written) {
    const [min, max] = endsOf(written);
    const reversed =
      toNumber(min) > toNumber(max) ? `runs from ${min} down to ${max}. Put the lower end first` : undefined;
    return boundFault(min) ?? boundFault(max) ?? reversed;
  },
  expected: (written) => endsOf(written).join(' to '),
  check(written, { value }) {
    const [min, max] = endsOf(written);
    return toNumber(value) >= toNumber(min) && toNumber(value) <= toNumber(max);
  },
});
