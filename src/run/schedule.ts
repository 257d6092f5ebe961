import PQueue from 'p-queue';
import { groupBy } from '../common/collections.js';
import type { PreparedCase } from './prepare.js';
import type { RunContext } from './run-case.js';
import { isWindingDown } from './run-case.js';

// Enough open cases to keep every endpoint full, and few enough that a stopped run has finished most of what it began.
const OPEN_CASES_PER_CALL = 2;

/** Longest conversations first, so that none is left to finish alone. One agent at a time needs fewer processes. */
function inRunningOrder(cases: PreparedCase[]): PreparedCase[] {
  const byLength = cases.toSorted((a, b) => b.testCase.turns.length - a.testCase.turns.length);
  const groupOf = ({ config, testCase: { hooks, suiteFile } }: PreparedCase): unknown =>
    hooks.beforeSuite || hooks.afterSuite ? suiteFile : config.implementation.kind === 'prompt' || config;
  return [...groupBy(byLength, groupOf).values()].flat();
}

function countdown<K>(cases: PreparedCase[], keyOf: (one: PreparedCase) => K): (one: PreparedCase) => boolean {
  const left = new Map(Array.from(groupBy(cases, keyOf), ([key, group]) => [key, group.length]));
  return (one) => {
    const remaining = (left.get(keyOf(one)) ?? 0) - 1;
    left.set(keyOf(one), remaining);
    return remaining === 0;
  };
}

/**
 * Calls `run` for each case, a limited number at a time. A suite's hooks and an agent's processes end after their last
 * case.
 */
export async function schedule(
  cases: PreparedCase[],
  context: RunContext,
  run: (one: PreparedCase) => Promise<void>,
): Promise<void> {
  const { conversations, variants, traffic } = context;
  const endsSuite = countdown(cases, ({ testCase }) => testCase.suiteFile);
  const endsAgent = countdown(cases, ({ config }) => config);
  const queue = new PQueue();

  for (const one of inRunningOrder(cases)) {
    queue.concurrency = OPEN_CASES_PER_CALL * traffic.capacity;
    await queue.onSizeLessThan(1);
    if (isWindingDown(traffic)) break;
    void queue.add(async () => {
      await run(one).catch((error) => traffic.halt(error));
      if (endsSuite(one)) conversations.endSuite(one.testCase.suiteFile);
      if (endsAgent(one)) for (const variant of [variants.head, variants.base]) variant?.close(one.config);
    });
  }
  await queue.onIdle();
  for (const variant of [variants.head, variants.base]) variant?.close();
}
