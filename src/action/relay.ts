import { setOutput } from '@actions/core';
import { context } from '@actions/github';
import { messageOf } from '../common/errors.js';
import { artifactsOfRun } from '../github/artifacts.js';
import { writeComment } from '../github/comments.js';
import { DEPENDABOT } from '../github/event.js';
import { isFromFork, type Pull, pullsOfRun } from '../github/pulls.js';
import { readRun, runUrl, type WorkflowRun } from '../github/runs.js';
import { readStatuses, type Status, writeStatus } from '../github/statuses.js';
import { renderComment } from '../report/comment/comment.js';
import { blocks, code } from '../report/markdown.js';
import { errorTitle } from './announcement.js';
import { maintainerAdvice, readUntrusted } from './outsiders.js';
import { withFooter } from './publish.js';
import type { Step } from './step.js';
import { affectsNoAgent } from './unaffected.js';

/** On `workflow_run`: reports for a run with a read-only token. The status never depends on that run's output. */

const UNAFFECTED = { state: 'success', description: 'No agent changed' } as const;
// The state is `error`, because a `failure` would also block the maintainer's later run of the same commit.
const UNEVALUATED = {
  state: 'error',
  description: "Not evaluated with this repository's secrets. The comment says what a maintainer can do.",
} as const;

/** Undefined when the run stored nothing. */
async function renderStored(step: Step, run: WorkflowRun, pull: Pull): Promise<string | undefined> {
  try {
    const name = step.names.pullArtifact(pull.number);
    const artifact = (await artifactsOfRun(step.github, run.id)).find((one) => one.name === name);
    if (!artifact) return undefined;
    const results = await readUntrusted(step.github, artifact, run.head_sha);
    return renderComment(results, { extra: maintainerAdvice(pull), reportUrl: runUrl(run.id) });
  } catch (error) {
    step.warn(error, "The run's results are not shown.");
    return withoutResults(pull, `The run's results could not be read: ${code(step.mask(messageOf(error)))}`);
  }
}

function withoutResults(pull: Pull, reason: string): string {
  return blocks(errorTitle('not evaluated'), reason, maintainerAdvice(pull));
}

/**
 * Whether the commit affects no agent on any target branch or on the default branch. A status shows on every pull
 * request with that head, so a harmless pull request into another branch must not turn the others green.
 */
async function isHarmless(step: Step, commit: string, pulls: Pull[]): Promise<boolean> {
  const branches = new Set([...pulls.map(({ base }) => base.ref), context.payload.repository?.default_branch]);
  for (const branch of branches) if (!(await affectsNoAgent(step, commit, branch).catch(step.warn))) return false;
  return true;
}

export async function relay(step: Step): Promise<void> {
  const { github, names } = step;
  const run = await readRun(github, context.payload.workflow_run.id);
  const pulls = run.event === 'pull_request' ? await pullsOfRun(github, run) : [];
  const [first] = pulls;
  if (!first) return step.log('The run is not for the current head of an open pull request.');
  if (!isFromFork(first) && run.actor?.login !== DEPENDABOT) return step.log('The run reports for itself.');

  const place = { sha: run.head_sha, context: names.status };
  const [latest] = await readStatuses(github, place);
  const isForThisBase = pulls.every(({ base }) => base.ref === latest?.origin?.base);
  const isRelayed = latest?.origin?.relayed;
  if (latest && !isRelayed && (isForThisBase || latest.state === 'failure'))
    return step.log("A run of this repository's own has set the status.");

  const blocksAnother = latest?.state === 'error' && !pulls.some(({ number }) => number === latest.origin?.pull);
  const harmless = !blocksAnother && (await isHarmless(step, run.head_sha, pulls));
  const stored = harmless ? [] : await Promise.all(pulls.map((pull) => renderStored(step, run, pull)));
  const status: Status = harmless ? UNAFFECTED : UNEVALUATED;
  setOutput('verdict', harmless ? 'passed' : 'error');
  // A run for an edited title stores nothing, and must not wipe what an earlier one showed.
  if (isRelayed && isForThisBase && latest?.state === status.state && !stored.some(Boolean))
    return step.log('The commit has its status already.');

  const attempt = { id: run.id, attempt: run.run_attempt ?? 1 };
  const origin = { run: attempt, pull: first.number, base: first.base.ref, relayed: true };
  await writeStatus(github, place, { ...status, origin });
  step.log(status.description);
  for (const [index, pull] of pulls.entries()) {
    const markdown = harmless
      ? '### ✅ Greenroom: no agent changed'
      : (stored[index] ?? withoutResults(pull, 'The run stored no results. Its log may say why.'));
    await writeComment(github, pull.number, {
      id: names.comment,
      body: withFooter(step, markdown, run.head_sha, attempt),
      startedAt: step.startedAt,
      onlyCorrect: harmless,
    });
  }
}
