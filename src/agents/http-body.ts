import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { isRecord } from '../common/collections.js';
import type { HttpReply } from '../common/http.js';
import { asText, parseJson, valueAt } from '../common/json.js';
import { isEnvelope, noAnswer } from './reply.js';

/** Where the parts of a reply are in a service's JSON. */
export interface ReplyPaths {
  answer?: string;
  toolCalls?: string;
  usage?: string;
}

const USUAL_DELTA_PATHS = ['answer', 'choices.0.delta.content', 'delta', 'text', 'content'];
// Events whose text is not a further piece of the answer: thoughts, a tool's input or output, or a recap.
const ASIDE = /reasoning|thinking|tool|function_call|\.done$/;
const WEB_PAGE = /^\s*(<!doctype html|<html[\s>])/i;

function eventsIn(body: string): EventSourceMessage[] {
  const events: EventSourceMessage[] = [];
  // The added blank line flushes an unterminated last event, which may carry an error.
  createParser({ onEvent: (event) => events.push(event) }).feed(`${body}\n\n`);
  return events.filter(({ data }) => data !== '[DONE]');
}

function replyInStream(body: string, paths: ReplyPaths): unknown {
  const pieces: string[] = [];
  let toolCalls: unknown[] | undefined;
  let usage: unknown;
  for (const { event = '', data } of eventsIn(body)) {
    const value = parseJson(data);
    const type = isRecord(value) ? asText(value.type ?? '') : '';
    if ([event, type].some((name) => /(^|\.)(error|failed)$/.test(name)) || (isRecord(value) && value.error)) {
      throw new Error(`The agent's stream carried an error: ${data}`);
    }
    const finish = valueAt(value, 'choices.0.finish_reason');
    if (finish === 'length' || finish === 'content_filter' || finish === 'error')
      throw new Error(
        `The agent's stream was cut short (finish_reason: ${finish}). Check the service's model settings.`,
      );
    const isAside = ASIDE.test(event) || ASIDE.test(type);
    if (!isRecord(value)) {
      if (!paths.answer && !isAside && !/^(ping|done|end|heartbeat)$/.test(event))
        pieces.push(typeof value === 'string' ? value : data);
      continue;
    }
    const deltas = (paths.answer ? [paths.answer] : USUAL_DELTA_PATHS).map((path) => valueAt(value, path));
    const piece = deltas.find((delta) => typeof delta === 'string');
    if (piece !== undefined && !isAside) pieces.push(piece);
    const calls = valueAt(value, paths.toolCalls ?? 'toolCalls');
    if (Array.isArray(calls)) toolCalls = [...(toolCalls ?? []), ...calls];
    usage = valueAt(value, paths.usage ?? 'usage') ?? usage;
  }
  if (pieces.join('') === '')
    throw new Error('The agent\'s stream held no answer. Set "http.answer" to the path of the text in each event.');
  return { answer: pieces.join(''), toolCalls, usage };
}

export function replyInBody({ headers, body }: HttpReply, paths: ReplyPaths): unknown {
  if (headers.get('content-type')?.includes('text/event-stream')) return replyInStream(body, paths);
  if (body.trim() === '') throw noAnswer();
  if (WEB_PAGE.test(body) && headers.get('content-type')?.includes('text/html')) {
    throw new Error(
      'The service sent a web page, such as a sign-in page. Check "http.url" and "headers". If the page is the answer, send it as { "answer": … }.',
    );
  }
  const value = parseJson(body);
  if (!paths.answer && !isEnvelope(value)) return typeof value === 'string' || value === null ? value : body;
  const answer = valueAt(value, paths.answer ?? 'answer');
  if (paths.answer && answer === undefined) {
    throw new Error(`The agent's reply has nothing at "${paths.answer}". Check "http.answer" against it: ${body}`);
  }
  return {
    answer,
    error: valueAt(value, 'error'),
    toolCalls: valueAt(value, paths.toolCalls ?? 'toolCalls'),
    usage: valueAt(value, paths.usage ?? 'usage'),
  };
}
