import { context } from '@actions/github';
import type { Repository } from '../changes/repository.js';
import { UsageError } from '../common/errors.js';
import { isDefaultBranchRun, type Target } from '../github/event.js';
import type { PlanOptions } from '../run/options.js';

/** Reads HEAD's parents with `cat-file`, because other git commands hide them in a shallow clone. */
async function parentsOfHead(repository: Repository): Promise<string[]> {
  const [header = ''] = (await repository.git(['cat-file', 'commit', 'HEAD'])).split('\n\n');
  return Array.from(header.matchAll(/^parent (\w+)$/gm), ([, commit = '']) => commit);
}

/** The commit at which HEAD branched from `ref`, or undefined when git cannot tell. */
function mergeBaseWith(repository: Repository, ref: string): Promise<string | undefined> {
  return repository.mergeBase(ref).catch((error) => {
    if (error instanceof UsageError) return undefined;
    throw error;
  });
}

async function baseCommit(repository: Repository, target: Target, mergedInto?: string): Promise<string | undefined> {
  if (target.kind === 'pull') {
    const { sha } = target.pull.base;
    // The event's base can lag behind the test merge. Just after a retarget, the test merge can lag instead.
    if (mergedInto && (target.edit !== 'base' || mergedInto === sha)) return mergedInto;
    await repository.obtain(sha);
    return (await mergeBaseWith(repository, sha)) ?? sha;
  }
  if (isDefaultBranchRun(target)) return target.kind === 'push' ? target.before : target.commit;
  const left = await mergeBaseWith(repository, `origin/${target.baseBranch}`);
  // A merge queue can merge a group on its last commit's status alone, so earlier entries count as changes too.
  return target.kind === 'queue' && (!left || left === target.commit) ? target.parent : left;
}

/** What to compare the checkout with. Refuses a checkout that is not the commit which gets the verdict. */
export async function planOptionsFor(repository: Repository, target: Target): Promise<PlanOptions> {
  const { head } = repository;
  if (!head) throw new UsageError('There is no checkout. Put "uses: actions/checkout" before Greenroom in the job.');
  const [first, second] = target.kind === 'pull' && head !== target.commit ? await parentsOfHead(repository) : [];
  if (head !== target.commit && second !== target.commit) {
    const [found, wanted] = [head, target.commit].map((commit) => commit.slice(0, 7));
    const testMerge =
      context.eventName === 'pull_request' ? context.sha : context.payload.pull_request?.merge_commit_sha;
    throw new UsageError(
      second && head === testMerge
        ? `GitHub's test merge is of the earlier commit ${second.slice(0, 7)}, not of ${wanted}. Running the job again would use it again: push a commit, or close and reopen the pull request.`
        : `The checkout is at ${found}, but the commit under test is ${wanted}. Remove "ref" from the checkout step, and make no commit before Greenroom runs.`,
    );
  }
  const commit = await baseCommit(repository, target, first);
  return {
    base: commit ? { ref: target.baseBranch, commit } : undefined,
    // The run on the default branch must cover every agent. Unchanged agents reuse their results at no cost.
    all: target.kind === 'commit' || isDefaultBranchRun(target),
  };
}
