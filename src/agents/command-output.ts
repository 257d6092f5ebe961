import { isRecord } from '../common/collections.js';
import { parseJson } from '../common/json.js';
import { withLineFeeds } from '../common/text.js';
import { isEnvelope } from './reply.js';

const REPLY_OPENING = /\{\s*"(answer|toolCalls|usage)"/;

function withAnswer(text: string): unknown {
  const value = parseJson(text);
  return isRecord(value) && 'answer' in value ? value : undefined;
}

/** The reply in a line, which a `print` without a line break may have begun. */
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

/** The last JSON reply in a process's output, among whatever else it printed; else the output as text. */
export function replyInOutput(output: string): unknown {
  const text = withLineFeeds(output).trim();
  const whole = parseJson(text);
  if (isEnvelope(whole)) return whole;
  if (whole === null || text === '') return undefined;
  if (whole !== undefined || !text.includes('"answer"')) return text;
  const indentedObjects = text.match(/^\{\n(?:[ \t].*\n)+\}$/gm) ?? [];
  const candidates = [...text.split('\n').map(envelopeIn), ...indentedObjects.map(withAnswer)];
  return candidates.findLast((candidate) => candidate !== undefined) ?? text;
}
