import { formatCount } from '../common/text.js';
import type { Spend } from '../results/evidence.js';
import type { Deviation } from '../results/measures.js';
import type { DimensionResult } from '../verdict/dimensions.js';

/** Formats with `least` decimals, adding more if rounding would make the value look equal to its limit. */
function decimals(value: number, least: number, limit: number | undefined): string {
  let digits = least;
  while (digits < 6 && limit !== undefined && Math.abs(value - limit) > 1e-9 && Number(value.toFixed(digits)) === limit)
    digits++;
  return value.toFixed(digits);
}

export function formatFigure(kind: DimensionResult['kind'], value: number, limit?: number): string {
  if (kind === 'quality') return decimals(value, 1, limit);
  if (kind === 'assertions') return decimals(value, 2, limit);
  const percent = decimals(value, 0, limit).replace(/^-(0(\.0+)?)$/, '$1');
  return percent.startsWith('-') ? `−${percent.slice(1)}%` : `+${percent}%`;
}

export function formatLimit(kind: DimensionResult['kind'], limit: number): string {
  return kind === 'deviation' ? `${limit < 0 ? '' : '+'}${limit}%` : String(limit);
}

/** Empty when the difference rounds to nothing. */
export function formatDelta(difference: number, digits = 1): string {
  const size = Math.abs(difference).toFixed(digits);
  return Number(size) === 0 ? '' : `${difference < 0 ? '▼' : '▲'}${size}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 59_500) return `${(ms / 1000).toFixed(ms < 10_000 ? 1 : 0)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function formatDollars(dollars: number): string {
  return `$${dollars === 0 || dollars >= 0.1 ? dollars.toFixed(2) : dollars.toFixed(1 - Math.floor(Math.log10(dollars))).replace(/0$/, '')}`;
}

export function formatAmount(deviation: Deviation, amount: number): string {
  return { tokens: formatCount, time: formatDuration, cost: formatDollars }[deviation](amount);
}

/** An unknown cost is never shown as zero. */
export function formatSpend({ calls, cost, unpriced }: Spend): string {
  if (unpriced === 0) return formatDollars(cost);
  return unpriced === calls ? 'unknown' : `at least ${formatDollars(cost)}`;
}
