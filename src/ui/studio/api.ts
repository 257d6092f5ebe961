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

/** Moves the token from the URL to local storage. Tabs may share it, since it expires when the server stops. */
export function takeTokenFromLink(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token === null) return false;
  localStorage.setItem(TOKEN_KEY, token);
  sessionStorage.removeItem(TOKEN_KEY);
  adjustRoute({ token: undefined });
  return true;
}

/** Stores a typed token for this tab only, because it may be long-lived. */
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
