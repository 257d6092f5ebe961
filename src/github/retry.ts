import { setTimeout as sleep } from 'node:timers/promises';

/** Retries for GitHub calls. Octokit's plugins are not used: they can post twice, and delay each write by a second. */

const BACKOFF_SECONDS = [1, 2, 4];
const UNSTATED_LIMIT_SECONDS = 60;
const LONGEST_WAIT_SECONDS = 600;

interface Failure {
  status?: number;
  message?: string;
  response?: { headers: Record<string, string | undefined> };
}

/** The wait that GitHub asks for after a rate limit, which it reports as 403 or 429. */
function secondsUntilAllowed({ status, message = '', response }: Failure, tries: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const { 'retry-after': after, 'x-ratelimit-remaining': left, 'x-ratelimit-reset': reset } = response?.headers ?? {};
  if (after) return Number(after);
  if (left === '0') return Math.max(0, Number(reset) - Date.now() / 1000) + 1;
  return status === 429 || /rate limit/i.test(message) ? UNSTATED_LIMIT_SECONDS * 2 ** tries : undefined;
}

export function isRefusal(error: unknown): boolean {
  const failure = error as Failure;
  return failure.status === 403 && secondsUntilAllowed(failure, 0) === undefined;
}

/** Octokit reports a dropped connection and a timeout as 500. */
export async function withRetries<T>(operation: (isRetry: boolean) => Promise<T>): Promise<T> {
  for (const [tries, backoff] of BACKOFF_SECONDS.entries()) {
    try {
      return await operation(tries > 0);
    } catch (error) {
      const failure = error as Failure;
      const seconds = (failure.status ?? 0) >= 500 ? backoff : secondsUntilAllowed(failure, tries);
      if (seconds === undefined || seconds > LONGEST_WAIT_SECONDS) throw error;
      await sleep(1000 * seconds);
    }
  }
  return operation(true);
}
