import { setTimeout as sleep } from 'node:timers/promises';
import { rootCause } from '../common/errors.js';
import { exchange } from '../common/http.js';
import { LIMITS } from '../common/limits.js';

const FIRST_POLL_MS = 250;
const SLOWEST_POLL_MS = 5_000;
const POLL_TIMEOUT_MS = 10_000;

export interface ReadyCheck {
  url: string;
  headers: Record<string, string>;
  commits: string[];
  seconds: number;
  stop: AbortSignal;
}

/** Undefined when the service reports one of the commits; else what it said. */
async function notReady({ url, headers, commits, stop }: ReadyCheck): Promise<string | undefined> {
  try {
    const signal = AbortSignal.any([stop, AbortSignal.timeout(POLL_TIMEOUT_MS)]);
    const { ok, status, body } = await exchange(url, { headers, signal, limit: LIMITS.answerBytes });
    const hashes = body.toLowerCase().match(/\b[0-9a-f]{7,64}\b/g) ?? [];
    const reportsHead = hashes.some((hash) => commits.some((commit) => commit.startsWith(hash)));
    return ok && reportsHead ? undefined : `${status} ${body}`;
  } catch (error) {
    return rootCause(error);
  }
}

export async function waitUntilReady(check: ReadyCheck): Promise<void> {
  const [commit] = check.commits;
  if (!commit)
    throw new Error(
      '"http.ready" needs a commit to wait for, and this folder has none. Commit first, or set "ready: false".',
    );
  const deadline = Date.now() + check.seconds * 1000;
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(2 * pause, SLOWEST_POLL_MS)) {
    const said = await notReady(check);
    if (said === undefined) return;
    check.stop.throwIfAborted();
    if (Date.now() >= deadline) {
      throw new Error(
        `The deployment did not report commit ${commit.slice(0, 7)} at "http.ready" within ${check.seconds} s. Deploy that commit, or raise "readyTimeout". Its last answer: ${said}`,
      );
    }
    await sleep(Math.min(pause, deadline - Date.now()), undefined, { signal: check.stop }).catch(() => {});
  }
}
