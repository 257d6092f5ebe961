import type { RestEndpointMethodTypes } from '@octokit/rest';
import type { GitHub } from './client.js';
import type { WorkflowRun } from './runs.js';

const READ = { what: 'read the pull request', permission: 'pull-requests: write' };

export type Pull = RestEndpointMethodTypes['pulls']['list']['response']['data'][number];
export type PullSides = Pick<Pull, 'number'> & Record<'head' | 'base', Side>;

interface Side {
  ref: string;
  sha: string;
  /** Null once a fork is deleted. */
  repo: { id: number } | null;
}

export function isFromFork({ head, base }: PullSides): boolean {
  return !head.repo || head.repo.id !== base.repo?.id;
}

export function readPull(github: GitHub, number: number): Promise<PullSides & { state: string }> {
  return github.call(READ, async () => (await github.api.pulls.get({ ...github.repo, pull_number: number })).data);
}

/** The open pull requests whose head is still the run's commit. The event itself lists none for a fork. */
export async function pullsOfRun(github: GitHub, run: WorkflowRun): Promise<Pull[]> {
  const head = `${run.head_repository.owner.login}:${run.head_branch}`;
  const { data } = await github.call(READ, () =>
    github.api.pulls.list({ ...github.repo, head, state: 'open', per_page: 100 }),
  );
  return data.filter((pull) => pull.head.sha === run.head_sha && pull.head.repo?.id === run.head_repository.id);
}

/** The tip of a branch, and where a commit left that branch. */
export async function forkPoint(
  github: GitHub,
  branch: string,
  head: string,
): Promise<{ tip: string; mergeBase: string }> {
  const { data } = await github.call({ what: 'compare the commits', permission: 'contents: read' }, () =>
    github.api.repos.compareCommitsWithBasehead({
      ...github.repo,
      basehead: `${branch}...${head}`,
      per_page: 1,
    }),
  );
  return { tip: data.base_commit.sha, mergeBase: data.merge_base_commit.sha };
}

/** GitHub reports the role "maintain" as `write`, and "triage" as `read`. */
export async function mayWrite(github: GitHub, username: string): Promise<boolean> {
  const { data } = await github.call({ what: `read the access of ${username}`, permission: 'contents: read' }, () =>
    github.api.repos.getCollaboratorPermissionLevel({ ...github.repo, username }),
  );
  return data.permission === 'admin' || data.permission === 'write';
}
