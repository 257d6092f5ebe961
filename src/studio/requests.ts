import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ClientErrorStatusCode } from 'hono/utils/http-status';
import type * as z from 'zod';
import { parseJson } from '../common/json.js';
import { mebibytes } from '../common/limits.js';
import { didYouMean } from '../common/text.js';

const BODY_BYTES = 32 * 2 ** 20;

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

/** Validates the query string. An empty value is treated as absent. */
export function queryOf<T>({ req }: Context, schema: z.ZodType<T>): T {
  return checked(schema, Object.fromEntries(Object.entries(req.query()).filter(([, value]) => value !== '')), 'query');
}

export async function bytesOf({ req }: Context): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // What is over the limit is read and dropped, or a caller that is still sending would never see the reply.
  for await (const chunk of req.raw.body ?? []) {
    size += chunk.length;
    if (size <= BODY_BYTES) chunks.push(chunk);
  }
  if (size > BODY_BYTES)
    refuse(413, `The body is larger than the limit of ${mebibytes(BODY_BYTES)}. Send less at a time.`);
  return Buffer.concat(chunks);
}

/** Validates the JSON request body. A missing body is treated as an empty object. */
export async function bodyOf<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const given = parseJson((await bytesOf(context)).toString().trim() || '{}');
  if (given === undefined) refuse(400, 'The body is not JSON. Send a JSON object.');
  return checked(schema, given, 'body');
}
