import { UsageError } from '../common/errors.js';
import { runName, THIS_RUN } from '../github/runs.js';
import type { Status } from '../github/statuses.js';
import type { Results } from '../results/conclusions.js';
import type { PrepareOptions } from '../run/options.js';
import type { Plan } from '../run/plan.js';
import type { PreparedRun } from '../run/prepare.js';
import { withoutBase } from '../run/prepare.js';
import type { Gate } from './gate.js';
import { earlierShard } from './shards.js';

/** Finds the earlier runs to reuse, and stops a failed commit from being re-run until it passes by chance. */

const MOST_REQUESTS = 15;
// Reading the status, setting it twice, and the check run.
const STATUS_REQUESTS = 4;
// Reading the pull request, a page of its comments, and the comment.
const COMMENT_REQUESTS = 3;
const COMMENTS_A_PAGE = 100;

export interface Earlier extends Pick<PrepareOptions, 'storedRuns' | 'rerun' | 'refresh'> {
  history: Results[];
}

/** Thrown when the commit failed before and this run cannot build on those attempts, so the failure is kept. */
export class FailureStands extends Error {
  constructor(readonly failure: Status) {
    super(
      'This commit failed before, and the results of that run cannot be read, so its failure stands. Push a new commit to have it evaluated again.',
    );
  }
}

export function trustedRuns({ step, target, inputs }: Gate, baseCommit: string | undefined): Promise<Results[]> {
  const forComment = target.kind === 'pull' ? COMMENT_REQUESTS + Math.floor(target.comments / COMMENTS_A_PAGE) : 0;
  // Only a job that writes the report has a use for history.
  const requests = inputs.mode === 'evaluate' ? 0 : MOST_REQUESTS - STATUS_REQUESTS - forComment;
  return step.stored.forTarget(target, baseCommit, requests);
}

/** The stored runs that hold the failure's attempts, their own or carried over. */
async function evidenceOf(failure: Status, { step, target }: Gate, stored: Results[]): Promise<Results[]> {
  if (!failure.origin) return [];
  const name = runName(failure.origin.run);
  const holdsIt = ({ run, reusedRuns }: Results): boolean => [run, ...reusedRuns].some(({ id }) => id === name);
  if (stored.some(holdsIt)) return stored.filter(holdsIt);
  // The commit may have failed in a push, in another pull request, or in the merge queue.
  const elsewhere = target.kind === 'pull' || target.kind === 'queue';
  return elsewhere ? (await step.stored.ofRun(failure.origin.run.id, target.commit)).filter(holdsIt) : [];
}

function onlyFailures(results: Results): Results {
  return { ...results, cases: results.cases.filter(({ tally }) => tally.failed > 0) };
}

export async function consultEarlierRuns(gate: Gate, plan: Plan): Promise<Earlier> {
  const { step, target, inputs, status } = gate;
  const { failure } = status;
  if (!plan.agents.some(({ runs }) => runs)) {
    // A status belongs to a commit, so a pull request with nothing to run must not clear another one's failure.
    const isOwnFailure = target.kind === 'pull' && failure?.origin?.pull === target.pull.number;
    if (failure && !isOwnFailure) throw new FailureStands(failure);
    return { history: [] };
  }

  const isRerun = THIS_RUN.attempt > 1;
  const history = await trustedRuns(gate, plan.base?.commit);
  const stored = [...history, ...(inputs.shard && isRerun ? await earlierShard(step, inputs.shard) : [])];
  const failed = failure ? await evidenceOf(failure, gate, stored) : [];
  if (failure && failed.length === 0) throw new FailureStands(failure);
  const ofThisRun = stored.filter(({ run }) => run.id.startsWith(`${THIS_RUN.id}-`));
  if (isRerun && !status.earlier && ofThisRun.length === 0) {
    throw new UsageError(
      'Neither the status nor the results of the earlier attempt can be read, so it may have failed. Check that the workflow has "statuses: write" and "actions: read", then run it again or push a new commit.',
    );
  }

  const rerun = isRerun || failure !== undefined;
  const kept = [...new Set([...failed, ...ofThisRun])];
  const refreshes = target.kind === 'commit' && target.refreshes;
  if (inputs.fresh || (refreshes && rerun)) return { history, rerun, storedRuns: kept.map(onlyFailures) };
  return { history, rerun, storedRuns: [...new Set([...stored, ...kept])], refresh: refreshes };
}

/**
 * A run on the default branch is compared with the previous one. If none is stored, replaying base would double the
 * cost, so base is dropped unless the verdict depends on it.
 */
export function withoutNeedlessBase(prepared: PreparedRun): PreparedRun {
  const { plan, outline, cases } = prepared;
  const planned = plan.agents.flatMap(({ suites }) => suites.flatMap((suite) => suite.cases));
  const decidesByBase = planned.some(({ settings }) => settings.rules.failOn === 'regression');
  // All shards must agree on whether base runs, so a shard ignores the stored results that it happens to find.
  const hasStoredBase =
    !outline.run.shard && cases.some(({ evidence, reserve }) => evidence.baseAttempts?.length || reserve.base.length);
  return decidesByBase || hasStoredBase ? prepared : withoutBase(prepared);
}
