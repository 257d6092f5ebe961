import { type Calibration, calibrate } from '../../analysis/calibrate.js';
import { openWorkspace } from '../../changes/workspace.js';
import { UsageError } from '../../common/errors.js';
import { stopSignal } from '../../common/signals.js';
import { plural } from '../../common/text.js';
import { oneLine } from '../../report/terminal.js';
import { planRun } from '../../run/plan.js';
import {
  type CommandDefinition,
  concurrencyOption,
  directoryOption,
  examples,
  type ProjectFlags,
  positiveInteger,
  workspaceOptions,
} from '../arguments.js';
import { aligned, complain, EXIT_CODES, print, say } from '../console.js';
import { showProgress } from '../progress.js';

const MOST_RUNS = 100;
const MOST_STEADY_CASES = 30;

interface CalibrateFlags extends ProjectFlags {
  runs: number;
  labels?: string;
  concurrency?: number;
  json?: boolean;
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

function passRates({ cases }: Calibration): string {
  const rated = cases
    .map(({ key, passed, failed }) => ({ key, passed, attempts: passed + failed }))
    .filter(({ attempts }) => attempts > 0);
  const shown = rated.filter(({ passed, attempts }) => rated.length <= MOST_STEADY_CASES || passed < attempts);
  shown.sort((a, b) => a.passed / a.attempts - b.passed / b.attempts);
  const rows = shown.map(({ key, passed, attempts }) => [
    oneLine(key),
    `${passed} of ${attempts}`,
    percent(passed / attempts),
  ]);
  const steady =
    rated.length > shown.length ? `\n${plural(rated.length - shown.length, 'case')} passed every time.` : '';
  return `${aligned([['Case', 'Passed', ''], ...rows])}${steady}`;
}

function describe(calibration: Calibration): string {
  const { judge, labels, thresholds } = calibration;
  const judgeRows = Object.entries(judge).map(([name, one]) => [
    name,
    String(one.answers),
    percent(one.sameScore),
    percent(one.flips),
  ]);
  const labelRows = Object.entries(labels ?? {}).map(([name, one]) => [
    name,
    String(one.answers),
    ...[one.sameScore, one.withinOne, one.sameVerdict].map(percent),
    one.kappa?.toFixed(2) ?? '',
    String(one.wronglyPassed),
    String(one.wronglyFailed),
  ]);
  const suggestions = Object.entries(thresholds).flatMap(([agent, limits]) => {
    const lines = Object.entries(limits).map(
      ([name, limit]) =>
        `  ${name}: { ${Object.entries(limit)
          .map((entry) => entry.join(': '))
          .join(', ')} }`,
    );
    return lines.length > 0
      ? [`# For ${agent}: the strictest limits that 95% of these attempts met.\nthresholds:\n${lines.join('\n')}`]
      : [];
  });
  const labelHeader = [
    'The judge against your labels',
    'Answers',
    'Same score',
    'Within 1',
    'Same verdict',
    'Kappa',
    'Wrongly passed',
    'Wrongly failed',
  ];
  return [
    passRates(calibration),
    judgeRows.length > 0 &&
      aligned([['The judge against itself', 'Answers', 'Same score', 'Verdict flips'], ...judgeRows]),
    labelRows.length > 0 && aligned([labelHeader, ...labelRows]),
    ...suggestions,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function calibrateAgents(selectors: string[], flags: CalibrateFlags): Promise<void> {
  if (flags.runs < 2 || flags.runs > MOST_RUNS) throw new UsageError(`Give --runs a number from 2 to ${MOST_RUNS}.`);
  const signal = stopSignal();
  const plan = await planRun(await openWorkspace(workspaceOptions(flags)), { selectors });
  const observer = flags.json || !process.stdout.isTTY ? undefined : showProgress();
  const calibration = await calibrate(plan, { ...flags, signal, observer });
  observer?.end();
  if (flags.json) print(JSON.stringify(calibration, null, 2));
  else say(describe(calibration));
  if (calibration.errors.length === 0) return;
  complain(`\nThese figures are incomplete:\n${calibration.errors.slice(0, 3).join('\n')}`);
  process.exitCode = EXIT_CODES.error;
}

export const calibrateCommand: CommandDefinition = (program) =>
  program
    .command('calibrate')
    .description('measure the noise in an unchanged agent and its judge, and suggest thresholds')
    .argument('[selectors...]', 'as for "run"')
    .option('--runs <n>', 'attempts per case, and gradings per fixed answer', positiveInteger, 5)
    .option(
      '--labels <file>',
      'a table of answers that you have scored: user, expected, answer, and a column per dimension',
    )
    .option('--json', 'print the figures as JSON')
    .addOption(concurrencyOption())
    .addOption(directoryOption())
    .addHelpText('after', examples('greenroom calibrate support --runs 10 --labels labels.csv'))
    .action(calibrateAgents);
