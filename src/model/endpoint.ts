import { setTimeout as sleep } from 'node:timers/promises';
import { Timeout } from '../common/clock.js';
import type { ReplyHeaders } from '../common/http.js';
import type { Limiter } from './limiter.js';

const TRIES = 5;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 8_000;
const PATIENCE_MS = 120_000;
const FAILURES_UNTIL_DOWN = 3;

/** A failure that is worth another try. */
export class Retryable extends Error {
  constructor(
    message: string,
    readonly rateLimited: boolean,
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

function backoffMs(tries: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (tries - 1), LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 4);
}

/** Sends requests to one model or service, with retries. Once it detects an outage, later requests fail at once. */
export class Endpoint {
  private lastSuccess = 0;
  private failuresInRow = 0;
  private outage: Error | undefined;

  /** With `timeoutIsOutage` false, a timeout fails only its own case and does not count towards an outage. */
  constructor(
    readonly limiter: Limiter,
    private readonly stop: AbortSignal,
    private readonly timeoutIsOutage: boolean,
  ) {}

  throwIfDown(): void {
    this.stop.throwIfAborted();
    if (this.outage) throw this.outage;
  }

  async send<T extends { headers: ReplyHeaders }>(priority: number, request: () => Promise<T>): Promise<T> {
    const started = performance.now();
    let failures = 0;
    for (let tries = 1; ; tries++) {
      try {
        return await this.limiter.run(priority, () => this.tryOnce(request, tries));
      } catch (error) {
        if (error instanceof Timeout && this.timeoutIsOutage) this.giveUp(error, started);
        if (!(error instanceof Retryable)) throw error;
        const wait = error.waitMs ?? backoffMs(tries);
        if (!error.rateLimited) failures++;
        const stalledMs = performance.now() + wait - Math.max(started, this.lastSuccess);
        if (failures >= TRIES || stalledMs > PATIENCE_MS) {
          this.giveUp(new Error(`${error.message} Gave up after ${tries} tries; run again when it is back.`), started);
        }
        await sleep(wait, undefined, { signal: this.stop }).catch(() => this.stop.throwIfAborted());
      }
    }
  }

  private async tryOnce<T extends { headers: ReplyHeaders }>(request: () => Promise<T>, tries: number): Promise<T> {
    this.throwIfDown();
    try {
      const result = await request();
      this.lastSuccess = performance.now();
      this.failuresInRow = 0;
      this.limiter.accepted(result.headers);
      return result;
    } catch (error) {
      if (error instanceof Retryable && error.rateLimited) this.limiter.refused(error.waitMs ?? backoffMs(tries));
      throw error;
    }
  }

  private giveUp(error: Error, started: number): never {
    // A failure counts towards an outage only if no other request succeeded in the meantime.
    if (this.lastSuccess < started && ++this.failuresInRow >= FAILURES_UNTIL_DOWN)
      this.outage ??= new Error(error.message);
    throw error;
  }
}
