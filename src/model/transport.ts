import { APIError, type OpenAI } from 'openai';
import type { ReplyHeaders } from '../common/http.js';
import { exchange } from '../common/http.js';
import { parseJson, valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';

/** Sends a body, and returns the parsed reply. An error status is thrown as the client's own `APIError`. */
export type Post = (body: object, signal: AbortSignal) => Promise<{ data: unknown; headers: ReplyHeaders }>;

/**
 * Takes the URL and headers from the openai client's public `buildRequest`. The client does not send the request, since
 * it uses Node's `fetch`, which gives up after five minutes whatever the user's `timeout`.
 */
export async function connect(client: OpenAI, path: string): Promise<Post> {
  const { url, req } = await client.buildRequest({ method: 'post', path, body: {} });
  const options = { method: 'POST', headers: Object.fromEntries(req.headers), limit: LIMITS.httpReplyBytes };
  return async (body, signal) => {
    const { ok, status, headers, body: text } = await exchange(url, { ...options, body: JSON.stringify(body), signal });
    const data = parseJson(text);
    // A reply that says it is JSON, and is not, was cut off.
    if (ok) return { data: data ?? (headers.get('content-type')?.includes('json') ? JSON.parse(text) : text), headers };
    const detail = data instanceof Object ? { error: valueAt(data, 'error') ?? data } : undefined;
    throw APIError.generate(status, detail, detail ? undefined : text, new Headers([...headers]));
  };
}
