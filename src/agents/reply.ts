import { isRecord } from '../common/collections.js';
import { asText, parseJson } from '../common/json.js';
import { LIMITS, mebibytes } from '../common/limits.js';
import { costOf } from '../model/prices.js';
import type { Prices } from '../model/settings.js';
import { readUsage } from '../model/usage.js';
import type { ToolCall } from '../results/transcript.js';
import type { Reply } from './agent.js';

const ENVELOPE_KEYS = ['toolCalls', 'usage', 'error'];
const NO_ANSWER = 'The agent gave no answer. It must reply with text, or with { "answer": … }.';

export function answerTooLarge(): Error {
  return new Error(
    `The agent's reply is larger than the limit of ${mebibytes(LIMITS.answerBytes)}. Have it send less.`,
  );
}

/** Whether an object is the wrapper around an answer, rather than an answer itself. */
export function isEnvelope(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  return 'answer' in value || Boolean(value.error) || Object.keys(value).every((key) => ENVELOPE_KEYS.includes(key));
}

/** Models write arguments as JSON text. Text that is not JSON is kept, so that the report can show it. */
export function readArguments(args: unknown): unknown {
  if (args === undefined || args === null || args === '') return {};
  return typeof args === 'string' ? (parseJson(args) ?? args) : args;
}

function readToolCalls(reported: unknown): ToolCall[] | undefined {
  if (reported === undefined || reported === null) return undefined;
  const malformed = (): Error => new Error('The agent\'s "toolCalls" must be a list of { name, arguments }.');
  if (!Array.isArray(reported)) throw malformed();
  return reported.map((item: unknown): ToolCall => {
    const call = isRecord(item) && isRecord(item.function) ? item.function : item;
    if (!isRecord(call) || typeof call.name !== 'string') throw malformed();
    const outcome = call.error ? { error: asText(call.error) } : { result: call.result };
    // LangChain uses `args` and Anthropic `input`. Ignoring them would let a forbidden call pass its assertion.
    return { name: call.name, arguments: readArguments(call.arguments ?? call.args ?? call.input), ...outcome };
  });
}

async function reportedCost(reported: unknown, usage: Reply['usage'], prices: Prices): Promise<number | undefined> {
  if (!isRecord(reported)) return undefined;
  if (typeof reported.cost === 'number' && reported.cost >= 0) return reported.cost;
  if (usage && typeof reported.model === 'string') return costOf(usage, { model: reported.model }, prices);
  return usage?.inputTokens === 0 && usage.outputTokens === 0 ? 0 : undefined;
}

/** Turns what a module, command or service sent back into a reply. */
export async function readReply(sent: unknown, ms: number, prices: Prices): Promise<Reply> {
  const envelope = isEnvelope(sent) ? sent : { answer: sent };
  if (envelope.error && !envelope.answer) throw new Error(`The agent reported an error: ${asText(envelope.error)}`);
  if (envelope.answer === undefined || envelope.answer === null) throw new Error(NO_ANSWER);
  const answer = asText(envelope.answer);
  if (answer.length + asText(envelope.toolCalls).length > LIMITS.answerBytes) throw answerTooLarge();
  const usage = readUsage(envelope.usage);
  const cost = await reportedCost(envelope.usage, usage, prices);
  return { answer, toolCalls: readToolCalls(envelope.toolCalls), usage, cost, ms };
}

export function noAnswer(): Error {
  return new Error(NO_ANSWER);
}
