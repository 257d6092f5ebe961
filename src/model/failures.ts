import { APIError } from 'openai';
import { isRecord } from '../common/collections.js';
import { FatalError, rootCause } from '../common/errors.js';
import type { ReplyHeaders } from '../common/http.js';
import { asText } from '../common/json.js';
import { Retryable } from './endpoint.js';
import { retryAfterMs } from './rate-headers.js';
import { PromptTooLong } from './whole-prompt.js';

const NO_CREDIT = /insufficient_quota|credit_balance_exhausted|(usage|spend)_limit_exceeded/;
const TOO_LONG = /context[ _](size|length|window)|prompt is too long/i;

export interface Caller {
  /** Begins each message, as in "The judge's model". */
  subject: string;
  /** Absent when no key is sent. */
  keyVariable?: string;
}

function classify(
  status: number,
  detail: unknown,
  message: string,
  headers: ReplyHeaders | undefined,
  caller: Caller,
): Error {
  const said = `${caller.subject} answered ${message.replace(/\.?\s*$/, '.')}`;
  const codes = isRecord(detail) ? `${detail.type} ${detail.code}` : '';
  if (!caller.keyVariable && (status === 401 || status === 403))
    return new FatalError(
      `${said} No key was sent, since OPENAI_API_KEY goes to the default endpoint only. Name the key's variable in "apiKeyEnv", beside "baseUrl".`,
    );
  if (status === 401) return new FatalError(`${said} Check the key in ${caller.keyVariable}.`);
  if (status === 402 || NO_CREDIT.test(codes))
    return new FatalError(`${said} The account has no credit left: add some, then run again.`);
  if (status === 429) return new Retryable(said, true, retryAfterMs(headers));
  if (TOO_LONG.test(message))
    return new PromptTooLong(`${said} Give the model a longer context, or make the case shorter.`);
  if (status === 408 || status === 409 || status >= 500) return new Retryable(said, false, retryAfterMs(headers));
  return new Error(`${said} Check "model", "baseUrl" and "params".`);
}

/** Sorts what the client threw into faults that stop the run, are retried, or end one case. */
export function failureOf(error: unknown, caller: Caller): Error {
  if (error instanceof APIError && error.status)
    return classify(error.status, error.error, error.message, error.headers, caller);
  return new Retryable(`${caller.subject} gave no complete reply (${rootCause(error)}).`, false);
}

/** Gateways such as OpenRouter put errors in the body of an HTTP 200. */
export function failureInBody(body: unknown, caller: Caller): Error | undefined {
  if (!isRecord(body))
    return new Error(`${caller.subject} answered with something that is not a JSON object. Check "baseUrl".`);
  if (!body.error) return undefined;
  const detail = isRecord(body.error) ? body.error : {};
  const message = `HTTP 200 with an error: ${asText(detail.message ?? body.error)}`;
  return classify(Number(detail.code), detail, message, undefined, caller);
}
