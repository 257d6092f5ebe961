import { groupBy, own } from '../common/collections.js';
import { plural } from '../common/text.js';
import type { AgentEvidence, CaseEvidence, Evidence, Rules, SuiteEvidence } from '../results/evidence.js';
import { amountOf, totalIfKnown } from '../results/measures.js';
import {
  type AgentResult,
  caseKey,
  isBlockingFailure,
  type Results,
  type Status,
  type SuiteResult,
  suiteKey,
} from '../results/results.js';
import { type DecidedCase, decideCase, type FirstAttempt } from './decide-case.js';
import { levelOf } from './dimensions.js';
import { binomialTail, mean, pairedEstimate } from './statistics.js';

const BROAD_SIGNIFICANCE = 0.005;
const ORDINARY_FLAKY_SHARE = 1 / 12;

export function rulesOf({ settings }: Pick<Evidence, 'settings'>, testCase: CaseEvidence): Rules {
  const rules = own(settings, testCase.settings);
  if (!rules) throw new Error(`The results hold no settings for ${caseKey(testCase)}. Run the evaluation again.`);
  return rules;
}

function pairsOf(cases: DecidedCase[]): [head: FirstAttempt, base: FirstAttempt][] {
  return cases.flatMap(({ first, baseFirst }) => (first && baseFirst ? [[first, baseFirst]] : []));
}

function perDimension<T>(figures: FirstAttempt['averages'], summarise: (values: number[]) => T): Record<string, T> {
  const groups = groupBy(figures, ([dimension]) => dimension);
  return Object.fromEntries([...groups].map(([name, group]) => [name, summarise(group.map(([, value]) => value))]));
}

function deltasOf(cases: DecidedCase[]): SuiteResult['deltas'] {
  const pairs = pairsOf(cases);
  if (pairs.length === 0) return undefined;
  const differences = pairs.flatMap(([head, base]) =>
    head.averages.flatMap(([dimension, average]): FirstAttempt['averages'] => {
      const onBase = base.averages.find(([name]) => name === dimension);
      return onBase ? [[dimension, average - onBase[1]]] : [];
    }),
  );
  return {
    passRate: pairedEstimate(pairs.map(([head, base]) => Number(head.passed) - Number(base.passed))),
    dimensions: perDimension(differences, pairedEstimate),
  };
}

function excuseWithinPassRate(passRate: number, cases: DecidedCase[], counts: SuiteResult['counts']): void {
  const share = 1 - counts.failed / (cases.length - counts.skipped);
  if (levelOf('assertions', share, passRate) === 'red') return;
  for (const { result } of cases) {
    if (result.status !== 'failed' || !result.blocks || result.final) continue;
    result.blocks = false;
    result.excused = 'passRate';
  }
}

function unsteadiness(cases: DecidedCase[]): SuiteResult['unsteady'] {
  const alone = cases.filter(({ first, baseFirst }) => first && !baseFirst);
  const flaky = alone.filter(({ result, first }) => result.flaky && !first?.passed).length;
  const tooMany = flaky > 0 && binomialTail(flaky, alone.length, ORDINARY_FLAKY_SHARE) <= BROAD_SIGNIFICANCE;
  return tooMany ? { flaky, cases: alone.length } : undefined;
}

function decideSuite(suite: SuiteEvidence, cases: DecidedCase[]): SuiteResult {
  const having = (status: Status): number => cases.filter(({ result }) => result.status === status).length;
  const counts = {
    passed: having('passed'),
    failed: having('failed'),
    error: having('error'),
    skipped: having('skipped'),
    flaky: cases.filter(({ result }) => result.flaky).length,
  };
  if (suite.passRate !== undefined) excuseWithinPassRate(suite.passRate, cases, counts);
  const averages = cases.flatMap(({ first }) => first?.averages ?? []);
  return {
    ...suite,
    counts,
    means: perDimension(averages, mean),
    deltas: deltasOf(cases),
    unsteady: unsteadiness(cases),
  };
}

/** A one-sided sign test. Failures that `passRate` allows are the user's own choice, and are left out. */
function declineOf(cases: DecidedCase[]): AgentResult['decline'] {
  const pairs = pairsOf(cases.filter(({ result }) => result.excused !== 'passRate'));
  const worse = pairs.filter(([head, base]) => base.passed && !head.passed).length;
  const better = pairs.filter(([head, base]) => head.passed && !base.passed).length;
  const significant = binomialTail(worse, worse + better, 0.5) <= BROAD_SIGNIFICANCE;
  return significant ? { worse, better, cases: pairs.length } : undefined;
}

function decideAgent(agent: AgentEvidence, cases: DecidedCase[]): AgentResult {
  const turns = cases.flatMap(({ result, first }) => (first && result.attempts[0]?.turns) ?? []);
  const total = (what: 'tokens' | 'cost'): number | undefined =>
    totalIfKnown(turns.map((turn) => amountOf(turn, what)));
  const use = turns.length > 0 ? { tokens: total('tokens'), cost: total('cost') } : undefined;
  return { ...agent, decline: declineOf(cases), use };
}

/** Planned cases that the evidence lacks. A shard answers for its own cases only; merging checks the rest. */
function missingCases({ run, planned, cases }: Evidence): string[] {
  if (run.shard) return [];
  const present = new Set(cases.map(caseKey));
  return planned.filter((key) => !present.has(key));
}

/** The verdict, as a pure function of the evidence. */
export function decide(evidence: Evidence): Results {
  const decided = evidence.cases.map((one) => decideCase(one, rulesOf(evidence, one), evidence.base !== undefined));
  const bySuite = groupBy(decided, ({ result }) => suiteKey(result.agent, result.suite));
  const byAgent = groupBy(decided, ({ result }) => result.agent);
  const suites = evidence.suites.map((suite) =>
    decideSuite(suite, bySuite.get(suiteKey(suite.agent, suite.name)) ?? []),
  );
  const agents = evidence.agents.map((agent) => decideAgent(agent, byAgent.get(agent.name) ?? []));
  const cases = decided.map(({ result }) => result);

  const missing = missingCases(evidence);
  const errors = new Set(evidence.errors);
  if (missing.length > 0) errors.add(`No result for ${plural(missing.length, 'planned case')}, such as ${missing[0]}.`);

  const failed =
    cases.some(isBlockingFailure) || agents.some(({ decline }) => decline) || suites.some(({ unsteady }) => unsteady);
  const incomplete = errors.size > 0 || cases.some(({ status }) => status === 'error');
  const verdict = failed ? 'failed' : incomplete ? 'error' : 'passed';

  const { format, run, base, settings, weakened, unwatched, skipped, reusedRuns, planned } = evidence;
  const rest = { settings, errors: [...errors], weakened, unwatched, skipped, reusedRuns, planned };
  return { format, verdict, run, base, agents, suites, ...rest, cases };
}
