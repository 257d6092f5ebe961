import { mapValues } from 'es-toolkit';
import { codeIn } from '../agents/implementation.js';
import { groupBy } from '../common/collections.js';
import { messageOf, UsageError } from '../common/errors.js';
import { Conversations } from '../conversation/conversations.js';
import { Traffic } from '../model/traffic.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import type { Attempt, CaseEvidence, Evidence } from '../results/evidence.js';
import { redactAttempt, redactCase, redactRun } from '../results/redact.js';
import type { SideName } from '../results/results.js';
import { caseKey } from '../results/results.js';
import { Scorer } from '../scoring/scorer.js';
import type { Environment } from '../secrets/environment.js';
import { apologyOnBase } from '../verdict/broken-base.js';
import { decide } from '../verdict/decide.js';
import { decideCase } from '../verdict/decide-case.js';
import type { Work } from './estimate.js';
import { estimateWork } from './estimate.js';
import { keepHeapSmall } from './heap.js';
import type { RunOptions } from './options.js';
import type { PreparedCase, PreparedRun } from './prepare.js';
import { runsReusedIn } from './reuse.js';
import type { RunContext } from './run-case.js';
import { firstAttempts, runCase } from './run-case.js';
import { schedule } from './schedule.js';
import { variantsOf } from './variants.js';

const MANY_CASES = 1_000;
const LONGEST_QUOTE = 200;

/** The attempts that each case needs first, less the stored ones that are ready for it. */
export function workOf({ cases, plan, rerun }: PreparedRun): Work[] {
  return cases.map((one) => {
    const wanted = firstAttempts(one, plan.base !== undefined, rerun);
    const unpaid = (side: SideName): number =>
      Math.max(0, wanted[side] - one.reserve[side].filter(({ keeps }) => keeps).length);
    return { config: one.config, testCase: one.testCase, attempts: unpaid('head') + unpaid('base') };
  });
}

async function refuseUnpricedBudget(prepared: PreparedRun): Promise<void> {
  const { workspace } = prepared.plan;
  if (workspace.project.budget?.cost === undefined) return;
  const [unpriced] = (await estimateWork(workspace, workOf(prepared))).unpricedModels;
  if (unpriced)
    throw new UsageError(`"budget.cost" needs the price of ${unpriced}. Add it under "prices" in greenroom.yaml.`);
}

function resultOf({ testCase }: PreparedCase, evidence: CaseEvidence): CaseResult {
  return decideCase(evidence, testCase.settings.rules, evidence.baseAttempts !== undefined).result;
}

/**
 * Finds each agent whose base only apologises. Returns its cases with that doubt on base's attempts, and the reason.
 */
function withBrokenBases(
  found: Map<PreparedCase, CaseEvidence>,
  { excerpt }: Environment,
): { agent: string; doubt: string; cases: Map<PreparedCase, CaseEvidence> }[] {
  const mayBeExcused = [...found].filter(([, { baseAttempts }]) => baseAttempts);
  return [...groupBy(mayBeExcused, ([{ config }]) => config)].flatMap(([config, all]) => {
    const apology =
      codeIn(config.implementation).length > 0
        ? apologyOnBase(all.map(([one, evidence]) => resultOf(one, evidence)))
        : undefined;
    if (apology === undefined) return [];
    const doubt = `It seems not to work, since its only answer to every case is: ${excerpt(apology, LONGEST_QUOTE)}`;
    const inDoubt = (attempt: Attempt): Attempt => (attempt.variant === 'base' ? { ...attempt, doubt } : attempt);
    const cases = new Map(
      all.map(([one, evidence]) => [one, { ...evidence, baseAttempts: evidence.baseAttempts?.map(inDoubt) }]),
    );
    return { agent: config.name, doubt, cases };
  });
}

/** Converses and scores until every case has its attempts, and returns them with all else that the run found. */
async function gatherEvidence(prepared: PreparedRun, { concurrency, signal, observer }: RunOptions): Promise<Evidence> {
  const { plan, outline, cases, rerun } = prepared;
  const { environment, project } = plan.workspace;
  const { mask } = environment;
  const budget = mapValues(project.budget ?? {}, (whole) => whole && whole / (outline.run.shard?.count ?? 1));
  const traffic = new Traffic({ environment, budget, concurrency, signal });
  const context: RunContext = {
    traffic,
    conversations: new Conversations(project.root, traffic),
    scorer: new Scorer(project.root, traffic),
    variants: variantsOf(prepared, traffic, observer),
    attempted: (testCase, side, attempt) =>
      observer?.attempted?.(caseKey(testCase), side, redactAttempt(attempt, mask)),
  };

  const found = new Map(cases.map((one) => [one, one.evidence]));
  await schedule(cases, context, async (one) => {
    observer?.started?.(caseKey(one.evidence));
    const evidence = await runCase(one, context, rerun);
    found.set(one, evidence);
    observer?.finished?.(redactCase(resultOf(one, evidence), mask));
  });

  // Thresholds now decide what a broken base had excused, which may take further attempts on head.
  const unavailable = new Map(context.variants.base?.unavailable);
  const headAlone = { ...context, variants: { head: context.variants.head } };
  for (const { agent, doubt, cases: doubted } of withBrokenBases(found, environment)) {
    unavailable.set(agent, doubt);
    for (const [one, evidence] of doubted) found.set(one, evidence);
    await schedule([...doubted.keys()], headAlone, async (one) => {
      const again = { ...one, evidence: doubted.get(one) ?? one.evidence, reserve: { head: [], base: [] } };
      found.set(one, await runCase(again, headAlone, false));
    });
  }
  const hookErrors = await context.conversations.close();
  context.scorer.close();

  const stopped = traffic.stop.aborted ? messageOf(traffic.stop.reason) : traffic.spending.exhausted;
  traffic.halt(new Error('The run is over.'));
  return {
    ...evidenceOf(outline, [...found.values()]),
    run: { ...outline.run, spent: traffic.spending.spent, ms: Date.now() - Date.parse(outline.run.startedAt) },
    agents: outline.agents.map((agent) => ({ ...agent, baseUnavailable: unavailable.get(agent.name) })),
    errors: [...(stopped ? [stopped] : []), ...hookErrors],
  };
}

function evidenceOf(outline: PreparedRun['outline'], cases: CaseEvidence[]): Evidence {
  return { ...outline, reusedRuns: runsReusedIn(cases, outline.reusedRuns), cases };
}

/**
 * Carries out a run. Whatever goes wrong after the first call is in the results, with all that had finished. Secrets
 * are masked only once the verdict is reached, so that none can change it.
 */
export async function evaluate(prepared: PreparedRun, options: RunOptions = {}): Promise<Results> {
  const { workspace, base, agentsAt } = prepared.plan;
  const { mask } = workspace.environment;
  if (prepared.cases.length > MANY_CASES) keepHeapSmall();
  try {
    await refuseUnpricedBudget(prepared);
    options.observer?.planned?.(
      redactRun(
        evidenceOf(
          prepared.outline,
          prepared.cases.map(({ evidence }) => evidence),
        ),
        mask,
      ),
    );
    return redactRun(decide(await gatherEvidence(prepared, options)), mask);
  } finally {
    await (base ?? agentsAt)?.close();
  }
}
