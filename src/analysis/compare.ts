import { mean } from 'es-toolkit';
import { groupBy, own } from '../common/collections.js';
import type { CaseResult, Results, Status } from '../results/conclusions.js';
import { amountOf, isDeviation, totalMeasures } from '../results/measures.js';
import { caseKey } from '../results/results.js';

export interface Comparison {
  /** Each list has an entry for each run, which is null where that run lacks the figure. */
  cases: ComparedCase[];
  /** The mean of each dimension over the cases that every run scored on it. */
  means: Record<string, number[]>;
}

export interface ComparedCase {
  key: string;
  statuses: (Status | null)[];
  /** Average scores, and total tokens. */
  dimensions: Record<string, (number | null)[]>;
  /** The runs did not ask or score this case alike, so its figures do not measure the agent alone. */
  testDiffers: boolean;
}

function figuresOf({ dimensions, attempts, shown, status }: CaseResult): Record<string, number | undefined> {
  const scores = Object.entries(dimensions).flatMap(([name, { average }]) =>
    isDeviation(name) ? [] : [[name, average]],
  );
  const turns = status === 'passed' || status === 'failed' ? attempts[shown ?? -1]?.turns : undefined;
  return { ...Object.fromEntries(scores), tokens: turns && amountOf(totalMeasures(turns), 'tokens') };
}

function compareCase(key: string, found: (CaseResult | undefined)[]): ComparedCase {
  const figures = found.map((one) => (one ? figuresOf(one) : {}));
  const names = new Set(figures.flatMap((one) => Object.keys(one).filter((name) => one[name] !== undefined)));
  const tests = new Set(found.flatMap((one) => (one ? Object.values(one.fingerprints).join(' ') : [])));
  return {
    key,
    statuses: found.map((one) => one?.status ?? null),
    dimensions: Object.fromEntries(Array.from(names, (name) => [name, figures.map((one) => own(one, name) ?? null)])),
    testDiffers: tests.size > 1,
  };
}

/** Sets runs side by side, per case and dimension. */
export function compare(runs: Results[]): Comparison {
  const byKey = runs.map(({ cases }) => new Map(cases.map((one) => [caseKey(one), one])));
  const keys = new Set(byKey.flatMap((cases) => [...cases.keys()]));
  const cases = Array.from(keys, (key) =>
    compareCase(
      key,
      byKey.map((run) => run.get(key)),
    ),
  );
  const complete = cases.flatMap(({ dimensions }) =>
    Object.entries(dimensions).filter(([, values]) => !values.includes(null)),
  );
  const means = Array.from(
    groupBy(complete, ([name]) => name),
    ([name, group]) => [name, runs.map((_, index) => mean(group.map(([, values]) => values[index] ?? 0)))],
  );
  return { cases, means: Object.fromEntries(means) };
}
