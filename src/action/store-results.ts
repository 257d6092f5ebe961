import { setOutput } from '@actions/core';
import { analyze } from '../analysis/analyze.js';
import { openWorkspace, type Workspace } from '../changes/workspace.js';
import { messageOf } from '../common/errors.js';
import { uploadArtifact } from '../github/run-artifacts.js';
import { attemptUrl, THIS_RUN } from '../github/runs.js';
import { analysisMarkdown } from '../report/analysis.js';
import { blocks, code } from '../report/markdown.js';
import type { Results } from '../results/conclusions.js';
import { writeOutputs } from '../store/outputs.js';
import { type Announcement, announceResults, isQuiet } from './announcement.js';
import type { Gate } from './gate.js';
import { maintainerAdvice } from './outsiders.js';

const LONGEST_REASON = 300;

async function analysisOf({ step }: Gate, results: Results, given: Workspace | undefined): Promise<string> {
  try {
    const workspace = given ?? (await openWorkspace(step.workspaceOptions));
    return analysisMarkdown(await analyze(workspace, results, { signal: step.signal }));
  } catch (error) {
    step.warn(error, 'The failures were not analysed.');
    return `The failures were not analysed: ${code(step.mask(messageOf(error)), LONGEST_REASON)}`;
  }
}

/** Writes and uploads a run's files. Call it before setting the status, so that a re-run finds the failed attempts. */
export async function storeResults(
  gate: Gate,
  results: Results,
  history: Results[],
  workspace?: Workspace,
): Promise<Announcement> {
  const { step, target, inputs } = gate;
  const wantsAnalysis = inputs.analyze && results.verdict === 'failed' && !step.signal.aborted;
  const lacksSecrets = target.kind === 'pull' && target.isOutsider && results.cases.some(({ error }) => error);
  const extra = blocks(
    lacksSecrets && maintainerAdvice(target.pull),
    wantsAnalysis && (await analysisOf(gate, results, workspace)),
  );
  const { names } = step;
  const name = target.kind === 'pull' ? names.pullArtifact(target.pull.number) : names.branchArtifact(target.branch);
  try {
    const folder = await step.newFolder();
    const files = await writeOutputs(results, folder, { history, comment: { extra, reportUrl: attemptUrl(THIS_RUN) } });
    setOutput('results', folder);
    if (isQuiet(results)) return announceResults(results, {});
    const reportUrl = await uploadArtifact(name, files, folder);
    setOutput('report-url', reportUrl);
    return announceResults(results, { extra, reportUrl });
  } catch (error) {
    const consequence = 'The results could not be stored as an artifact, so there is no full report and no reuse.';
    step.warn(error, consequence);
    const reason = code(step.mask(messageOf(error)), LONGEST_REASON);
    return announceResults(results, { extra: blocks(extra, `${consequence} ${reason}`) });
  }
}
