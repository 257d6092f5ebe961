import { clip, plural } from '../common/text.js';
import { printable } from '../report/plain-text.js';
import type { GitHub } from './client.js';
import { runName, THIS_RUN } from './runs.js';

/** The most annotations that GitHub accepts in one request. */
export const MOST_ANNOTATIONS = 50;
const LONGEST_TITLE = 255;
const LONGEST_MESSAGE = 4_000;

export interface Annotation {
  file: string;
  line: number;
  title: string;
  message: string;
  blocks: boolean;
}

export interface CheckRun {
  name: string;
  commit: string;
  passed: boolean;
  title: string;
  summary: string;
  /** The most urgent first. */
  annotations: Annotation[];
  /** How many annotations were left out because of the limit. */
  unannotated: number;
}

export function createCheckRun(github: GitHub, check: CheckRun): Promise<void> {
  const { api, repo } = github;
  const { name, commit, unannotated } = check;
  const id = runName(THIS_RUN);
  const output = {
    title: clip(printable(check.title), LONGEST_TITLE),
    summary: check.summary,
    text: unannotated > 0 ? `Not annotated: ${plural(unannotated, 'more place')}.` : undefined,
    annotations: check.annotations.map(({ file, line, title, message, blocks }) => ({
      path: file,
      start_line: Math.max(1, line),
      end_line: Math.max(1, line),
      annotation_level: blocks ? ('failure' as const) : ('warning' as const),
      title: clip(printable(title), LONGEST_TITLE),
      message: clip(printable(message), LONGEST_MESSAGE),
    })),
  };
  return github.call({ what: 'create the check run', permission: 'checks: write' }, async (isRetry) => {
    if (isRetry) {
      const { data } = await api.checks.listForRef({ ...repo, ref: commit, check_name: name });
      if (data.check_runs.some(({ external_id }) => external_id === id)) return;
    }
    const conclusion = check.passed ? 'success' : 'failure';
    await api.checks.create({ ...repo, name, head_sha: commit, external_id: id, conclusion, output });
  });
}
