import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { mebibytes } from './limits.js';

export interface HttpRequest {
  method?: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** The most bytes of reply. */
  limit: number;
}

export interface HttpReply {
  status: number;
  ok: boolean;
  headers: Headers;
  body: string;
}

/**
 * One request, read to its end; redirects are not followed. `fetch` would take three times the CPU and memory, and
 * gives up after five minutes whatever the user's `timeout`.
 */
export async function exchange(url: string, { body, limit, ...options }: HttpRequest): Promise<HttpReply> {
  const request = /^https:/i.test(url) ? httpsRequest : httpRequest;
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request(url, options, resolve).on('error', reject).end(body),
  );
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > limit) throw new RangeError(`it is larger than the limit of ${mebibytes(limit)}`);
    chunks.push(chunk);
  }
  const status = response.statusCode ?? 0;
  const headers = new Headers(response.headers as Record<string, string>);
  return { status, ok: status >= 200 && status < 300, headers, body: new TextDecoder().decode(Buffer.concat(chunks)) };
}
