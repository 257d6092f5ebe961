import { sum } from 'es-toolkit';
import type { Spend } from './evidence.js';
import type { Measures, Usage } from './transcript.js';

export const DEVIATIONS = ['tokens', 'time', 'cost'] as const;
export type Deviation = (typeof DEVIATIONS)[number];

export function isDeviation(name: string): name is Deviation {
  return (DEVIATIONS as readonly string[]).includes(name);
}

export function amountOf(measures: Measures, deviation: Deviation): number | undefined {
  if (deviation === 'time') return measures.ms;
  if (deviation === 'cost') return measures.cost;
  return measures.usage && measures.usage.inputTokens + measures.usage.outputTokens;
}

/** A total with an unknown part is unknown. */
export function totalIfKnown(amounts: (number | undefined)[]): number | undefined {
  return amounts.every((amount) => amount !== undefined) ? sum(amounts) : undefined;
}

function totalUsage(parts: (Usage | undefined)[]): Usage | undefined {
  const total: Usage = { inputTokens: 0, outputTokens: 0 };
  for (const part of parts) {
    if (!part) return undefined;
    for (const key of Object.keys(part) as (keyof Usage)[]) {
      if (part[key]) total[key] = (total[key] ?? 0) + part[key];
    }
  }
  return total;
}

export function totalMeasures(parts: Measures[]): Measures {
  return {
    ms: sum(parts.map((part) => part.ms)),
    usage: totalUsage(parts.map((part) => part.usage)),
    cost: totalIfKnown(parts.map((part) => part.cost)),
  };
}

export function totalSpend(parts: Spend[]): Spend {
  const total = (key: keyof Spend): number => sum(parts.map((part) => part[key]));
  return {
    calls: total('calls'),
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    cost: total('cost'),
    unpriced: total('unpriced'),
  };
}
