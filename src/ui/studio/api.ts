import { adjustRoute } from '../route.js';

const TOKEN_KEY = 'greenroom-token';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The token in a printed link dies with its server, so other tabs may have it. It is taken out of the address. */
export function takeTokenFromLink(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token === null) return false;
  localStorage.setItem(TOKEN_KEY, token);
  sessionStorage.removeItem(TOKEN_KEY);
  adjustRoute({ token: undefined });
  return true;
}

/** One that was typed may be long-lived, and stays in this tab. */
export function keepTypedToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token.trim());
}

/** A GET without a body, and a POST with one. `path` is below `/api/`. */
export async function request<T>(path: string, body?: object): Promise<T> {
  const token = sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY) ?? '';
  const response = await fetch(`api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token.replace(/[^ -~]/g, '')}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: 'no-store',
  }).catch(() => {
    throw new Refusal(0, 'The studio cannot reach its server. Start "greenroom serve" again.');
  });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(response.status, reply.message);
  return reply;
}
