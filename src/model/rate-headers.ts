import { sum } from 'es-toolkit';
import type { ReplyHeaders } from '../common/http.js';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** OpenAI writes resets as durations such as `6m0s`. */
function durationMs(text: string | null | undefined): number {
  const parts = Array.from(text?.matchAll(/([\d.]+)(ms|s|m|h)/g) ?? []);
  return sum(parts.map(([, amount, unit = '']) => Number(amount) * (UNIT_MS[unit] ?? 0)));
}

export function retryAfterMs(headers: ReplyHeaders | undefined): number | undefined {
  const after = headers?.get('retry-after');
  const readings = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after ?? '') - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

export function requestsRemaining(headers: ReplyHeaders): number {
  return Number(headers.get('x-ratelimit-remaining-requests') ?? Number.POSITIVE_INFINITY);
}

/** How long until an allowance that is used up comes back; zero when none is. */
export function exhaustedForMs(headers: ReplyHeaders): number {
  const waits = ['requests', 'tokens'].map((allowance) =>
    headers.get(`x-ratelimit-remaining-${allowance}`) === '0'
      ? durationMs(headers.get(`x-ratelimit-reset-${allowance}`))
      : 0,
  );
  return Math.max(...waits);
}
