import { describeSkipped, openWorkspace } from '../../changes/workspace.js';
import { formatCount, listSome, plural } from '../../common/text.js';
import { formatDollars } from '../../report/numbers.js';
import { testEditLines } from '../../report/summary.js';
import { type Estimate, estimateWork } from '../../run/estimate.js';
import { type Plan, planRun } from '../../run/plan.js';
import {
  type CommandDefinition,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { print, say } from '../console.js';

interface PlanFlags extends ProjectFlags {
  base?: string;
  all?: boolean;
  json?: boolean;
}

function describeEstimate(
  { agentCalls, judgeCalls, cost, unpricedAgents, unpricedModels }: Estimate,
  plan: Plan,
): string[] {
  const calls = agentCalls + judgeCalls;
  const unpriced = [...unpricedModels, ...unpricedAgents];
  const known = `about ${formatDollars(cost)}`;
  const price =
    unpriced.length === 0 ? known : `${cost > 0 ? `${known}, plus an ` : ''}unknown cost (${listSome(unpriced)})`;
  const { budget } = plan.workspace.project;
  const isOver =
    calls > (budget?.calls ?? Number.POSITIVE_INFINITY) || cost > (budget?.cost ?? Number.POSITIVE_INFINITY);
  return [
    `${plural(calls, 'call')} (${formatCount(agentCalls)} to agents, ${formatCount(judgeCalls)} to the judge${plan.base ? ', head and base together' : ''}), ${price}.`,
    'Tool rounds and confirming failures add to that; reuse takes from it.',
    ...(isOver ? ['That is over the budget in greenroom.yaml: the run would end in an error.'] : []),
  ];
}

async function plan(selectors: string[], flags: PlanFlags): Promise<void> {
  const workspace = await openWorkspace(workspaceOptions(flags));
  const made = await planRun(workspace, {
    selectors,
    all: flags.all,
    base: flags.base === undefined ? undefined : { ref: flags.base },
  });
  const { base, weakened, edited, unwatched } = made;
  const work = made.agents.flatMap(({ config, suites }) =>
    suites
      .flatMap(({ cases }) => cases.filter(({ enabled }) => enabled))
      .map((testCase) => ({ config, testCase, attempts: testCase.settings.rules.repeat * (base ? 2 : 1) })),
  );
  const estimate = await estimateWork(workspace, work);
  const agents = made.agents.map(({ config, runs, reason }) => ({
    name: config.name,
    ran: runs,
    reason,
    cases: runs ? work.filter((one) => one.config === config).length : 0,
  }));

  if (flags.json) {
    const isPriced = estimate.unpricedAgents.length + estimate.unpricedModels.length === 0;
    const totals = {
      ...estimate,
      calls: estimate.agentCalls + estimate.judgeCalls,
      cost: isPriced ? estimate.cost : null,
    };
    print(
      JSON.stringify(
        { base: base && { ref: base.ref, commit: base.commit }, agents, weakened, edited, unwatched, estimate: totals },
        null,
        2,
      ),
    );
    return;
  }
  const idle = agents.filter(({ ran }) => !ran).map(({ name }) => name);
  const lines = [
    ...agents
      .filter(({ ran }) => ran)
      .map(({ name, cases, reason }) => `${name} would run ${plural(cases, 'case')}: ${reason}`),
    ...(idle.length > 0 ? [`Would not run: ${listSome(idle, 10)}`] : []),
    ...(unwatched.length > 0 ? [`Changed, and watched by no agent: ${listSome(unwatched, 10)}`] : []),
    ...workspace.skipped.map(describeSkipped),
    ...testEditLines(made),
    ...(work.length > 0 ? describeEstimate(estimate, made) : ['Nothing to run.']),
  ];
  say(lines.join('\n'));
}

export const planCommand: CommandDefinition = (program) =>
  program
    .command('plan')
    .description('show what would run, why, and at what cost; calls no model')
    .argument('[selectors...]', 'as for "run"')
    .option('--base <ref>', 'plan for the agents changed since the merge base with this')
    .option('--all', 'with --base, include unchanged agents')
    .option('--json', 'print the plan as JSON')
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom plan --base main'))
    .action(plan);
