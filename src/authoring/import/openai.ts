import * as z from 'zod';
import type { RecordedCall } from '../../agents/contract.js';
import { readArguments } from '../../agents/reply.js';
import { isRecord } from '../../common/collections.js';
import { parseJson } from '../../common/json.js';
import { toInstant } from '../../config/schema/suite.js';
import type { Exchange } from '../record/conversation.js';
import { ATTACHMENTS, hasKey, type Imported, type ImportFormat, startsWithKey } from './format.js';
import { OpenCalls } from './open-calls.js';

const TEXT_PARTS = ['text', 'input_text', 'output_text', 'refusal'];
const OTHER_PARTS = ['image_url', 'input_image', 'input_audio', 'file', 'input_file'];
const DATE_KEYS = ['now', 'created_at', 'created', 'timestamp'];
// As seconds, that is the year 5138; as milliseconds, 1973.
const FIRST_MILLISECONDS = 1e11;

const optionalText = z.string().nullish();
const id = z.coerce.string().nullish();
const call = z.object({ name: z.string().min(1), arguments: z.unknown().optional() });
const parts = z.array(
  z.object({ type: z.enum([...TEXT_PARTS, ...OTHER_PARTS]), text: optionalText, refusal: optionalText }),
);
const content = z.preprocess(
  (given) => (typeof given === 'string' ? [{ type: 'text', text: given }] : (given ?? [])),
  parts,
);

/** The Responses API keeps calls and their results as items of their own. */
function asChatMessage(item: unknown): unknown {
  if (!isRecord(item)) return item;
  if (typeof item.role === 'string') return { ...item, role: item.role.trim().toLowerCase() };
  if (item.type === 'function_call') return { role: 'assistant', tool_calls: [{ id: item.call_id, function: item }] };
  if (item.type === 'function_call_output') return { role: 'tool', tool_call_id: item.call_id, content: item.output };
  return item.type === 'reasoning' ? { role: 'system' } : item;
}

const message = z.preprocess(
  asChatMessage,
  z.discriminatedUnion(
    'role',
    [
      z.object({ role: z.enum(['system', 'developer']) }),
      z.object({ role: z.literal('user'), content: z.custom((given) => given != null, 'is missing').pipe(content) }),
      z.object({
        role: z.literal('assistant'),
        content: content.default([]),
        refusal: optionalText,
        tool_calls: z.array(z.object({ id, function: call })).nullish(),
        function_call: call.nullish(),
      }),
      z.object({
        role: z.enum(['tool', 'function']),
        content: z.unknown().optional(),
        tool_call_id: id,
        name: optionalText,
      }),
    ],
    'must be a message whose "role" is system, developer, user, assistant, tool or function',
  ),
);

function textOf(given: z.infer<typeof parts>): string {
  return given.flatMap(({ text, refusal }) => text ?? refusal ?? []).join('\n');
}

/** JSON text becomes the value that the tool returned, unless a long number would lose digits. */
function resultOf(given: unknown): unknown {
  const { data } = parts.min(1).safeParse(given);
  const result = data ? textOf(data) : (given ?? null);
  if (typeof result !== 'string' || /[[,:]\s*-?\d{16,}/.test(result)) return result;
  const value = parseJson(result);
  return value instanceof Object ? value : result;
}

function joined(earlier: string | undefined, later: string): string {
  return [earlier, later].filter((text) => text?.trim()).join('\n\n');
}

const transcript = z.array(message).transform((messages, context): Imported => {
  const turns: Exchange[] = [];
  const leftOut: string[] = [];
  const open = new OpenCalls();
  const isUnanswered = (turn: Exchange | undefined): turn is Exchange => turn?.calls.length === 0 && !turn.answer;

  for (const [index, one] of messages.entries()) {
    const turn = turns.at(-1);
    if (one.role === 'user') {
      leftOut.push(...one.content.filter(({ type }) => OTHER_PARTS.includes(type)).map(() => ATTACHMENTS));
      open.endRound();
      if (isUnanswered(turn)) turn.user = joined(turn.user, textOf(one.content));
      else turns.push({ user: textOf(one.content), calls: [] });
    } else if (one.role === 'assistant') {
      const made = one.tool_calls?.length ? one.tool_calls : one.function_call ? [{ function: one.function_call }] : [];
      if (!turn) {
        leftOut.push('what the assistant said or did before the user spoke');
        continue;
      }
      // An agent's answer is what it says once its tools have run.
      turn.answer = made.length > 0 ? undefined : joined(turn.answer, one.refusal || textOf(one.content));
      for (const { function: asked, ...rest } of made) {
        const recorded: RecordedCall = { name: asked.name, arguments: readArguments(asked.arguments) };
        turn.calls.push(recorded);
        if (open.add('id' in rest ? rest.id : undefined, recorded)) turn.order = 'anyOrder';
      }
    } else if (turn && (one.role === 'tool' || one.role === 'function')) {
      if (!open.answer({ id: one.tool_call_id, name: one.name }, resultOf(one.content)))
        context.addIssue({ code: 'custom', path: [index], message: 'is a tool result that no earlier call awaits' });
    }
  }
  if (isUnanswered(turns.at(-1))) {
    turns.pop();
    leftOut.push('a last message that got no answer');
  }
  return { turns, leftOut };
});

function instantOf(given: unknown): string | undefined {
  if (typeof given === 'string') return toInstant(given);
  return typeof given === 'number' && given > 0
    ? (new Date(given < FIRST_MILLISECONDS ? given * 1000 : given).toJSON() ?? undefined)
    : undefined;
}

/** A list of messages, alone or under `messages` (in tau-bench, `traj`). */
export const openai: ImportFormat = {
  recognises: (record) => startsWithKey(record, 'role') || hasKey(record, 'messages', 'traj'),
  read(record) {
    if (!isRecord(record)) return transcript.parse(record);
    const key = 'messages' in record ? 'messages' : 'traj';
    const read = z.object({ [key]: transcript }).parse(record)[key] as Imported;
    const date = DATE_KEYS.map((name) => record[name]).find((value) => value != null);
    const now = instantOf(date);
    if (date !== undefined && !now) read.leftOut?.push('a date that is neither ISO 8601 nor Unix time');
    return { ...read, params: isRecord(record.params) ? record.params : undefined, now };
  },
};
