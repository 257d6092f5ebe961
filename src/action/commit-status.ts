import { getState, saveState, warning } from '@actions/core';
import { messageOf } from '../common/errors.js';
import { GitHub, type GitHubError } from '../github/client.js';
import { isDefaultBranchRun, type Target } from '../github/event.js';
import { THIS_RUN } from '../github/runs.js';
import { type Origin, readStatuses, type Status, type StatusPlace, writeStatus } from '../github/statuses.js';
import { readReportingInputs } from './inputs.js';
import type { Step } from './step.js';

const SAVED_STATUS = 'savedStatus';
const UNFINISHED = 'The run ended before it reached a verdict. Run it again.';

/** The status of the commit under test. If this process dies while it is pending, the post step sets it. */
export class CommitStatus {
  /** What the commit had before this step, newest first. Undefined when that could not be read. */
  earlier: Status[] | undefined;
  private readonly place: StatusPlace;
  private readonly origin: Origin;
  private writes: Promise<void> = Promise.resolve();
  private isOpen = false;
  private refusals = 0;
  private last: Status | undefined;

  constructor(
    private readonly step: Step,
    private readonly target: Target,
  ) {
    this.place = { sha: target.commit, context: step.names.status };
    this.origin = {
      run: THIS_RUN,
      ...(target.kind === 'pull' && { pull: target.pull.number, base: target.baseBranch }),
    };
    // The runner allows a cancelled step ten seconds, so this does not wait for the work to wind down.
    step.signal.addEventListener('abort', () => {
      if (this.isOpen) void this.finish({ state: 'error', description: 'The run was cancelled. Run it again.' });
    });
  }

  /** The commit's last verdict, if it was a failure. On the default branch, only this workflow run's failure counts. */
  get failure(): Status | undefined {
    const last = this.earlier?.find(({ state }) => state === 'success' || state === 'failure');
    const counts = !isDefaultBranchRun(this.target) || last?.origin?.run.id === THIS_RUN.id;
    return last?.state === 'failure' && counts ? last : undefined;
  }

  async read(): Promise<Status | undefined> {
    await this.writes;
    this.earlier = await readStatuses(this.step.github, this.place).catch(this.step.warn);
    return this.earlier?.[0];
  }

  /** Sets the status to pending, without waiting for the request. */
  open(): void {
    this.isOpen = true;
    this.saveForPostStep({ state: 'error', description: UNFINISHED });
    void this.write({ state: 'pending', description: 'Evaluating the agents' });
  }

  /** Leaves the status unchanged, for another job or run to finish. */
  async release(): Promise<void> {
    await this.writes;
    if (!this.isOpen) return;
    this.isOpen = false;
    this.saveForPostStep(undefined);
  }

  async finish(status: Status): Promise<void> {
    this.isOpen = false;
    this.saveForPostStep(status);
    this.last = status;
    if ((await this.write(status)) && this.last === status) this.saveForPostStep(undefined);
  }

  private saveForPostStep(status: Status | undefined): void {
    saveState(SAVED_STATUS, status ? { place: this.place, status: { origin: this.origin, ...status } } : '');
  }

  /** Resolves to false when the write failed and should be retried at the end of the job. */
  private write(status: Status): Promise<boolean> {
    const written = this.writes
      .then(() => writeStatus(this.step.github, this.place, { origin: this.origin, ...status }))
      .then(
        () => true,
        (error: GitHubError) => this.step.warn(error) ?? (error.refused && ++this.refusals > 1),
      );
    this.writes = written.then(() => {});
    return written;
  }
}

/** Sets the final status that the main step could not set, because it was killed or GitHub was down. */
export async function writeSavedStatus(): Promise<void> {
  const { place, status }: { place: StatusPlace; status: Status } = JSON.parse(getState(SAVED_STATUS));
  await writeStatus(new GitHub(readReportingInputs().token), place, status).catch((error) => warning(messageOf(error)));
}
