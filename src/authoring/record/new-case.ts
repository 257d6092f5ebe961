import { stringify } from 'yaml';
import type { RecordedCall } from '../../agents/contract.js';
import { UsageError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { plural } from '../../common/text.js';
import type { Case } from '../../config/project.js';
import type { User } from '../../conversation/user.js';
import { redactTurn } from '../../results/redact.js';
import { type Conversation, type Exchange, idFor, writtenTurns } from './conversation.js';
import type { Destination } from './destination.js';
import { FILES_NOTE, NO_JUDGE_NOTE, type RecordingReport, unreportedResultsNote } from './notes.js';
import { exchangeOf, Recorder, runsOnFiles, snapshotAfter, withLiveTools } from './recorder.js';
import { SuiteDraft } from './suite-draft.js';

/** `correct` replaces the last answer; without one, that answer is not scored. */
export type Move = { say: string } | { correct: string | undefined } | 'save' | 'discard';

/** The person at the keyboard. */
export interface Speaker {
  begin(testCase: Case): void;
  next(hasAnswer: boolean): Promise<Move>;
  hear(exchange: Exchange): void;
  /** Whether to save the turns that came before a failure. */
  keepsAfter(failure: string): Promise<boolean>;
}

export interface NewCaseOptions {
  id?: string;
  params: Record<string, unknown>;
  now?: string;
  signal: AbortSignal;
}

/** Loads a placeholder case, to get the settings it inherits and to find errors before the user types anything. */
async function placeholderCase(
  destination: Destination,
  { id, params, now }: NewCaseOptions,
): Promise<[Case, string?]> {
  const draft = await SuiteDraft.open(destination);
  const today = `${new Date().toISOString().split('.')[0]}Z`;
  const pinned = now ?? (draft.written.now === undefined ? today : undefined);
  draft.addWritten({ id, params, now: pinned, turns: [{ user: '', assert: [{ notEmpty: true }] }] });
  const { cases } = await draft.check();
  return [cases[draft.written.cases?.length ?? 0] as Case, pinned];
}

async function save(
  destination: Destination,
  conversation: Conversation,
  tools: RecordedCall[] | undefined,
  wantedId?: string,
): Promise<string[]> {
  const { agent, name, file } = destination;
  // Opened afresh, since the suite may have been edited during the conversation.
  const draft = await SuiteDraft.open(destination);
  const id = wantedId ?? idFor(conversation);
  const selector = `${agent.name}/${name}/${id}`;
  if (!wantedId && draft.written.cases?.some((one) => one.id === id))
    return [`${file} already holds this conversation, as ${selector}.`];
  if (!(await draft.add(id, conversation, tools)))
    throw new UsageError('The conversation has no answer or tool call to check, so it was not saved.');
  await draft.save();
  const parts = [plural(conversation.turns.length, 'turn'), plural(tools?.length ?? 0, 'tool result')];
  return [
    `Saved ${selector} in ${file}: ${parts.join(', ')}.`,
    ...unreportedResultsNote(conversation.turns),
    ...(draft.lacksJudge ? [NO_JUDGE_NOTE] : []),
  ];
}

/** Lets `speaker` talk to the agent with its tools live, and saves the conversation as a case. */
export async function recordCase(
  destination: Destination,
  options: NewCaseOptions,
  speaker: Speaker,
): Promise<RecordingReport> {
  const { environment } = destination.workspace;
  const [testCase, now] = await placeholderCase(destination, options);
  const turns: Exchange[] = [];
  let keeps = false;

  const user: User = async (answered) => {
    const latest = answered.at(-1);
    if (latest) {
      const exchange = exchangeOf(redactTurn(latest, environment.mask));
      turns.push(exchange);
      speaker.hear(exchange);
    } else speaker.begin(testCase);
    for (;;) {
      const last = turns.at(-1);
      const move = turns.length < LIMITS.turns ? await speaker.next(last !== undefined) : 'save';
      if (typeof move === 'string') {
        keeps = move === 'save';
        return undefined;
      }
      if ('say' in move) return { text: move.say, turnsLeft: 1 };
      // The calls behind a wrong answer may be wrong too.
      Object.assign(last ?? {}, { answer: move.correct && environment.mask(move.correct), order: 'unchecked' });
    }
  };

  const recorder = new Recorder(destination.workspace, { signal: options.signal });
  const { turns: replies, error: failure } = await recorder.hold(destination.agent, withLiveTools(testCase), user);
  const errors = [...(failure ? [failure] : []), ...(await recorder.close())];
  if (failure && !keeps && turns.length > 0 && !options.signal.aborted) keeps = await speaker.keepsAfter(failure);
  if (!keeps || turns.length === 0) return { lines: ['Nothing was saved.'], errors };

  const conversation: Conversation = { turns, params: environment.maskAll(options.params), now };
  const tools = snapshotAfter(testCase, replies);
  try {
    const lines = await save(destination, conversation, tools, options.id);
    return {
      lines:
        runsOnFiles(testCase) && replies.some(({ toolCalls }) => toolCalls?.length) ? [...lines, FILES_NOTE] : lines,
      errors,
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const kept = { now, snapshot: tools && { tools }, turns: writtenTurns(conversation) };
    const text = stringify([{ params: conversation.params, ...kept }], { aliasDuplicateObjects: false });
    throw new UsageError(`${error.message}\nHere is the case, to paste under "cases":\n\n${text}`);
  }
}
