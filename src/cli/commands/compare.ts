import { type ComparedCase, compare } from '../../analysis/compare.js';
import { locateProject, openWorkspace } from '../../changes/workspace.js';
import { messageOf, UsageError } from '../../common/errors.js';
import { stopSignal } from '../../common/signals.js';
import { formatCount, plural } from '../../common/text.js';
import { formatDelta } from '../../report/numbers.js';
import { totals } from '../../report/summary.js';
import { oneLine } from '../../report/terminal.js';
import type { Results } from '../../results/conclusions.js';
import { digestOf, labelOf } from '../../results/digest.js';
import { type Plan, planRun } from '../../run/plan.js';
import { prepareRun } from '../../run/prepare.js';
import { Batches } from '../../store/batches.js';
import { evaluateAndKeep } from '../../store/keep-run.js';
import {
  type CommandDefinition,
  concurrencyOption,
  directoryOption,
  examples,
  type ProjectFlags,
  workspaceOptions,
} from '../arguments.js';
import { aligned, complain, EXIT_CODES, print, say } from '../console.js';
import { storedRun } from '../stored-runs.js';

const WORKING_TREE = '.';
const MOST_UNCHANGED = 30;

interface CompareFlags extends ProjectFlags {
  refs?: string[];
  concurrency?: number;
  all?: boolean;
  json?: boolean;
}

async function runAtRefs(selectors: string[], refs: string[], flags: CompareFlags): Promise<Results[]> {
  const signal = stopSignal();
  const workspace = await openWorkspace(workspaceOptions(flags));
  const plans: Plan[] = [];
  for (const ref of refs)
    plans.push(await planRun(workspace, { selectors, agentsAt: ref === WORKING_TREE ? undefined : ref }));
  const runs: Results[] = [];
  for (const [index, plan] of plans.entries()) {
    complain(`Evaluating at ${refs[index]}…`);
    const options = { concurrency: flags.concurrency, signal };
    const { results, failure } = await evaluateAndKeep(await prepareRun(plan), new Batches(workspace.project), options);
    if (failure) complain(`  The run could not be kept as a batch (${messageOf(failure)}).`);
    const [error] = [...results.errors, ...results.cases.flatMap((one) => one.error ?? [])];
    if (error) {
      complain(`  Not everything could be evaluated: ${error}`);
      process.exitCode = EXIT_CODES.error;
    }
    runs.push(results);
  }
  return runs;
}

function figureRow(name: string, values: (number | null)[]): string[] {
  const digits = name === 'tokens' ? 0 : 2;
  const [first] = values;
  const cells = values.map((value) =>
    value === null ? '' : `${value.toFixed(digits)} ${formatDelta(value - (first ?? value), digits)}`,
  );
  return [`  ${oneLine(name)}`, ...cells];
}

function varies({ statuses, dimensions: { tokens: _, ...scores } }: ComparedCase): boolean {
  return [statuses, ...Object.values(scores)].some((values) => new Set<unknown>(values).size > 1);
}

async function compareRuns(names: string[], flags: CompareFlags): Promise<void> {
  const columns = flags.refs ?? names;
  if (columns.length < 2)
    throw new UsageError(
      'Name at least two batches, or give --refs at least two git refs. See "greenroom compare --help".',
    );
  const batches = new Batches(await locateProject(workspaceOptions(flags)));
  const runs = flags.refs
    ? await runAtRefs(names, flags.refs, flags)
    : await Promise.all(names.map((name) => storedRun(name, batches)));
  const { cases, means } = compare(runs);
  if (!cases.some(({ statuses }) => statuses.filter(Boolean).length > 1)) {
    throw new UsageError('These runs have no case in common. Compare runs of one suite, on one version of it.');
  }
  const labels = runs.map((results, index) => ({
    name: columns[index] ?? '',
    id: results.run.id,
    label: labelOf(digestOf(results)),
  }));
  if (flags.json) return print(JSON.stringify({ runs: labels, means, cases }, null, 2));

  const shown = flags.all || cases.length <= MOST_UNCHANGED ? cases : cases.filter(varies);
  const passed = runs
    .map(totals)
    .map(
      (counts) =>
        `${formatCount(counts.passed)} of ${formatCount(counts.passed + counts.failed + counts.error)} passed`,
    );
  say(`${aligned(labels.map(({ name, label }) => [name, label]))}\n`);
  say(
    aligned([
      ['', ...columns],
      ...shown.flatMap(({ key, statuses, dimensions, testDiffers }) => [
        [`${oneLine(key, 70)}${testDiffers ? ' *' : ''}`, ...statuses.map((status) => status ?? 'not run')],
        ...Object.entries(dimensions).map(([name, values]) => figureRow(name, values)),
      ]),
      [],
      ['All cases', ...passed],
      ...Object.entries(means).map(([name, values]) => figureRow(name, values)),
    ]),
  );
  if (shown.length < cases.length)
    say(`\n${plural(cases.length - shown.length, 'case')} scored the same in every run; --all shows them.`);
  if (cases.some(({ testDiffers }) => testDiffers))
    say('\n* The case or its judge differs between these runs. Compare on a published version to rule that out.');
}

export const compareCommand: CommandDefinition = (program) =>
  program
    .command('compare')
    .description('set batches, or an agent at several git refs, side by side per case and dimension')
    .argument('[names...]', 'batches, results files or their folders; with --refs, what to run, as for "run"')
    .option('--refs <refs...>', `evaluate the agent as it is at each of these; "${WORKING_TREE}" is the working tree`)
    .option('--all', `list unchanged cases too, when there are more than ${MOST_UNCHANGED}`)
    .option('--json', 'print the comparison as JSON')
    .addOption(concurrencyOption())
    .addOption(directoryOption())
    .addHelpText(
      'after',
      examples('greenroom compare previous latest', 'greenroom compare support/faq@1 --refs HEAD~2 HEAD~1 HEAD'),
    )
    .action(compareRuns);
