import { destinationIn } from '../authoring/record/destination.js';
import { recordCase } from '../authoring/record/new-case.js';
import type { RecordingReport } from '../authoring/record/notes.js';
import { refreshCases } from '../authoring/record/refresh.js';
import { readWorkspace, type UncheckedWorkspace } from '../changes/workspace.js';
import { UsageError } from '../common/errors.js';
import { stopSignal } from '../common/signals.js';
import { caseKey } from '../results/results.js';
import { type ProjectFlags, workspaceOptions } from './arguments.js';
import type { CaseFlags } from './case-options.js';
import { complain, EXIT_CODES, say } from './console.js';
import { TerminalSpeaker } from './record-speaker.js';

const USUAL_SUITE = 'recorded';

export interface RecordFlags extends ProjectFlags, CaseFlags {
  refresh?: boolean;
  expected?: boolean;
  keepSnapshots?: boolean;
  concurrency?: number;
}

async function refresh(
  workspace: UncheckedWorkspace,
  selectors: string[],
  flags: RecordFlags,
): Promise<RecordingReport> {
  if (flags.param) throw new UsageError('--param is for a new case. Edit "params" in the suite, then refresh.');
  return refreshCases(workspace, selectors, { ...flags, signal: stopSignal() });
}

async function talk(workspace: UncheckedWorkspace, selectors: string[], flags: RecordFlags): Promise<RecordingReport> {
  if (selectors.length > 1)
    throw new UsageError('Name one place for the new case, or add --refresh to replay existing ones.');
  const [agent = '', suite, ...id] = selectors.join('').split('/');
  const destination = destinationIn(workspace, agent, suite || USUAL_SUITE);
  const options = { id: id.join('/') || undefined, params: flags.param ?? {}, now: flags.now, signal: stopSignal() };
  const speaker = new TerminalSpeaker(options.signal, (text) => workspace.environment.mask(text));
  return recordCase(destination, options, speaker).finally(() => speaker.close());
}

export async function record(selectors: string[], flags: RecordFlags): Promise<void> {
  const workspace = await readWorkspace(workspaceOptions(flags));
  const cases = workspace.project.agents.flatMap(({ suites }) => suites.flatMap((suite) => suite.cases));
  const namesACase = cases.some((testCase) => selectors.includes(caseKey(testCase)));
  const refreshes = namesACase || flags.refresh || flags.expected || flags.keepSnapshots;
  const { lines, errors } = await (refreshes ? refresh : talk)(workspace, selectors, flags);
  for (const error of errors) complain(error);
  for (const line of lines) say(line);
  if (errors.length > 0) process.exitCode = EXIT_CODES.error;
}
