import PQueue from 'p-queue';
import { cached, own } from '../common/collections.js';
import { UsageError } from '../common/errors.js';
import { needsJudge } from '../config/check-case.js';
import { type Labelled, readLabels } from '../config/labels.js';
import type { Case, Settings } from '../config/project.js';
import { Traffic } from '../model/traffic.js';
import type { Results, Tally } from '../results/conclusions.js';
import type { Attempt, Threshold } from '../results/evidence.js';
import { totalSpend } from '../results/measures.js';
import { caseKey } from '../results/results.js';
import type { Scores } from '../results/scores.js';
import type { TranscriptTurn } from '../results/transcript.js';
import { evaluate } from '../run/evaluate.js';
import type { RunOptions } from '../run/options.js';
import type { Plan } from '../run/plan.js';
import { prepareRun } from '../run/prepare.js';
import { judgedDimensions } from '../scoring/judge-calls.js';
import { Scorer } from '../scoring/scorer.js';
import { scoreThreshold } from '../verdict/dimensions.js';
import {
  type LabelAgreement,
  labelAgreement,
  type Ratings,
  type SelfAgreement,
  selfAgreement,
  suggestThresholds,
} from './calibration.js';

const USUAL_PASS_MARK = 4;

export interface Calibration {
  cases: (Tally & { key: string })[];
  judge: Record<string, SelfAgreement>;
  labels?: Record<string, LabelAgreement>;
  /** By agent. */
  thresholds: Record<string, Record<string, Threshold>>;
  errors: string[];
}

export interface CalibrateOptions extends Pick<RunOptions, 'concurrency' | 'signal' | 'observer'> {
  runs: number;
  /** The path of a table of the user's own scores. */
  labels?: string;
}

function casesOf({ agents }: Plan): Case[] {
  return agents.flatMap(({ suites }) => suites.flatMap(({ cases }) => cases));
}

/** Every case gets exactly `runs` attempts, since confirming only the failures would bias the rates. */
function repeated(plan: Plan, runs: number): Plan {
  const changed = new Map<Settings, Settings>();
  const repeat = (settings: Settings): Settings =>
    cached(changed, settings, () => ({ ...settings, rules: { ...settings.rules, repeat: runs, confirm: false } }));
  const agents = plan.agents.map((agent) => ({
    ...agent,
    suites: agent.suites.map((suite) => ({
      ...suite,
      cases: suite.cases.map((one) => ({ ...one, settings: repeat(one.settings) })),
    })),
  }));
  return { ...plan, agents };
}

function judgedNames({ settings }: Case): string[] {
  return judgedDimensions(settings.rules).map(({ name }) => name);
}

function ratingsOf({ settings }: Case, dimension: string, scores: (number | undefined)[]): Ratings[] {
  const { min, average } = scoreThreshold(settings.rules, dimension) ?? {};
  return scores.every((score) => score !== undefined)
    ? [{ dimension, scores, passMark: min ?? average ?? USUAL_PASS_MARK }]
    : [];
}

function scoreIn({ turns }: Scores, turn: number, dimension: string): number | undefined {
  return own(turns[turn]?.dimensions ?? {}, dimension)?.score;
}

/** Has fixed answers judged, without calling an agent. */
class Regrader {
  readonly errors = new Set<string>();
  readonly scorer: Scorer;
  private readonly queue: PQueue;

  constructor(root: string, traffic: Traffic) {
    this.scorer = new Scorer(root, traffic);
    this.queue = new PQueue({ concurrency: traffic.capacity });
  }

  async againstItself(testCase: Case, first: Attempt, runs: number): Promise<Ratings[]> {
    const gradings = [
      first.scores,
      ...(await Promise.all(Array.from({ length: runs - 1 }, () => this.grade(testCase, first.turns)))),
    ];
    return testCase.turns.flatMap((_, turn) =>
      judgedNames(testCase).flatMap((name) =>
        ratingsOf(
          testCase,
          name,
          gradings.map((one) => scoreIn(one, turn, name)),
        ),
      ),
    );
  }

  async againstLabel(model: Case, { user, expected, answer, line, scores }: Labelled): Promise<Ratings[]> {
    const testCase = { ...model, criteria: [], turns: [{ user, expected, line, assertions: [] }] };
    const graded = await this.grade(testCase, [{ user, answer, ms: 0 }]);
    return scores.flatMap(([name, label]) => ratingsOf(testCase, name, [label, scoreIn(graded, 0, name)]));
  }

  private async grade(testCase: Case, turns: TranscriptTurn[]): Promise<Scores> {
    const scores = await this.queue.add(() => this.scorer.forCase(testCase).score({ turns }, 0));
    if (scores.error !== undefined) this.errors.add(scores.error);
    return scores;
  }
}

function trafficAfter(
  { run: { spent } }: Results,
  { workspace }: Plan,
  { concurrency, signal }: CalibrateOptions,
): Traffic {
  const { calls, cost } = workspace.project.budget ?? {};
  const used = totalSpend([spent.agent, spent.judge]);
  const budget = { calls: calls && calls - used.calls, cost: cost && cost - used.cost };
  return new Traffic({ environment: workspace.environment, concurrency, signal, budget });
}

/** Measures the noise in unchanged agents and in their judge. */
export async function calibrate(plan: Plan, options: CalibrateOptions): Promise<Calibration> {
  const judged = casesOf(plan).filter((one) => one.enabled && needsJudge(one) && judgedNames(one).length > 0);
  const [model] = judged;
  if (options.labels && !model)
    throw new UsageError(
      'Labels are compared with a judge, and no selected case has one. Select a suite with judged dimensions.',
    );
  const labelled = options.labels && model ? await readLabels(options.labels, judgedNames(model)) : [];

  const results = await evaluate(await prepareRun(repeated(plan, options.runs)), options);
  const firstAttempts = new Map(
    results.cases.map((one) => [
      caseKey(one),
      one.attempts.find(({ error, scores }) => (error ?? scores.error) === undefined),
    ]),
  );
  const regrader = new Regrader(plan.workspace.project.root, trafficAfter(results, plan, options));
  const [repeats, labels] = await Promise.all([
    Promise.all(
      judged.map((testCase) => {
        const first = firstAttempts.get(caseKey(testCase));
        return first ? regrader.againstItself(testCase, first, options.runs) : [];
      }),
    ),
    Promise.all(labelled.map((row) => (model ? regrader.againstLabel(model, row) : []))),
  ]);
  regrader.scorer.close();
  return {
    cases: results.cases.filter(({ enabled }) => enabled).map((one) => ({ key: caseKey(one), ...one.tally })),
    judge: selfAgreement(repeats.flat()),
    labels: options.labels ? labelAgreement(labels.flat()) : undefined,
    thresholds: Object.fromEntries(
      results.agents.filter(({ ran }) => ran).map(({ name }) => [name, suggestThresholds(results, name)]),
    ),
    errors: [...new Set([...results.errors, ...results.cases.flatMap(({ error }) => error ?? []), ...regrader.errors])],
  };
}
