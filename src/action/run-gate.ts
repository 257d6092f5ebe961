import { locateProject, openWorkspace } from '../changes/workspace.js';
import { plural } from '../common/text.js';
import { isDefaultBranchRun, type PullTarget, type Target } from '../github/event.js';
import { isFromFork } from '../github/pulls.js';
import { attemptUrl, runName, THIS_RUN, waitForRun } from '../github/runs.js';
import type { Status } from '../github/statuses.js';
import { blocks } from '../report/markdown.js';
import { headline } from '../report/summary.js';
import { renderTerminal } from '../report/terminal.js';
import type { Results } from '../results/conclusions.js';
import { evaluate } from '../run/evaluate.js';
import { planRun } from '../run/plan.js';
import { prepareRun } from '../run/prepare.js';
import { announceError, describeError } from './announcement.js';
import { planOptionsFor } from './checkout.js';
import { CommitStatus } from './commit-status.js';
import { consultEarlierRuns, FailureStands, trustedRuns, withoutNeedlessBase } from './earlier.js';
import type { Gate } from './gate.js';
import { readInputs } from './inputs.js';
import { logProgress } from './progress.js';
import { announceShards, endStep, publish, verdictOf, writeSummary } from './publish.js';
import { blocksAlone, countShards, mergeShards, storeShard } from './shards.js';
import type { Step } from './step.js';
import { storeResults } from './store-results.js';

/** From an event to a verdict on its commit. */

function logResults(step: Step, results: Results): void {
  step.log(renderTerminal(results, (_, text) => text));
}

/** A status that another run set for this pull request and base, once that run has ended. */
async function statusAfterEdit({ step, status }: Gate, target: PullTarget): Promise<Status | undefined> {
  let latest = status.earlier?.[0];
  if (latest?.state === 'pending' && latest.origin && latest.origin.run.id !== THIS_RUN.id) {
    step.log('Waiting for the run that is evaluating this commit.');
    await waitForRun(step.github, latest.origin.run.id, step.signal).catch(step.warn);
    latest = await status.read();
  }
  return latest?.origin?.base === target.baseBranch ? latest : undefined;
}

/** The commit's existing status, if it makes this step's evaluation unnecessary. */
async function existingVerdict(gate: Gate): Promise<Status | undefined> {
  const { target, inputs, status } = gate;
  const [latest] = status.earlier ?? [];
  if (inputs.mode === 'report' && latest?.origin && runName(latest.origin.run) === runName(THIS_RUN))
    return latest.state === 'success' || latest.state === 'failure' ? latest : undefined;
  if (inputs.shard || target.kind !== 'pull' || target.edit !== 'text' || THIS_RUN.attempt > 1) return undefined;
  const answer = await statusAfterEdit(gate, target);
  return answer?.state === 'pending' ? undefined : answer;
}

async function report(gate: Gate): Promise<void> {
  const results = await mergeShards(gate.step, gate.target.commit);
  logResults(gate.step, results);
  await publish(gate, await storeResults(gate, results, await trustedRuns(gate, results.base?.commit)));
}

async function planAndEvaluate(gate: Gate): Promise<void> {
  const { step, target, inputs, status } = gate;
  const { shard, concurrency } = inputs;
  const location = await locateProject(step.workspaceOptions);
  const planOptions = await planOptionsFor(location.repository, target);
  const workspace = await openWorkspace(step.workspaceOptions, location);
  step.useSecretsOf(workspace.environment);
  const plan = await planRun(workspace, planOptions);
  const { history, ...reuse } = await consultEarlierRuns(gate, plan);
  const run = { id: runName(THIS_RUN), url: attemptUrl(THIS_RUN), commit: target.commit };
  const whole = await prepareRun(plan, { ...reuse, run, shard });
  const prepared = isDefaultBranchRun(target) ? withoutNeedlessBase(whole) : whole;

  const shards = inputs.mode === 'plan' ? await countShards(step, prepared, inputs.maxShards) : 0;
  if (shards > 0 && !step.signal.aborted) {
    announceShards(shards);
    step.log(`The work is split into ${plural(shards, 'shard')}.`);
    return status.release();
  }
  const results = await evaluate(prepared, { concurrency, signal: step.signal, observer: logProgress(step) });
  logResults(step, results);
  if (!shard) return publish(gate, await storeResults(gate, results, history, workspace));
  await storeShard(step, results, shard);
  if (blocksAlone(results)) endStep(results.verdict, `in this shard, ${headline(results)}`);
}

async function conclude(gate: Omit<Gate, 'inputs'>, isShard: boolean, error: unknown): Promise<void> {
  const { step, status } = gate;
  if (error instanceof FailureStands) {
    // The status keeps the failed run's link, so that the next run looks for the same results.
    const description = 'This commit failed before, and that failure stands. Push a new commit.';
    if (!isShard) await status.finish({ state: 'failure', description, origin: error.failure.origin });
    await writeSummary(step, blocks('### ❌ Greenroom: the earlier failure stands', error.message));
    return endStep('failed', error.message);
  }
  step.log(describeError(error));
  const announcement = announceError(step, error);
  return isShard ? endStep('error', announcement.headline) : publish(gate, announcement);
}

export async function runGate(step: Step, target: Target, isShard: boolean): Promise<void> {
  const status = new CommitStatus(step, target);
  const fail = (error: unknown): Promise<void> => conclude({ step, target, status }, isShard, error);
  process.once('uncaughtException', (error) => void fail(error).finally(() => process.exit(1)));
  step.expectsRefusals = target.kind === 'pull' && isFromFork(target.pull);
  try {
    const gate = { step, target, status, inputs: readInputs() };
    await status.read();
    const answer = await existingVerdict(gate);
    if (answer) {
      step.log(`The commit has its verdict already: ${answer.description}`);
      return endStep(verdictOf(answer.state), answer.description);
    }
    if (step.signal.aborted) return endStep('error', 'the run was cancelled');
    if (!isShard) status.open();
    await (gate.inputs.mode === 'report' ? report(gate) : planAndEvaluate(gate));
  } catch (error) {
    await fail(error);
  }
}
