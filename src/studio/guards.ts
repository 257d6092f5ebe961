import { timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { hashBytes } from '../common/hash.js';
import { refuse } from './requests.js';

/**
 * Blocks web pages from reaching this server through DNS rebinding or a cross-origin request. An IP address cannot be
 * rebound, so it is always accepted as the host.
 */
export function sameSiteOnly(names: string[]): MiddlewareHandler {
  const allowed = new Set(['localhost', ...names].map((name) => name.toLowerCase()));
  return ({ req }, next) => {
    const host = req.header('host')?.toLowerCase() ?? '';
    const name = host.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
    if (!allowed.has(name) && !isIP(name))
      refuse(403, `This server does not answer to the name "${name}". Use its address, or start it with --allow-host.`);
    const origin = req.header('origin')?.toLowerCase();
    if (origin !== undefined && origin.replace(/^https?:\/\//, '') !== host)
      refuse(403, 'Requests from other origins are refused. Call the service from a program, not from a web page.');
    return next();
  };
}

export function bearerOnly(token: string): MiddlewareHandler {
  // Hashes are compared because they have a fixed length, so timing does not reveal the token's length.
  const expected = Buffer.from(hashBytes(token));
  return (context, next) => {
    const given = /^bearer +(.+)$/i.exec(context.req.header('authorization') ?? '')?.[1] ?? '';
    if (timingSafeEqual(Buffer.from(hashBytes(given)), expected)) return next();
    context.header('www-authenticate', 'Bearer');
    return refuse(
      401,
      'The token is missing or wrong. Send "Authorization: Bearer TOKEN", with GREENROOM_TOKEN or the token in the link that "greenroom serve" printed.',
    );
  };
}
