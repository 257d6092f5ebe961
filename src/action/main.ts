import { setFailed } from '@actions/core';
import { context } from '@actions/github';
import { UsageError } from '../common/errors.js';
import { stopSignal } from '../common/signals.js';
import { readTarget } from '../github/event.js';
import { logSafe } from '../report/plain-text.js';
import { describeError } from './announcement.js';
import { answerCommand } from './commands.js';
import { readReportingInputs } from './inputs.js';
import { announceShards } from './publish.js';
import { relay } from './relay.js';
import { runGate } from './run-gate.js';
import { Step } from './step.js';

export { writeSavedStatus } from './commit-status.js';

async function respond(step: Step, isShard: boolean): Promise<void> {
  if (context.eventName === 'issue_comment') return answerCommand(step);
  if (context.eventName === 'workflow_run') return relay(step);
  if (context.eventName === 'pull_request_target') {
    throw new UsageError(
      'Greenroom does not run on "pull_request_target", which would hand your secrets to a fork\'s code. Use "pull_request", and the "forks" recipe.',
    );
  }
  // Until a plan says otherwise, the jobs that follow have nothing to do.
  announceShards(0);
  const target = readTarget();
  if (!target) return step.log('There is nothing to evaluate: the pull request is closed, or the branch is deleted.');
  return runGate(step, target, isShard);
}

export async function main(): Promise<void> {
  const reporting = readReportingInputs();
  const step = new Step(reporting, stopSignal());
  await respond(step, reporting.isShard).catch((error) => setFailed(logSafe(step.mask(describeError(error)))));
}
