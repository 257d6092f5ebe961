import { setTimeout as sleep } from 'node:timers/promises';
import { context } from '@actions/github';
import type { RestEndpointMethodTypes } from '@octokit/rest';
import type { GitHub } from './client.js';

const FIRST_POLL_MS = 1_000;
const SLOWEST_POLL_MS = 60_000;

export type WorkflowRun = RestEndpointMethodTypes['actions']['getWorkflowRun']['response']['data'];

/** One attempt at a workflow run. */
export interface RunAttempt {
  id: number;
  attempt: number;
}

export const THIS_RUN: RunAttempt = { id: context.runId, attempt: context.runAttempt || 1 };

/** How the results name a run. */
export function runName({ id, attempt }: RunAttempt): string {
  return `${id}-${attempt}`;
}

export function runUrl(id: number, ...below: (string | number)[]): string {
  return [context.serverUrl, context.repo.owner, context.repo.repo, 'actions', 'runs', id, ...below].join('/');
}

export function attemptUrl({ id, attempt }: RunAttempt): string {
  return runUrl(id, 'attempts', attempt);
}

export function readRun(github: GitHub, id: number): Promise<WorkflowRun> {
  return github.call(
    { what: `read workflow run ${id}`, permission: 'actions: read' },
    async () => (await github.api.actions.getWorkflowRun({ ...github.repo, run_id: id })).data,
  );
}

export async function waitForRun(github: GitHub, id: number, signal: AbortSignal): Promise<void> {
  for (let ms = FIRST_POLL_MS; (await readRun(github, id)).status !== 'completed'; ms *= 2) {
    await sleep(Math.min(ms, SLOWEST_POLL_MS), undefined, { signal });
  }
}

/** Re-runs only the failed jobs if there are any, because re-running all jobs discards the run's artifacts. */
export function rerun(github: GitHub, run: WorkflowRun): Promise<void> {
  const { actions } = github.api;
  const start = run.conclusion === 'success' ? actions.reRunWorkflow : actions.reRunWorkflowFailedJobs;
  return github.call({ what: 'start the re-run', permission: 'actions: write' }, async (isRetry) => {
    if (isRetry && (await readRun(github, run.id)).run_attempt !== run.run_attempt) return;
    await start({ ...github.repo, run_id: run.id });
  });
}
