import type { Case } from '../config/project.js';
import type { TranscriptTurn } from '../results/transcript.js';

export interface UserMessage {
  text: string;
  /** In place of the case's params, for this turn. */
  params?: Record<string, unknown>;
  /** How many turns are still expected, this one included. Calls of longer conversations are sent first. */
  turnsLeft: number;
}

/** The user's side of a conversation. Given the turns so far, it says the next message, or nothing to end it. */
export type User = (turns: readonly TranscriptTurn[]) => UserMessage | undefined | Promise<UserMessage | undefined>;

/** A user who says what the case has written down, whatever the agent answers. */
export function scriptedUser(testCase: Case): User {
  return ({ length }) => {
    const turn = testCase.turns[length];
    return turn && { text: turn.user, params: turn.params, turnsLeft: testCase.turns.length - length };
  };
}
