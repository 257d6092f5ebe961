import * as z from 'zod';
import { isRecord } from '../../common/collections.js';
import { clip, didYouMean } from '../../common/text.js';

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, with a dash before each item',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
};

function describeValue(value: unknown): string {
  if (value === null) return 'empty';
  if (Array.isArray(value)) return 'a list';
  return isRecord(value) ? 'a map' : clip(JSON.stringify(value), 40);
}

/** Phrases a validation issue to follow the key's name. For unknown keys, returns the valid keys instead. */
export const explainIssue: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape).join(' ') : '';
    case 'invalid_type': {
      const wanted = TYPE_WORDS[issue.expected] ?? issue.expected;
      if (issue.input === undefined) return `is missing. Add it, as ${wanted}`;
      if (
        /^(number|int|boolean)$/.test(issue.expected) &&
        /^(-?[\d.]+|true|false)$/.test(String(issue.input)) &&
        typeof issue.input === 'string'
      )
        return `must be ${wanted}, but is the text ${describeValue(issue.input)}. Remove the quotes`;
      const quote =
        issue.expected === 'string' && issue.input !== null
          ? '. Put text in quotes if it has a colon or begins with a bracket'
          : '';
      return `must be ${wanted}, but is ${describeValue(issue.input)}${quote}`;
    }
    case 'invalid_value':
      return `must be ${issue.values.join(' or ')}. ${didYouMean(String(issue.input), issue.values.map(String))}`;
    case 'too_small':
      if (issue.origin !== 'number') return 'is empty. Fill it in, or remove it';
      return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
    case 'too_big':
      return issue.origin === 'array'
        ? `has more than the limit of ${issue.maximum} items. Split it`
        : `must be at most ${issue.maximum}`;
    default:
      return undefined;
  }
};
