import type { Case } from '../config/project.js';
import type { Shard } from './options.js';

/** How many of an agent's calls a case takes up front. */
function weightOf({ enabled, turns, settings }: Case): number {
  return enabled ? turns.length * settings.rules.repeat : 0;
}

/** Gives the heaviest case left to the lightest shard. Every shard works this out alike, from the plan alone. */
export function casesOfShard(cases: Case[], { index, count }: Shard): Set<Case> {
  const loads = new Array<number>(count).fill(0);
  const own = new Set<Case>();
  for (const testCase of cases.toSorted((a, b) => weightOf(b) - weightOf(a))) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] = (loads[lightest] ?? 0) + weightOf(testCase);
    if (lightest === index - 1) own.add(testCase);
  }
  return own;
}
