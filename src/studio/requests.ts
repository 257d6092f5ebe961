import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ClientErrorStatusCode } from 'hono/utils/http-status';
import type * as z from 'zod';
import { parseJson } from '../common/json.js';
import { didYouMean } from '../common/text.js';

/** `message` says what was wrong, and what to do. */
export function refuse(status: ClientErrorStatusCode, message: string): never {
  throw new HTTPException(status, { message });
}

export function named<T>(items: T[], nameOf: (item: T) => string, name: string, what: string): T {
  return (
    items.find((item) => nameOf(item) === name) ??
    refuse(404, `There is no ${what} "${name}". ${didYouMean(name, items.map(nameOf))}`.trim())
  );
}

function checked<T>(schema: z.ZodType<T>, given: unknown, where: string): T {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  return refuse(400, `The ${where} is not valid (${faults.join('; ')}). /openapi.json describes the requests.`);
}

export function queryOf<T>({ req }: Context, schema: z.ZodType<T>): T {
  return checked(schema, req.query(), 'query');
}

/** No body counts as an empty object. */
export async function bodyOf<T>({ req }: Context, schema: z.ZodType<T>): Promise<T> {
  const given = parseJson((await req.text()).trim() || '{}');
  if (given === undefined) refuse(400, 'The body is not JSON. Send a JSON object.');
  return checked(schema, given, 'body');
}
