import { listSome } from '../../common/text.js';
import { type Exchange, hasOutcome } from './conversation.js';

/** What a command that writes cases has to tell. */
export interface RecordingReport {
  lines: string[];
  /** Why some of the work could not be done. */
  errors: string[];
}

export const NO_JUDGE_NOTE =
  'No judge is set, so answers are scored by word overlap. Set "judge: { model: NAME }" in greenroom.yaml, then remove "dimensions: [similarity]" from the suite.';

export const FILES_NOTE =
  'Its tools will run live, on a copy of the suite\'s files. To record the others, list those that use the files under "snapshot.live", and refresh.';

export function unreportedResultsNote(turns: Exchange[]): string[] {
  const names = new Set(
    turns.flatMap(({ calls }) => calls.filter((call) => !hasOutcome(call)).map(({ name }) => name)),
  );
  if (names.size === 0) return [];
  return [`The agent reported no result for ${listSome([...names])}. To record one, put "result" in its "toolCalls".`];
}
