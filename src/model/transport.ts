import type OpenAI from 'openai';
import { exchange } from '../common/http.js';
import { LIMITS } from '../common/limits.js';

/** How the openai client reaches the network. */

/**
 * Hands a signal straight to `leanFetch`. Given it as `signal`, the client would chain two more to it for each
 * request, at a tenth of the time of a large run.
 */
export function cancelledBy(cancel: AbortSignal): OpenAI.RequestOptions {
  return { fetchOptions: { cancel } as OpenAI.RequestOptions['fetchOptions'] };
}

/** As much of `fetch` as the client uses for a reply that is not streamed. */
export async function leanFetch(
  url: string | URL | Request,
  { method, headers, body, cancel }: RequestInit & { cancel?: AbortSignal } = {},
): Promise<Response> {
  const { body: text, ...reply } = await exchange(String(url), {
    method,
    headers: Object.fromEntries(headers as Headers),
    body: body as string,
    signal: cancel,
    limit: LIMITS.httpReplyBytes,
  });
  return { ...reply, text: async () => text } as Response;
}
