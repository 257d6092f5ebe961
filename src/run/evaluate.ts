import { dropBrokenBases } from '../base/broken-base.js';
import { type Deferred, deferred } from '../common/async.js';
import { groupBy, mapValues } from '../common/collections.js';
import { messageOf, UsageError } from '../common/errors.js';
import { keepHeapSmall } from '../common/heap.js';
import { Engine } from '../conversation/conversations.js';
import { Traffic } from '../model/traffic.js';
import { caseKey, type Results } from '../results/results.js';
import { decide } from '../verdict/decide.js';
import { decideCase } from '../verdict/decide-case.js';
import { estimateWork, type Work } from './estimate.js';
import type { RunOptions } from './options.js';
import type { Plan } from './plan.js';
import { type Job, prepareRun } from './prepare.js';
import { attemptsWanted, isWindingDown, type Production, settleCase } from './run-case.js';
import { Cast } from './variants.js';

// Enough open cases to keep every endpoint full, and few enough that a stopped run has finished most of what it began.
const OPEN_CASES_PER_CALL = 2;
const MANY_CASES = 1_000;

/** What the jobs still need, after reuse. */
export function workOf(jobs: Job[], rerun?: boolean): Work[] {
  return jobs.map((job) => {
    const { head, base } = attemptsWanted(job, rerun);
    return { config: job.config, testCase: job.testCase, attempts: head + base };
  });
}

/** Longest conversations first, so that none is left to finish alone. One agent at a time needs fewer processes. */
function inRunningOrder(jobs: Job[]): Job[] {
  const byLength = jobs.toSorted((a, b) => b.testCase.turns.length - a.testCase.turns.length);
  const groupOf = ({ config, testCase: { hooks, suiteFile } }: Job): unknown =>
    hooks.beforeSuite || hooks.afterSuite ? suiteFile : config.implementation.kind === 'prompt' || config;
  return [...groupBy(byLength, groupOf).values()].flat();
}

function countdown<K>(jobs: Job[], keyOf: (job: Job) => K): (job: Job) => boolean {
  const left = new Map(Array.from(groupBy(jobs, keyOf), ([key, group]) => [key, group.length]));
  return (job) => {
    const remaining = (left.get(keyOf(job)) ?? 0) - 1;
    left.set(keyOf(job), remaining);
    return remaining === 0;
  };
}

async function runJobs(
  jobs: Job[],
  production: Production,
  { observer, rerun = false }: RunOptions,
  hasBase: boolean,
): Promise<void> {
  const { engine, cast, traffic } = production;
  const endsSuite = countdown(jobs, ({ testCase }) => testCase.suiteFile);
  const endsAgent = countdown(jobs, ({ config }) => config);
  const open = new Set<Promise<void>>();
  let vacancy: Deferred<void> | undefined;

  async function run(job: Job): Promise<void> {
    observer?.started?.(caseKey(job.evidence));
    await settleCase(job, production, rerun);
    observer?.settled?.(decideCase(job.evidence, job.testCase.settings.rules, hasBase).result);
    if (endsSuite(job)) engine.endSuite(job.testCase.suiteFile);
    if (endsAgent(job)) cast.dismiss(job.config);
  }

  for (const job of inRunningOrder(jobs)) {
    while (open.size >= OPEN_CASES_PER_CALL * traffic.capacity) {
      vacancy = deferred();
      await vacancy.promise;
    }
    if (isWindingDown(traffic)) break;
    const running: Promise<void> = run(job)
      .catch((error) => traffic.halt(error))
      .finally(() => {
        open.delete(running);
        vacancy?.resolve();
      });
    open.add(running);
  }
  await Promise.all(open);
}

/** Carries out a plan. Whatever goes wrong after the first call is in the results, with all that had finished. */
export async function evaluate(plan: Plan, options: RunOptions = {}): Promise<Results> {
  const { workspace, base, agentsAt } = plan;
  const { environment, project, repository } = workspace;
  if (plan.agents.flatMap(({ suites }) => suites.flatMap(({ cases }) => cases)).length > MANY_CASES) keepHeapSmall();
  try {
    const { evidence, jobs } = await prepareRun(plan, options);
    if (project.budget?.cost !== undefined) {
      const [unpriced] = (await estimateWork(workspace, workOf(jobs, options.rerun))).unpricedModels;
      if (unpriced)
        throw new UsageError(`"budget.cost" needs the price of ${unpriced}. Add it under "prices" in greenroom.yaml.`);
    }
    options.observer?.planned?.(evidence);

    const budget = mapValues(project.budget ?? {}, (whole) => whole / (options.shard?.count ?? 1));
    const traffic = new Traffic({ environment, budget, concurrency: options.concurrency, signal: options.signal });
    const engine = new Engine(repository.root, traffic);
    const other = base ?? agentsAt;
    const cast = new Cast(workspace, traffic, {
      other: other && { base: other, footprints: plan.footprints },
      commitUnderTest: options.run?.commit,
      observer: options.observer,
    });
    for (const { config, runs } of plan.agents) if (agentsAt && runs) await cast.standIn(config);
    await runJobs(jobs, { engine, cast, traffic }, options, base !== undefined);
    cast.dismiss();
    // Thresholds now decide these, which may take further attempts on head.
    const headAlone = new Cast(workspace, traffic, { commitUnderTest: options.run?.commit });
    await runJobs(dropBrokenBases(jobs), { engine, cast: headAlone, traffic }, {}, true);
    headAlone.dismiss();
    await engine.close();

    const stopped = traffic.stop.aborted
      ? environment.mask(messageOf(traffic.stop.reason))
      : traffic.spending.exhausted;
    traffic.halt(new Error('The run is over.'));
    evidence.errors.push(...(stopped ? [stopped] : []), ...engine.errors);
    evidence.run.spent = traffic.spending.spent;
    evidence.run.ms = Date.now() - Date.parse(evidence.run.startedAt);
    return decide(evidence);
  } finally {
    await (base ?? agentsAt)?.close();
  }
}
