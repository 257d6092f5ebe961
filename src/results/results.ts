import { own } from '../common/collections.js';
import type { CaseResult } from './conclusions.js';
import type { Attempt, CaseEvidence, Evidence, Rules } from './evidence.js';
import type { TurnScores } from './scores.js';
import type { TranscriptTurn } from './transcript.js';

/** Small lookups in results. They are apart from the schemas, so that the browser loads no validator. */

export type SideName = 'head' | 'base';

export type ScoredTurn = TranscriptTurn & TurnScores;

export function suiteKey(agent: string, suite: string): string {
  return `${agent}/${suite}`;
}

/** A case's identity, which is also the selector that runs it. */
export function caseKey({ agent, suite, id }: { agent: string; suite: string; id: string }): string {
  return `${suiteKey(agent, suite)}/${id}`;
}

export function isBlockingFailure({ status, blocks }: CaseResult): boolean {
  return status === 'failed' && blocks;
}

export function rulesOf({ settings }: Pick<Evidence, 'settings'>, testCase: CaseEvidence): Rules {
  const rules = own(settings, testCase.settings);
  if (!rules) throw new Error(`The results hold no settings for ${caseKey(testCase)}. Run the evaluation again.`);
  return rules;
}

export function scoredTurns(attempt: Attempt | undefined): ScoredTurn[] {
  return attempt?.turns.map((turn, index) => ({ ...turn, ...attempt.scores.turns[index] })) ?? [];
}
