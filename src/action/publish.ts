import { error as annotateInLog, setFailed, setOutput, summary } from '@actions/core';
import { createCheckRun } from '../github/check-run.js';
import { writeComment } from '../github/comments.js';
import type { PullTarget } from '../github/event.js';
import { readPull } from '../github/pulls.js';
import { attemptUrl, type RunAttempt, THIS_RUN } from '../github/runs.js';
import type { State } from '../github/statuses.js';
import { blocks, code, link } from '../report/markdown.js';
import { logSafe } from '../report/plain-text.js';
import type { Verdict } from '../results/conclusions.js';
import type { Announcement } from './announcement.js';
import type { Gate } from './gate.js';
import type { Step } from './step.js';

// The runner limits how many annotations it shows for one step.
const MOST_LOG_ANNOTATIONS = 9;

const STATES: Record<Verdict, State> = { passed: 'success', failed: 'failure', error: 'error' };

export function verdictOf(state: State): Verdict {
  return (['passed', 'failed'] as const).find((verdict) => STATES[verdict] === state) ?? 'error';
}

/** Sets the `verdict` output, and fails the step unless the run passed. */
export function endStep(verdict: Verdict, reason: string): void {
  setOutput('verdict', verdict);
  if (verdict !== 'passed') setFailed(logSafe(`Greenroom: ${reason}`));
}

export function announceShards(count: number): void {
  setOutput('shards', count);
  setOutput('matrix', { shard: Array.from({ length: count }, (_, index) => `${index + 1}/${count}`) });
}

export function withFooter(step: Step, markdown: string, commit: string, run: RunAttempt): string {
  const { key, status } = step.names;
  const facts = [key && code(status), `commit ${code(commit.slice(0, 7))}`, link('workflow run', attemptUrl(run))];
  return blocks(markdown.trimEnd(), `<sub>${facts.filter(Boolean).join(' · ')}</sub>`);
}

export async function writeSummary(step: Step, markdown: string): Promise<void> {
  await summary.addRaw(markdown, true).write().catch(step.warn);
}

/** How the pull request has moved on since the event. */
async function pullState(step: Step, target: PullTarget): Promise<'current' | 'pushed' | 'retargeted' | 'unknown'> {
  const now = await readPull(step.github, target.pull.number).catch(step.warn);
  if (!now) return 'unknown';
  if (now.head.sha !== target.commit) return 'pushed';
  return now.base.ref === target.baseBranch ? 'current' : 'retargeted';
}

/** A verdict against the old base says nothing about the new one. */
async function withholdVerdict({ status }: Omit<Gate, 'inputs'>): Promise<void> {
  const description = 'The base branch changed during the run. Push a commit, or reopen the pull request.';
  const latest = await status.read();
  // The run for the new base may have taken over.
  if (latest?.origin && latest.origin.run.id !== THIS_RUN.id) await status.release();
  else await status.finish({ state: 'error', description });
  endStep('error', description);
}

/** Publishes the summary, status, comment and check run. An error in one affects neither the rest nor the verdict. */
export async function publish(gate: Omit<Gate, 'inputs'>, announcement: Announcement): Promise<void> {
  const { step, target, status } = gate;
  const { verdict, headline, annotations } = announcement;
  const body = withFooter(step, announcement.markdown, target.commit, THIS_RUN);
  await writeSummary(step, body);
  const pull = target.kind === 'pull' ? await pullState(step, target) : undefined;
  if (pull === 'retargeted') return withholdVerdict(gate);

  const description = headline.charAt(0).toUpperCase() + headline.slice(1);
  await status.finish({ state: STATES[verdict], description });
  if (pull === 'pushed') step.log('The pull request has a newer commit, so its comment is left to that run.');
  // A re-run of an old commit would overwrite a newer run's comment, so it comments only if known to be current.
  if (target.kind === 'pull' && (pull === 'current' || (pull === 'unknown' && THIS_RUN.attempt === 1))) {
    const comment = { id: step.names.comment, body, startedAt: step.startedAt, onlyCorrect: announcement.isQuiet };
    await writeComment(step.github, target.pull.number, comment).catch(step.warn);
  }
  await createCheckRun(step.github, {
    name: step.names.checkRun,
    commit: target.commit,
    passed: verdict === 'passed',
    title: description,
    summary: body,
    annotations,
    unannotated: announcement.unannotated,
  }).catch((error) => {
    step.warn(error);
    for (const { file, line, title, message } of annotations.filter((one) => one.blocks).slice(0, MOST_LOG_ANNOTATIONS))
      annotateInLog(logSafe(message), { file, startLine: line, title: logSafe(title) });
  });
  endStep(verdict, headline);
}
