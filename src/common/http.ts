import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { mebibytes } from './limits.js';

const UTF8 = new TextDecoder();

export interface HttpRequest {
  method?: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** The most bytes of reply. */
  limit: number;
}

/** By lower-case name. */
export type ReplyHeaders = { get(name: string): string | null | undefined };

export interface HttpReply {
  status: number;
  ok: boolean;
  headers: Map<string, string>;
  body: string;
}

/**
 * One request, read to its end; redirects are not followed. `fetch` would take three times the CPU and memory, and
 * gives up after five minutes whatever the user's `timeout`.
 */
export function exchange(url: string, { body, limit, ...options }: HttpRequest): Promise<HttpReply> {
  const request = /^https:/i.test(url) ? httpsRequest : httpRequest;
  return new Promise((resolve, reject) => {
    const read = (response: IncomingMessage): void => {
      const chunks: Buffer[] = [];
      let size = 0;
      response.on('error', reject).on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size <= limit) chunks.push(chunk);
        else response.destroy(new RangeError(`it is larger than the limit of ${mebibytes(limit)}`));
      });
      response.on('end', () => {
        const status = response.statusCode ?? 0;
        const headers = new Map(Object.entries(response.headers as Record<string, string>));
        resolve({ status, ok: status >= 200 && status < 300, headers, body: UTF8.decode(Buffer.concat(chunks)) });
      });
    };
    request(url, options, read).on('error', reject).end(body);
  });
}

export function isLoopback(url: string): boolean {
  return URL.canParse(url) && /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}
