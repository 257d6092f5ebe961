import type { UncheckedWorkspace } from '../../changes/workspace.js';
import { ConfigurationError, messageOf, UsageError } from '../../common/errors.js';
import { plural } from '../../common/text.js';
import { isSuiteFile } from '../../config/layout.js';
import type { Case, Suite } from '../../config/project.js';
import { scriptedUser } from '../../conversation/user.js';
import { caseKey } from '../../results/results.js';
import { resolveSelector, selectedSuites } from '../../run/select.js';
import { type Exchange, expectedFrom } from './conversation.js';
import { agentNamed, type Destination, destinationIn } from './destination.js';
import { problemsAround } from './draft-check.js';
import { type RecordingReport, unreportedResultsNote } from './notes.js';
import { exchangeOf, Recorder, snapshotAfter, withLiveTools } from './recorder.js';
import { SuiteDraft } from './suite-draft.js';

export interface RefreshOptions {
  /** Also replace each `expected` with the new answer. */
  expected?: boolean;
  /** Replay against the recorded tool results, and leave them as they are. */
  keepSnapshots?: boolean;
  now?: string;
  concurrency?: number;
  signal: AbortSignal;
}

interface Job {
  draft: SuiteDraft;
  /** Each case that is written out in the suite, with its index there. */
  cases: [index: number, testCase: Case][];
}

function refuseFaults(destination: Destination): void {
  const problems = problemsAround(destination, destination.workspace.problems);
  if (problems.length > 0) throw new ConfigurationError(problems);
}

async function jobsFor(workspace: UncheckedWorkspace, selectors: string[]): Promise<Job[]> {
  for (const [agentName = '', suiteName] of selectors.map((selector) => selector.split('/'))) {
    const { folder } = agentNamed(workspace, agentName);
    const unreadable = workspace.problems.filter(({ file }) => isSuiteFile(folder, file));
    if (suiteName) refuseFaults(destinationIn(workspace, agentName, suiteName));
    else if (unreadable.length > 0) throw new ConfigurationError(unreadable);
  }
  const selections = selectors.map((selector) => resolveSelector(workspace.project, selector));
  const jobs: Job[] = [];
  for (const agent of workspace.project.agents) {
    for (const { name, file, cases: selected } of selectedSuites(agent, selections)) {
      const destination = { workspace, agent, name, file };
      refuseFaults(destination);
      const wanted = new Set(
        selected.filter((one) => one.enabled || selections.some(({ testCase }) => testCase === one)),
      );
      const { cases: all } = agent.suites.find((suite) => suite.file === file) as Suite;
      const cases = [...all.entries()].filter(([, testCase]) => testCase.file === file && wanted.has(testCase));
      if (cases.length > 0) jobs.push({ draft: await SuiteDraft.open(destination), cases });
    }
  }
  if (jobs.length > 0) return jobs;
  throw new UsageError(
    'There is nothing to refresh: only enabled cases under "cases" can be, not the rows of a dataset.',
  );
}

async function refreshCase(
  recorder: Recorder,
  draft: SuiteDraft,
  [index, written]: Job['cases'][number],
  options: RefreshOptions,
): Promise<Exchange[]> {
  const testCase = { ...written, now: options.now ?? written.now };
  const replayed = options.keepSnapshots ? testCase : withLiveTools(testCase);
  const { turns: replies, error } = await recorder.hold(draft.destination.agent, replayed, scriptedUser(testCase));
  if (error !== undefined) throw new Error(error);
  const turns = replies.map(exchangeOf);
  const tools = options.keepSnapshots ? undefined : snapshotAfter(testCase, replies);
  if (tools && (tools.length > 0 || testCase.snapshot?.tools)) await draft.replaceSnapshot(index, testCase.id, tools);
  if (options.now) draft.edit({ set: ['cases', index, 'now'], to: options.now });
  turns.forEach(({ answer, baseline }, turn) => {
    const path = ['cases', index, 'turns', turn];
    const expected = options.expected && testCase.turns[turn]?.expected !== undefined && expectedFrom(answer);
    if (expected) draft.edit({ set: [...path, 'expected'], to: expected });
    draft.edit({ set: [...path, 'baseline'], to: baseline });
  });
  return turns;
}

/** Replays cases, and updates their baselines and snapshots. A case that ends in an error is left unchanged. */
export async function refreshCases(
  workspace: UncheckedWorkspace,
  selectors: string[],
  options: RefreshOptions,
): Promise<RecordingReport> {
  const jobs = await jobsFor(workspace, selectors);
  const recorder = new Recorder(workspace, { signal: options.signal, concurrency: options.concurrency });
  const outcome: RecordingReport = { lines: [], errors: [] };
  const fail = (subject: string, error: unknown): [] => {
    outcome.errors.push(workspace.environment.mask(`${subject} is left as it was. ${messageOf(error)}`));
    return [];
  };

  async function refreshSuite({ draft, cases }: Job): Promise<void> {
    const { file } = draft.destination;
    const replayed = await Promise.all(
      cases.map((one) => refreshCase(recorder, draft, one, options).catch((error) => fail(caseKey(one[1]), error))),
    );
    const count = replayed.filter((turns) => turns.length > 0).length;
    if (count === 0) return;
    await draft.save();
    const what = ['baselines', !options.keepSnapshots && 'snapshots', options.expected && 'expected answers'];
    outcome.lines.push(`Refreshed ${plural(count, 'case')} in ${file}: ${what.filter(Boolean).join(', ')}.`);
    if (!options.keepSnapshots) outcome.lines.push(...unreportedResultsNote(replayed.flat()));
  }

  await Promise.all(jobs.map((job) => refreshSuite(job).catch((error) => fail(job.draft.destination.file, error))));
  outcome.errors.push(...(await recorder.close()));
  if (outcome.lines.length > 0 && !options.expected && !options.keepSnapshots)
    outcome.lines.push('If the data has changed, the expected answers may need to as well: --expected replaces them.');
  return outcome;
}
