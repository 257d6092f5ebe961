import { context } from '@actions/github';
import { closest } from 'fastest-levenshtein';
import { listSome } from '../common/text.js';
import { artifactsNamed } from '../github/artifacts.js';
import { isFromFork, type PullSides } from '../github/pulls.js';
import { caseTable } from '../report/comment/case-table.js';
import { caseEvidence } from '../report/comment/evidence.js';
import { blocks, code, link } from '../report/markdown.js';
import { byUrgency } from '../report/summary.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import { caseKey } from '../results/results.js';
import { readUntrusted, UNTRUSTED } from './outsiders.js';
import type { Step } from './step.js';

const TEXT_LENGTHS = [4_000, 1_000, 100];
const LONGEST_EVIDENCE = 60_000;
const MOST_SUGGESTED = 10;

async function resultsOfHead({ github, names, stored }: Step, pull: PullSides): Promise<Results | undefined> {
  const { sha, repo } = pull.head;
  if (isFromFork(pull)) {
    const artifact = (await artifactsNamed(github, names.pullArtifact(pull.number))).find(
      ({ workflow_run: run }) => run?.head_sha === sha && run.head_repository_id === repo?.id,
    );
    return artifact && readUntrusted(github, artifact, sha);
  }
  const sources = stored.ofPull(pull, context.payload.repository?.default_branch);
  const [results] = await stored.read(
    sources.map((source) => ({ ...source, commit: sha })),
    0,
  );
  return results?.run.commit === sha ? results : undefined;
}

/** By `agent/suite/id`, `suite/id` or `id`. People copy names from the comment, with its spaces and backticks. */
function casesNamed({ cases }: Results, written: string): CaseResult[] {
  const plain = (name: string): string => name.replaceAll('`', '').replace(/\s*\/\s*/g, '/');
  const exact = cases.filter((one) => plain(caseKey(one)) === plain(written));
  return exact.length > 0 ? exact : cases.filter((one) => plain(caseKey(one)).endsWith(`/${plain(written)}`));
}

function list(cases: CaseResult[]): string {
  return listSome(
    byUrgency(cases).map((one) => code(caseKey(one))),
    MOST_SUGGESTED,
  );
}

export async function explain(step: Step, pull: PullSides, name: string): Promise<string> {
  const commit = code(pull.head.sha.slice(0, 7));
  const results = await resultsOfHead(step, pull);
  if (!results?.cases.length)
    return `No results are stored for ${commit}: its run is not over, no agent ran, or they have expired.`;
  if (name === '') return `Name a case: ${list(results.cases)}.`;
  const named = casesNamed(results, name);
  const [testCase, another] = named;
  if (!testCase)
    return `There is no case ${code(name)}. Did you mean ${code(closest(name, results.cases.map(caseKey)))}?`;
  if (another) return `Several cases are named ${code(name)}. Choose one: ${list(named)}.`;

  const renderings = TEXT_LENGTHS.map((length) => caseEvidence(results, testCase, length));
  return blocks(
    `### Greenroom: ${code(caseKey(testCase))} at ${commit}`,
    isFromFork(pull) && UNTRUSTED,
    caseTable(results, [testCase]),
    renderings.find((evidence) => evidence.length <= LONGEST_EVIDENCE),
    results.run.url && `The ${link('workflow run', results.run.url)} has the full report, with every turn and attempt.`,
  );
}
