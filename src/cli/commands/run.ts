import { once } from 'es-toolkit';
import { locateProject, openWorkspace } from '../../changes/workspace.js';
import { stopSignal } from '../../common/signals.js';
import type { Shard } from '../../run/options.js';
import { planRun } from '../../run/plan.js';
import { prepareRun } from '../../run/prepare.js';
import { Batches } from '../../store/batches.js';
import { historyOf } from '../../store/history.js';
import { evaluateAndKeep } from '../../store/keep-run.js';
import { clearOutputs } from '../../store/outputs.js';
import {
  type CommandDefinition,
  concurrencyOption,
  directoryOption,
  examples,
  type ProjectFlags,
  shard,
  workspaceOptions,
} from '../arguments.js';
import { finishRun } from '../finish.js';
import { showProgress } from '../progress.js';

const FIRST_REQUESTS_MS = 250;

interface RunFlags extends ProjectFlags {
  base?: string;
  all?: boolean;
  out?: string;
  concurrency?: number;
  shard?: Shard;
  reuse?: boolean;
}

async function run(selectors: string[], flags: RunFlags): Promise<void> {
  const signal = stopSignal();
  const location = await locateProject(workspaceOptions(flags));
  const batches = new Batches(location);
  const folder = flags.out ?? batches.latestFolder;
  await clearOutputs(folder);

  const workspace = await openWorkspace(workspaceOptions(flags), location);
  const plan = await planRun(workspace, {
    selectors,
    all: flags.all,
    base: flags.base === undefined ? undefined : { ref: flags.base },
  });
  const running = plan.agents.filter(({ runs }) => runs).map(({ config }) => config.name);
  const storedRuns = flags.reuse ? await batches.reusable(running) : [];
  const prepared = await prepareRun(plan, { shard: flags.shard, storedRuns });
  const observer = showProgress();
  // The report's history is read while the run waits for its first answers.
  const history = once(() => historyOf(prepared.outline, batches, 'brief').catch(() => ({})));
  setTimeout(history, FIRST_REQUESTS_MS).unref();
  const kept = await evaluateAndKeep(prepared, batches, { concurrency: flags.concurrency, signal, observer });
  observer.end();
  await finishRun(kept, folder, { batches, history: history() });
}

export const runCommand: CommandDefinition = (program) =>
  program
    .command('run')
    .description('evaluate a case, a suite, an agent, everything, or what changed')
    .argument('[selectors...]', 'agent, agent/suite or agent/suite/case (default: everything)')
    .option(
      '--base <ref>',
      'run the agents changed since the merge base with this, uncommitted work included, and report deltas',
    )
    .option('--all', 'with --base, run unchanged agents too')
    .option('--reuse', 'take attempts from recent batches where nothing that matters has changed')
    .option('--out <folder>', 'where to write the results (default: .greenroom/latest)')
    .addOption(concurrencyOption())
    .option('--shard <i/n>', 'run one of n balanced parts; "greenroom merge" joins them', shard)
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom run --base main', 'greenroom run support/refunds/late-refund'))
    .action(run);
