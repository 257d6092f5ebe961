import { groupBy } from '../common/collections.js';
import type { AgentEvidence, Evidence } from './evidence.js';
import { totalSpend } from './measures.js';
import { caseKey } from './results.js';

function shardLabel({ run: { shard = { index: 1, count: 1 } } }: Evidence): string {
  return `${shard.index}/${shard.count}`;
}

function mergeAgent(agent: AgentEvidence, shards: Evidence[]): AgentEvidence {
  const reasons = shards.map(({ agents }) => agents.find(({ name }) => name === agent.name)?.baseUnavailable);
  return { ...agent, baseUnavailable: reasons.find((reason) => reason !== undefined) };
}

/** Combines shards into the evidence of one run. A missing, repeated or foreign shard becomes one of its errors. */
export function merge(given: [Evidence, ...Evidence[]]): Evidence {
  const [reference] = given;
  const count = reference.run.shard?.count ?? 1;
  const belongs = ({ run }: Evidence): boolean => run.plan === reference.run.plan && (run.shard?.count ?? 1) === count;
  const errors = given
    .filter((shard) => !belongs(shard))
    .map(
      (shard) =>
        `Shard ${shardLabel(shard)} is from another commit, base, selection, split or version of Greenroom. Run all shards alike.`,
    );

  const byLabel = groupBy(given.filter(belongs), shardLabel);
  const shards: Evidence[] = [];
  for (let index = 1; index <= count; index++) {
    const [shard, repeated] = byLabel.get(`${index}/${count}`) ?? [];
    if (shard) shards.push(shard);
    else errors.push(`Shard ${index}/${count} is missing. Run it, then merge again.`);
    if (repeated) errors.push(`Shard ${index}/${count} was given more than once. Merge each shard once.`);
  }

  const order = new Map(reference.planned.map((key, index) => [key, index]));
  const ranked = shards.flatMap(({ cases }) => cases.map((one) => ({ one, rank: order.get(caseKey(one)) ?? 0 })));
  const started = Math.min(...shards.map(({ run }) => Date.parse(run.startedAt)));
  const ended = Math.max(...shards.map(({ run }) => Date.parse(run.startedAt) + run.ms));
  return {
    ...reference,
    run: {
      ...reference.run,
      shard: undefined,
      startedAt: new Date(started).toISOString(),
      ms: ended - started,
      spent: {
        agent: totalSpend(shards.map(({ run }) => run.spent.agent)),
        judge: totalSpend(shards.map(({ run }) => run.spent.judge)),
      },
    },
    agents: reference.agents.map((agent) => mergeAgent(agent, shards)),
    settings: Object.assign({}, ...shards.map(({ settings }) => settings)),
    errors: [...errors, ...shards.flatMap((shard) => shard.errors)],
    reusedRuns: [
      ...new Map(shards.flatMap(({ reusedRuns }) => reusedRuns.map((run) => [run.id, run] as const))).values(),
    ],
    cases: ranked.sort((a, b) => a.rank - b.rank).map(({ one }) => one),
  };
}
