import { basename } from 'node:path';
import { isRecord } from '../../common/collections.js';
import { messageOf, rootCause } from '../../common/errors.js';

/** Awaits promises and rejects streams and errors, since each would serialise as `{}` and pass every prohibition. */
export async function sendableReply(reply: unknown): Promise<unknown> {
  const isWrapped = isRecord(reply) && 'answer' in reply;
  const answer = isWrapped ? await reply.answer : reply;
  if (answer instanceof Error) throw answer;
  if (answer instanceof Response || Symbol.asyncIterator in Object(answer))
    throw new Error('its answer is a stream. Read it to the end, and return the text.');
  if (!isWrapped) return reply;
  // JSON would drop an undefined answer, and the remaining keys would then be read as the answer.
  return { ...reply, answer: answer ?? null, toolCalls: await reply.toolCalls, usage: await reply.usage };
}

/** Adds what a bare message such as "fetch failed" leaves out: its cause, and the line in the user's own code. */
export function explained(error: unknown): Error {
  const [message, cause] = [messageOf(error), rootCause(error)];
  const frames = error instanceof Error ? (error.stack?.match(/^\s+at .*:\d+:\d+\)?$/gm) ?? []) : [];
  const own = frames.find((frame) => !/node_modules|node:|[\\/]chunks[\\/]agents-host|(jiti|babel)\.cjs:/.test(frame));
  const place = own && basename(own.replace(/:\d+\)?$/, ''));
  const advice = /^Cannot find (module|package)/.test(message)
    ? '\nInstall the dependencies, and build what it imports.'
    : '';
  return new Error(`${message}${message.includes(cause) ? '' : `: ${cause}`}${place ? ` (at ${place})` : ''}${advice}`);
}
