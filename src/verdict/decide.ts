import { mean } from 'es-toolkit';
import { groupBy } from '../common/collections.js';
import { plural } from '../common/text.js';
import type { AgentResult, Results, Status, SuiteResult } from '../results/conclusions.js';
import type { AgentEvidence, CaseEvidence, Evidence, SuiteEvidence } from '../results/evidence.js';
import { amountOf, totalIfKnown } from '../results/measures.js';
import { caseKey, isBlockingFailure, rulesOf, suiteKey } from '../results/results.js';
import { type DecidedCase, decideCase, type FirstAttempt } from './decide-case.js';
import { levelOf } from './dimensions.js';
import { binomialTail, pairedInterval } from './statistics.js';

const BROAD_SIGNIFICANCE = 0.005;
const ORDINARY_FLAKY_SHARE = 1 / 12;

function suiteOf({ result }: DecidedCase): string {
  return suiteKey(result.agent, result.suite);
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
    passRate: pairedInterval(pairs.map(([head, base]) => Number(head.passed) - Number(base.passed))),
    dimensions: perDimension(differences, pairedInterval),
  };
}

/** The suites whose `passRate` allows the failures that they have. */
function suitesWithinPassRate({ suites }: Evidence, decided: DecidedCase[]): Set<string> {
  const bySuite = groupBy(decided, suiteOf);
  const allows = ({ agent, name, passRate }: SuiteEvidence): boolean => {
    const enabled = bySuite.get(suiteKey(agent, name))?.filter(({ result }) => result.enabled) ?? [];
    const share = 1 - enabled.filter(({ isFailing }) => isFailing).length / enabled.length;
    return passRate !== undefined && levelOf('assertions', share, passRate) !== 'red';
  };
  return new Set(suites.filter(allows).map(({ agent, name }) => suiteKey(agent, name)));
}

function unsteadiness(cases: DecidedCase[]): SuiteResult['unsteady'] {
  const alone = cases.filter(({ first, baseFirst }) => first && !baseFirst);
  const flaky = alone.filter(({ neededSecondChance }) => neededSecondChance).length;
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
  const decideOne = (one: CaseEvidence, withinPassRate: boolean): DecidedCase =>
    decideCase(one, rulesOf(evidence, one), evidence.base !== undefined, withinPassRate);
  const alone = evidence.cases.map((one) => decideOne(one, false));
  const lenient = suitesWithinPassRate(evidence, alone);
  const decided = alone.map((one) => (one.isFailing && lenient.has(suiteOf(one)) ? decideOne(one.result, true) : one));
  const bySuite = groupBy(decided, suiteOf);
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

  const { format, run, base, settings, weakened, edited, unwatched, skipped, reusedRuns, planned } = evidence;
  const rest = { settings, errors: [...errors], weakened, edited, unwatched, skipped, reusedRuns, planned };
  return { format, verdict, run, base, agents, suites, ...rest, cases };
}
