import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt } from 'es-toolkit';
import { Footprints } from '../changes/footprint.js';
import { orNothing, records } from '../changes/git.js';
import type { Workspace } from '../changes/workspace.js';
import { Clock } from '../common/clock.js';
import { groupBy } from '../common/collections.js';
import { messageOf, UsageError } from '../common/errors.js';
import { mapStrings, parseJsonReply } from '../common/json.js';
import type { AgentConfig } from '../config/project.js';
import { Traffic } from '../model/traffic.js';
import { byUrgency } from '../report/summary.js';
import type { Analysis, FailureGroup } from '../results/analysis.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import { caseKey } from '../results/results.js';
import { mayHoldSecrets } from '../secrets/recognise.js';
import { analysisRequest, analysisSchema } from './prompt.js';

const MOST_CASES = 20;
const MOST_FILES = 40;
const LONGEST_DIFF = 40_000;
const LONGEST_FILE = 12_000;
const ASKS = 2;
const ASSIGNMENT = /^\s*(export\s+)?[\w.]+=|^\s*(#|$)/;

/** The model was asked, and no analysis came of it. */
export class AnalysisFailed extends Error {}

export interface AnalyzeOptions {
  signal?: AbortSignal;
  /** Default: the judge's. */
  model?: string;
}

/** By its name, or by holding nothing but variables, whatever it is called. */
function isPrivate(root: string, file: string): boolean {
  const [, text] = attempt(() => readFileSync(join(root, file), 'utf8'));
  return (
    mayHoldSecrets(file) || (text?.includes('=') === true && text.split('\n').every((line) => ASSIGNMENT.test(line)))
  );
}

async function footprintDiff(
  { repository, tree, project }: Workspace,
  agent: AgentConfig,
  base: string | undefined,
): Promise<string | undefined> {
  const commit = base && (await repository.commitOf(base));
  if (!commit) return undefined;
  const footprint = await new Footprints(tree, project.agents).of(agent);
  const changed = records(await repository.git(['diff', '-z', '--name-only', '--no-renames', commit]));
  const relevant = changed
    .filter(
      (file) =>
        footprint.shapesAgent(file) ||
        footprint.shapesSuites(file) ||
        footprint.configures(file) ||
        agent.settingsFiles.includes(file),
    )
    .filter((file) => !isPrivate(tree.root, file))
    .sort((a, b) => Number(footprint.isGuess(a)) - Number(footprint.isGuess(b)));
  const diffs: string[] = [];
  for (const file of relevant.slice(0, MOST_FILES)) {
    diffs.push(
      await repository.git([
        '--literal-pathspecs',
        'diff',
        '--no-color',
        '--no-ext-diff',
        '--no-textconv',
        commit,
        '--',
        file,
      ]),
    );
  }
  return diffs.join('');
}

async function analyzeAgent(
  workspace: Workspace,
  results: Results,
  agent: AgentConfig,
  failed: CaseResult[],
  traffic: Traffic,
  name?: string,
): Promise<FailureGroup[]> {
  const { repository, tree, environment } = workspace;
  const { settings } =
    [agent, ...agent.suites.flatMap(({ cases }) => cases)].find((one) => one.settings.judge) ?? agent;
  const modelName = name ?? settings.judge?.model;
  if (!modelName)
    throw new UsageError('Analyze needs a model. Add "judge: { model: NAME }" to greenroom.yaml, or give --model.');
  const { Model } = await import('../model/client.js');
  const model = new Model({ ...settings.judge, model: modelName }, 'judge', traffic, environment.at(agent.folder));

  const files: Record<string, string> = {};
  for (const file of agent.files.filter((one) => tree.has(one) && !isPrivate(tree.root, one)).slice(0, MOST_FILES)) {
    files[file] = environment.excerpt(await readFile(join(repository.root, file), 'utf8'), LONGEST_FILE);
  }
  const diff = await footprintDiff(workspace, agent, results.base?.commit);
  const request = analysisRequest(results, failed, diff && environment.excerpt(diff, LONGEST_DIFF), files);

  for (let asked = 0; asked < ASKS; asked++) {
    const clock = new Clock(settings.rules.timeout, 'The analysis', traffic.stop);
    const { text } = await model.complete(request, { clock, priority: 0, prices: settings.prices });
    const { data } = analysisSchema(failed.map(caseKey)).safeParse(parseJsonReply(text));
    const groups = (data?.groups ?? [])
      .filter(({ cases }) => cases.length > 0)
      .map(({ cause, fix, patch, ...group }) => ({ ...group, ...mapStrings({ cause, fix, patch }, environment.mask) }));
    if (groups.length === 0) continue;
    return Promise.all(
      groups.map(async ({ patch, ...group }) => {
        if (!patch) return group;
        const input = patch.endsWith('\n') ? patch : `${patch}\n`;
        const checked = await orNothing(repository.git(['apply', '--check', '--recount', '-'], { input }));
        return { ...group, patch: input, patchApplies: checked !== undefined };
      }),
    );
  }
  throw new Error(`The model gave no usable analysis in ${ASKS} tries. Try another with --model.`);
}

/** Asks a model, once per agent, why cases failed. It reads the working tree and changes nothing. */
export async function analyze(
  workspace: Workspace,
  results: Results,
  { signal, model }: AnalyzeOptions = {},
): Promise<Analysis> {
  const { environment, project } = workspace;
  const failed = byUrgency(results.cases.filter(({ status }) => status === 'failed'));
  const traffic = new Traffic({ environment, signal });
  const analyses = Array.from(
    groupBy(failed, ({ agent }) => agent),
    async ([name, cases]) => {
      const agent = project.agents.find((one) => one.name === name);
      if (!agent)
        throw new UsageError(
          `The results are about an agent "${name}" that this project lacks. Check out the commit that they were made on.`,
        );
      return analyzeAgent(workspace, results, agent, cases.slice(0, MOST_CASES), traffic, model);
    },
  );
  try {
    const groups = (await Promise.all(analyses)).flat();
    return { groups, omitted: failed.length - new Set(groups.flatMap(({ cases }) => cases)).size };
  } catch (error) {
    throw error instanceof UsageError ? error : new AnalysisFailed(environment.mask(messageOf(error)));
  } finally {
    traffic.halt(new Error('The analysis is over.'));
  }
}
