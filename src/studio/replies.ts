import { mapValues } from 'es-toolkit';
import { STOPPED } from '../common/errors.js';
import { assessAttempt, errorOf } from '../report/findings.js';
import { headline, totals } from '../report/summary.js';
import type { CaseResult } from '../results/conclusions.js';
import type { CaseEvidence } from '../results/evidence.js';
import { amountOf, DEVIATIONS } from '../results/measures.js';
import type { ScoredTurn } from '../results/results.js';
import { caseKey, scoredTurns } from '../results/results.js';
import type { Assessment } from '../verdict/assess.js';
import { UNDECIDED } from '../verdict/decide-case.js';
import type { RunState } from './runs.js';

/** The web service's replies, as `docs/openapi.yaml` describes them. What is not known is null. */

type ProcessStatus = 'running' | 'completed' | 'fail' | 'stopped' | 'unknown';

function processStatus({ results }: RunState, result: CaseResult | undefined): ProcessStatus {
  if (result && result.status !== 'error') return 'completed';
  if (result?.error && !result.error.startsWith(UNDECIDED)) return result.error.includes(STOPPED) ? 'stopped' : 'fail';
  if (!results) return 'running';
  return results.errors.includes(STOPPED) ? 'stopped' : 'unknown';
}

export function statusRow(state: RunState, testCase: CaseEvidence): object {
  const result = state.finished.get(caseKey(testCase));
  const status = processStatus(state, result);
  const why = status === 'unknown' ? state.results?.errors[0] : undefined;
  return {
    id: testCase.id,
    suiteName: testCase.suite,
    process_status: status,
    evaluation_result: status === 'completed' ? result?.status : null,
    sessionid: result?.attempts[result.shown ?? -1]?.sessionId ?? null,
    error: (status === 'running' ? undefined : (why ?? result?.error)) ?? null,
  };
}

export function runSummary({ evidence, finished, results }: RunState): object {
  const ending = results?.errors.includes(STOPPED) ? 'stopped' : 'completed';
  return {
    runId: evidence.run.id,
    startedAt: evidence.run.startedAt,
    process_status: results ? ending : 'running',
    cases: evidence.cases.length,
    settled: finished.size,
    verdict: results?.verdict ?? null,
    headline: results ? headline(results) : null,
    counts: results ? totals(results) : null,
    errors: results?.errors ?? [],
  };
}

function performanceOf(turn: ScoredTurn, index: number, assessment: Assessment | undefined): object {
  return Object.fromEntries(
    DEVIATIONS.map((dimension) => {
      const measured = assessment?.dimensions.find((one) => one.dimension === dimension);
      const figures = {
        actual: amountOf(turn, dimension),
        baseline: measured?.references?.[index],
        deviation: measured?.byTurn[index],
        limit: measured?.readings.find(({ direction }) => direction === 'max')?.limit,
      };
      return [dimension, mapValues(figures, (figure) => figure ?? null)];
    }),
  );
}

/** Undefined unless one of the run's finished cases has this attempt on head. */
export function conversationOf({ evidence, finished }: RunState, sessionId: string): object | undefined {
  const isWanted = (attempt: { sessionId: string }): boolean => attempt.sessionId === sessionId;
  const result = [...finished.values()].find(({ attempts }) => attempts.some(isWanted));
  const attempt = result?.attempts.find(isWanted);
  if (!result || !attempt) return undefined;
  const assessment = assessAttempt(evidence, result, result.attempts.indexOf(attempt));
  return {
    sessionid: sessionId,
    runId: evidence.run.id,
    agentName: result.agent,
    suiteName: result.suite,
    id: result.id,
    startedAt: attempt.startedAt,
    params: result.params,
    evaluation_result: assessment ? (assessment.breaches.length > 0 ? 'failed' : 'passed') : null,
    error: errorOf(evidence, result, attempt) ?? null,
    overall: assessment?.overall ?? null,
    aggregates: Object.fromEntries(
      assessment?.dimensions.map(({ dimension, level, readings }) => [
        dimension,
        {
          ...Object.fromEntries(readings.map(({ direction, value }) => [direction, value])),
          thresholds: Object.fromEntries(readings.map(({ direction, limit }) => [direction, limit])),
          level,
        },
      ]) ?? [],
    ),
    criteria: attempt.scores.criteria ?? [],
    conversation: scoredTurns(attempt).map((turn, index) => ({
      user: turn.user,
      answer: turn.answer,
      expected: result.script[index]?.expected ?? null,
      ratings: turn.dimensions ?? {},
      assertions: turn.assertions ?? [],
      toolCalls: turn.toolCalls ?? null,
      performance: performanceOf(turn, index, assessment),
    })),
  };
}
