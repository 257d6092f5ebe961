import { clip } from '../common/text.js';
import { printable } from '../report/plain-text.js';
import type { GitHub } from './client.js';
import { attemptUrl, type RunAttempt } from './runs.js';

const LONGEST_DESCRIPTION = 140;
const PERMISSION = 'statuses: write';

export type State = 'pending' | 'success' | 'failure' | 'error';

/** Where a status came from. It is kept in the status's link, where later runs read it. */
export interface Origin {
  run: RunAttempt;
  pull?: number;
  base?: string;
  /** Set on behalf of a run that could not write. */
  relayed?: boolean;
}

export interface Status {
  state: State;
  description: string;
  /** Absent when something other than Greenroom set it. */
  origin?: Origin;
}

/** A commit, and the name of the status on it. */
export interface StatusPlace {
  sha: string;
  context: string;
}

function linkTo({ run, pull, base, relayed }: Origin): string {
  const query = new URLSearchParams({
    ...(pull && { pr: String(pull) }),
    ...(base && { base }),
    ...(relayed && { relayed: 'true' }),
  });
  return `${attemptUrl(run)}${query.size > 0 ? `?${query}` : ''}`;
}

function originIn(link: string | null): Origin | undefined {
  const [, id, attempt, search] = /\/actions\/runs\/(\d+)\/attempts\/(\d+)(\?.*)?$/.exec(link ?? '') ?? [];
  if (!id) return undefined;
  const query = new URLSearchParams(search);
  return {
    run: { id: Number(id), attempt: Number(attempt) },
    pull: Number(query.get('pr')) || undefined,
    base: query.get('base') ?? undefined,
    relayed: query.has('relayed'),
  };
}

/** Every status that the commit has had under this name, newest first. */
export async function readStatuses(github: GitHub, { sha, context }: StatusPlace): Promise<Status[]> {
  const all = await github.call({ what: "read the commit's statuses", permission: PERMISSION }, () =>
    github.api.paginate(github.api.repos.listCommitStatusesForRef, { ...github.repo, ref: sha, per_page: 100 }),
  );
  return all
    .filter((status) => status.context.toLowerCase() === context.toLowerCase())
    .map(({ state, description, target_url }) => ({
      state: state as State,
      description: description ?? '',
      origin: originIn(target_url),
    }));
}

export async function writeStatus(github: GitHub, place: StatusPlace, status: Status): Promise<void> {
  // GitHub refuses characters of four bytes here.
  const text = printable(status.description).replace(/[\u{10000}-\u{10FFFF}]/gu, '?');
  await github.call({ what: `set the "${place.context}" status`, permission: PERMISSION }, () =>
    github.api.repos.createCommitStatus({
      ...github.repo,
      ...place,
      state: status.state,
      description: clip(text.replace(/\s+/g, ' '), LONGEST_DESCRIPTION),
      target_url: status.origin && linkTo(status.origin),
    }),
  );
}
