import type { ValidateFunction } from 'ajv';
import * as z from 'zod';
import { cached } from '../common/collections.js';
import { messageOf } from '../common/errors.js';
import { asText, parseJson } from '../common/json.js';
import { assertionType, flag, type Subject } from './assertion.js';
import { withinTimeLimit } from './time-limit.js';

const validators = new Map<string, Promise<ValidateFunction>>();

function validatorFor(schema: string | object, readFile: Subject['readFile']): Promise<ValidateFunction> {
  const text = typeof schema === 'string' ? readFile(schema) : JSON.stringify(schema);
  return cached(validators, text, async () => (await import('./schema-compiler.js')).compileSchema(text));
}

export const isJson = assertionType({
  argument: flag('The answer is JSON, with nothing around it.'),
  expected: () => 'JSON',
  check: (_, { text }) => parseJson(text) !== undefined,
});

export const jsonSchema = assertionType({
  argument: z
    .union(
      [z.string().min(1), z.record(z.string(), z.unknown())],
      'must be a schema, or the path of a JSON file that holds one',
    )
    .describe(
      'The answer is JSON that fits this schema (2020-12 or draft 7), written in place or as the path of a JSON file.',
    ),
  file: (schema) => (typeof schema === 'string' ? schema : undefined),
  fault: (schema, readFile) =>
    validatorFor(schema, readFile).then(
      () => undefined,
      (error) => `is not a valid schema (${messageOf(error)}). Correct it`,
    ),
  async check(schema, { value, answer, readFile }) {
    const data = value === answer ? parseJson(answer) : value;
    if (data === undefined) return { passed: false, found: `not JSON: ${answer}` };
    const validate = await validatorFor(schema, readFile);
    if (await withinTimeLimit('A pattern in the JSON schema', () => validate(data))) return true;
    const [error] = validate.errors ?? [];
    return { passed: false, found: `${error?.instancePath || 'the value'} ${error?.message}: ${asText(data)}` };
  },
});
