import { context } from '@actions/github';
import { own } from '../common/collections.js';
import { writeComment } from '../github/comments.js';
import { mayWrite, type PullSides, readPull } from '../github/pulls.js';
import { readRun, rerun, runUrl } from '../github/runs.js';
import { readStatuses } from '../github/statuses.js';
import { blocks, bullets, code, link } from '../report/markdown.js';
import { describeError } from './announcement.js';
import { explain } from './explain.js';
import type { Step } from './step.js';

/** On `issue_comment`: the bot's commands. They use the API alone, and need no checkout. */

const COMMAND = /^\/greenroom(?:[ \t]+(\S+)(.*))?$/;
const LONGEST_ERROR = 500;

interface Command {
  usage: string;
  help: string;
  /** Returns the reply. */
  answer(step: Step, pull: PullSides, argument: string): Promise<string>;
}

async function rerunHead({ github, names }: Step, { head }: PullSides): Promise<string> {
  const commit = code(head.sha.slice(0, 7));
  const [latest] = await readStatuses(github, { sha: head.sha, context: names.status });
  const run = latest?.origin && (await readRun(github, latest.origin.run.id));
  if (run?.head_sha !== head.sha)
    return `No run has reported on ${commit}. Push a commit, or close and reopen the pull request, to start one.`;
  const evaluation = link(`the evaluation of ${commit}`, runUrl(run.id));
  if (run.status !== 'completed') return `Wait for ${evaluation}, which is still running.`;
  await rerun(github, run);
  return `Running ${evaluation} again. Failed attempts still count; errors are tried afresh.`;
}

const COMMANDS: Record<string, Command> = {
  rerun: { usage: 'rerun', help: 'evaluates the current head again', answer: rerunHead },
  explain: { usage: 'explain CASE', help: "shows a case's stored evidence", answer: explain },
};

function help(): string {
  const lines = Object.values(COMMANDS).map((command) => `${code(`/greenroom ${command.usage}`)} ${command.help}`);
  return blocks('Greenroom knows these commands:', bullets(lines));
}

export async function answerCommand(step: Step): Promise<void> {
  const { action, issue, comment } = context.payload;
  const [firstLine = ''] = String(comment?.body).trim().split('\n');
  const match = COMMAND.exec(firstLine.trim());
  if (action !== 'created' || !issue?.pull_request || !comment || !match)
    return step.log('The comment is not a command on a pull request.');
  // Unauthorised commands get no reply, because anyone could then use up the repository's API rate limit.
  if (comment.user.type === 'Bot' || !(await mayWrite(step.github, comment.user.login)))
    return step.log('Only people with write access can give commands.');

  const [, name = '', argument = ''] = match;
  const id = `${step.names.comment}/reply-${comment.id}`;
  const reply = (body: string): Promise<void> =>
    writeComment(step.github, issue.number, {
      id,
      body: blocks(body, step.names.key && `<sub>${code(step.names.status)}</sub>`),
      startedAt: step.startedAt,
    });
  const command = own(COMMANDS, name.toLowerCase());
  if (!command) return reply(help());
  const answer = await readPull(step.github, issue.number)
    .then((pull) => command.answer(step, pull, argument.trim()))
    .catch(async (error) => {
      await reply(`That did not work: ${code(step.mask(describeError(error)), LONGEST_ERROR)}`);
      throw error;
    });
  await reply(answer);
}
