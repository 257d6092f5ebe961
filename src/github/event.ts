import { context } from '@actions/github';
import { isFromFork, type PullSides } from './pulls.js';

export const DEPENDABOT = 'dependabot[bot]';

interface Common {
  /** The commit that the verdict is about. */
  commit: string;
  /** The branch that the commit is on. */
  branch: string;
  /** The branch that it is compared with. */
  baseBranch: string;
  defaultBranch: string;
}

export interface PullTarget extends Common {
  kind: 'pull';
  pull: PullSides;
  /** From a fork or from Dependabot: the run gets none of the repository's secrets. */
  isOutsider: boolean;
  /** What an `edited` event changed. */
  edit?: 'text' | 'base';
  comments: number;
}

export interface QueueTarget extends Common {
  kind: 'queue';
  parent: string;
  /** The pull request that this entry of the queue adds. */
  pullNumber?: number;
}

export interface PushTarget extends Common {
  kind: 'push';
  /** Absent for a branch's first push. */
  before?: string;
}

/** A schedule, a manual start, a tag: anything that is about a commit and not about a change. */
export interface CommitTarget extends Common {
  kind: 'commit';
  refreshes: boolean;
}

/** What an event asks to have evaluated. */
export type Target = PullTarget | QueueTarget | PushTarget | CommitTarget;

function shortRef(ref: string): string {
  return ref.replace(/^refs\/(heads\/)?/, '');
}

/** Undefined when there is nothing to evaluate: a closed pull request, a deleted branch. */
export function readTarget(): Target | undefined {
  const { payload, eventName, ref, sha, actor } = context;
  const branch = shortRef(ref);
  // A schedule's payload need not name the repository, and it always runs on the default branch.
  const defaultBranch: string = payload.repository?.default_branch ?? branch;

  if (payload.pull_request) {
    const { state, comments = 0 } = payload.pull_request;
    const pull = payload.pull_request as unknown as PullSides;
    if (state === 'closed') return undefined;
    const edited = payload.changes?.base ? 'base' : 'text';
    return {
      kind: 'pull',
      commit: pull.head.sha,
      branch: pull.head.ref,
      baseBranch: pull.base.ref,
      defaultBranch,
      pull,
      isOutsider: isFromFork(pull) || actor === DEPENDABOT,
      edit: eventName === 'pull_request' && payload.action === 'edited' ? edited : undefined,
      comments,
    };
  }
  if (eventName === 'merge_group') {
    const group: Record<'head_sha' | 'head_ref' | 'base_sha' | 'base_ref', string> = payload.merge_group;
    return {
      kind: 'queue',
      commit: group.head_sha,
      branch: shortRef(group.head_ref),
      baseBranch: shortRef(group.base_ref),
      defaultBranch,
      parent: group.base_sha,
      pullNumber: Number(/\/pr-(\d+)-\w+$/.exec(group.head_ref)?.[1]) || undefined,
    };
  }
  if (payload.deleted) return undefined;
  const common = { commit: sha, branch, baseBranch: defaultBranch, defaultBranch };
  if (eventName === 'push' && ref.startsWith('refs/heads/'))
    return { ...common, kind: 'push', before: /^0+$/.test(payload.before) ? undefined : payload.before };
  return { ...common, kind: 'commit', refreshes: eventName === 'schedule' || eventName === 'workflow_dispatch' };
}

/** Whether this is the run on the default branch, whose stored results pull requests reuse. */
export function isDefaultBranchRun({ kind, branch, defaultBranch }: Target): boolean {
  return (kind === 'push' || kind === 'commit') && branch === defaultBranch;
}
