import { isRecord } from '../common/collections.js';
import { parseJson } from '../common/json.js';
import { withLineFeeds } from '../common/text.js';
import { isEnvelope } from './reply.js';

const LOG_KEYS = ['level', 'levelname', 'severity', 'logger'];
const REPLY_OPENING = /\{\s*"(answer|toolCalls|usage)"/;

function withAnswer(text: string): unknown {
  const value = parseJson(text);
  return isRecord(value) && 'answer' in value ? value : undefined;
}

/** Finds the JSON reply in a line, even after text that was printed without a line break. */
function envelopeIn(line: string): unknown {
  return withAnswer(line) ?? withAnswer(line.slice(Math.max(0, line.search(REPLY_OPENING))));
}

/** What a kept-alive process replied with this line; undefined for a stray one. */
export function replyInLine(line: string): unknown {
  // Failing to parse is slow, and a flood of log lines would hold up even the timeout.
  if (!/["}]\s*$/.test(line)) return undefined;
  const value = parseJson(line);
  const isError = isRecord(value) && Object.keys(value).join() === 'error';
  return typeof value === 'string' || isError ? value : envelopeIn(line);
}

/** An error that a piece of output reports. The last line may have a log's text before it. */
function errorIn(piece: string, isLast: boolean): Record<string, unknown> | undefined {
  const value =
    parseJson(piece) ?? (isLast ? parseJson(piece.slice(Math.max(0, piece.search(/\{\s*"error"/)))) : undefined);
  const isError = isRecord(value) && value.error && (isLast || !LOG_KEYS.some((key) => key in value));
  return isError ? value : undefined;
}

/** The last JSON reply or error in a process's output, among whatever else it printed; else the output as text. */
export function replyInOutput(output: string): unknown {
  const text = withLineFeeds(output).trim();
  const whole = parseJson(text);
  if (isEnvelope(whole)) return whole;
  if (whole === null || text === '') return undefined;
  if (whole !== undefined || !/"(answer|error)"/.test(text)) return text;
  // A code block is one piece, since an answer in plain text may quote an error in it.
  const pieces = text.match(/^```[\s\S]*?^```|^\{\n(?:[ \t].*\n)+\}$|.+/gm) ?? [];
  const answers = pieces.map(envelopeIn);
  const errors = pieces.map((piece, index) => errorIn(piece, index === pieces.length - 1));
  const last = answers.findLastIndex((answer) => answer !== undefined);
  // After a reply, only a bare error takes it back. Anything else is a line of a log.
  const error = errors.slice(last + 1).findLast((one) => one && (last < 0 || Object.keys(one).length === 1));
  return error ?? answers[last] ?? text;
}
