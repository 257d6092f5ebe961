import { ConfigurationError, messageOf, UsageError } from '../common/errors.js';
import { plural } from '../common/text.js';
import { type Annotation, MOST_ANNOTATIONS } from '../github/check-run.js';
import { GitHubError } from '../github/client.js';
import { type CommentOptions, renderComment } from '../report/comment/comment.js';
import { explainCase } from '../report/findings.js';
import { blocks, bullets, code, codeLines } from '../report/markdown.js';
import { byUrgency, caseLabels, headline } from '../report/summary.js';
import type { Results, Verdict } from '../results/conclusions.js';
import { caseKey } from '../results/results.js';
import type { Step } from './step.js';

const MOST_PROBLEMS = 20;
const LONGEST_PROBLEM = 500;
const LONGEST_ERROR = 2_000;

/** How a run ended, in the forms that GitHub shows. */
export interface Announcement {
  verdict: Verdict;
  headline: string;
  markdown: string;
  annotations: Annotation[];
  unannotated: number;
  /** There is nothing to tell a reviewer. */
  isQuiet?: boolean;
}

export function isQuiet({ verdict, agents, weakened }: Results): boolean {
  return verdict === 'passed' && weakened.length === 0 && !agents.some(({ ran }) => ran);
}

function annotate<T>(items: T[], describe: (item: T) => Annotation): Pick<Announcement, 'annotations' | 'unannotated'> {
  const annotations = items.slice(0, MOST_ANNOTATIONS).map(describe);
  return { annotations, unannotated: items.length - annotations.length };
}

export function announceResults(results: Results, options: CommentOptions): Announcement {
  const troubled = byUrgency(results.cases.filter(({ status }) => status === 'failed' || status === 'error'));
  return {
    verdict: results.verdict,
    headline: headline(results),
    markdown: renderComment(results, options),
    isQuiet: isQuiet(results),
    ...annotate(troubled, (one) => ({
      file: one.file,
      line: one.line,
      title: [caseKey(one), ...caseLabels(one)].join(' · '),
      message: explainCase(results, one).join('\n') || 'It failed.',
      blocks: one.blocks,
    })),
  };
}

export function errorTitle(reason: string): string {
  return `### ⚠️ Greenroom: ${reason}`;
}

/** The text of an error for the log. An unexpected error includes its stack trace. */
export function describeError(error: unknown): string {
  if (error instanceof UsageError || error instanceof GitHubError) return error.message;
  return `Greenroom could not go on. If the cause is not clear from this, please report it.\n${error instanceof Error ? error.stack : error}`;
}

/** For a run that ended without results. */
export function announceError(step: Step, error: unknown): Announcement {
  const problems = error instanceof ConfigurationError ? error.problems : [];
  const listed = problems
    .slice(0, MOST_PROBLEMS)
    .map(({ file, line, message }) => `${code(`${file}:${line}`)} ${code(message, LONGEST_PROBLEM)}`);
  const reason = problems.length > 0 ? `${plural(problems.length, 'problem')} in the configuration` : undefined;
  return {
    verdict: 'error',
    headline: reason ?? step.mask(messageOf(error)),
    markdown: blocks(
      errorTitle(reason ?? 'the run could not be completed'),
      reason ? bullets(listed) : codeLines(step.mask(describeError(error)), LONGEST_ERROR),
      reason && `Nothing was evaluated. ${code('greenroom validate')} lists every problem.`,
    ),
    ...annotate(problems, (problem) => ({ ...problem, title: 'Configuration', blocks: true })),
  };
}
