import type { RecordedCall } from '../../agents/contract.js';
import { DATE_TOOL } from '../../agents/prompt.js';
import { isRecord } from '../../common/collections.js';
import { hashValue } from '../../common/hash.js';
import { mapStrings } from '../../common/json.js';
import { placeholdersIn } from '../../common/template.js';
import { withLineFeeds } from '../../common/text.js';
import { slugOf } from '../../config/case-ids.js';
import type { WrittenCase } from '../../config/schema/suite.js';

const ID_HASH_LENGTH = 8;
// Longer tool arguments are not checked, because a model rarely words a sentence the same way twice.
const MOST_WORDS_CHECKED = 8;

type WrittenTurn = Omit<WrittenCase['turns'][number], 'assert'> & { assert?: object[] };
export type NewCase = Omit<WrittenCase, 'turns'> & { turns: WrittenTurn[] };

/** One turn as it took place. */
export interface Exchange {
  user: string;
  answer?: string;
  /** A call with neither `result` nor `error` was made, but its outcome is unknown. */
  calls: RecordedCall[];
  /** How the calls are checked. Default: `inOrder`. */
  order?: 'inOrder' | 'anyOrder' | 'unchecked';
  baseline?: WrittenTurn['baseline'];
}

/** A conversation that was recorded or imported, before it becomes a case. */
export interface Conversation {
  turns: Exchange[];
  params?: Record<string, unknown>;
  now?: string;
}

export function hasOutcome({ result, error }: RecordedCall): boolean {
  return result !== undefined || error !== undefined;
}

export function recordedCallsOf({ turns }: Conversation): RecordedCall[] {
  return turns.flatMap(({ calls }) => calls.filter(hasOutcome));
}

/** A case id derived from the conversation's content, so the same conversation always gets the same id. */
export function idFor({ turns, params = {} }: Conversation): string {
  const said = turns.map(({ user, answer, calls }) => [user, answer ?? '', calls]);
  const tidy = mapStrings([said, params], (text) => text.normalize().replace(/\s+/g, ' ').trim());
  return `${slugOf(turns[0]?.user ?? '')}-${hashValue(tidy).slice(0, ID_HASH_LENGTH)}`;
}

export function expectedFrom(answer = ''): string | undefined {
  return withLineFeeds(answer).trim() || undefined;
}

/** Prose, a masked secret and text that looks like a template would each fail a check on a faithful replay. */
function isRepeatable(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isRepeatable);
  if (typeof value !== 'string') return true;
  return (
    value.trim().split(/\s+/).length <= MOST_WORDS_CHECKED &&
    !value.includes('***') &&
    placeholdersIn(value).length === 0
  );
}

function repeatablePart(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(repeatablePart);
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([, part]) => isRepeatable(part));
  return Object.fromEntries(kept.map(([key, part]) => [key, repeatablePart(part)]));
}

function toolChecks({ calls, order = 'inOrder' }: Exchange): object[] | undefined {
  const wanted = calls
    .filter(({ name }) => name !== DATE_TOOL.name)
    .map(({ name, arguments: args }) => {
      const checked = repeatablePart(args);
      return isRecord(checked) && Object.keys(checked).length > 0 ? { name, arguments: checked } : name;
    });
  if (order === 'unchecked' || wanted.length === 0) return undefined;
  if (wanted.length === 1) return [{ toolCalled: wanted[0] }];
  return [{ toolSequence: order === 'inOrder' ? wanted : { order, calls: wanted } }];
}

export function writtenTurns({ turns }: Conversation): WrittenTurn[] {
  return turns.map((turn) => ({
    user: withLineFeeds(turn.user),
    expected: expectedFrom(turn.answer),
    assert: toolChecks(turn),
    baseline: turn.baseline,
  }));
}
