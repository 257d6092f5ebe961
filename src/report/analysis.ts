import { clip, listSome, plural } from '../common/text.js';
import type { Analysis, FailureGroup } from '../results/analysis.js';
import { blocks, code, codeLines, fenced, fold } from './markdown.js';
import { logSafe } from './plain-text.js';

export const BLAME_WORDS: Record<FailureGroup['blame'], string> = {
  agent: 'The agent looks wrong',
  test: 'The test looks wrong',
  unclear: 'It is unclear whether the agent or the test is wrong',
};

export const DISCLAIMER = 'A suggestion from a model. It changes no verdict and no file.';
export const STALE_PATCH = 'This patch does not apply as it is.';
const MOST_GROUPS = 4;
const LONGEST_TEXT = 400;
const LONGEST_PATCH = 1_500;

export function omittedNote({ omitted }: Analysis): string | false {
  return omitted > 0 && `${plural(omitted, 'more failure')} not analysed.`;
}

export function analysisMarkdown(analysis: Analysis): string {
  const { groups } = analysis;
  if (groups.length === 0) return '';
  const sections = groups
    .slice(0, MOST_GROUPS)
    .map(({ blame, cases, cause, fix, patch, patchApplies }) =>
      blocks(
        `**${BLAME_WORDS[blame]}:** ${listSome(cases.map((key) => code(key, 80)))}`,
        `Why: ${codeLines(cause, LONGEST_TEXT)}<br>Fix: ${codeLines(fix, LONGEST_TEXT)}`,
        patch && fenced(clip(patch.trimEnd(), LONGEST_PATCH), 'diff'),
        patch && (!patchApplies || patch.length > LONGEST_PATCH) && STALE_PATCH,
      ),
    );
  const further =
    groups.length > MOST_GROUPS && `\`greenroom analyze\` shows ${plural(groups.length - MOST_GROUPS, 'more cause')}.`;
  return fold(
    `💡 Suggestion: ${plural(groups.length, 'likely cause')}`,
    blocks(`*${DISCLAIMER}*`, ...sections, further, omittedNote(analysis)),
  );
}

export function analysisText(analysis: Analysis): string {
  if (analysis.groups.length === 0) return 'No case failed, so there is nothing to analyse.';
  const sections = analysis.groups.map(({ blame, cases, cause, fix, patch, patchApplies }) =>
    blocks(
      `${BLAME_WORDS[blame]}: ${listSome(cases, 10)}\n  Why: ${cause}\n  Fix: ${fix}`,
      patch?.trimEnd(),
      patch && (patchApplies ? 'To try it, give the patch to "git apply --recount".' : STALE_PATCH),
    ),
  );
  return logSafe(blocks(DISCLAIMER, ...sections, omittedNote(analysis)));
}
