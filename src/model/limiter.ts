import PQueue from 'p-queue';
import type { Clock } from '../common/clock.js';
import type { ReplyHeaders } from '../common/http.js';
import { exhaustedForMs, requestsRemaining } from './rate-headers.js';

const FIRST_PROBE_MS = 2_000;
const SLOWEST_PROBE_MS = 16_000;
const LONGEST_PAUSE_MS = 60_000;
const GROWTH = 1.5;
// The most requests ever in flight, and so the most that can be waiting in a server's own queue.
export const MOST_IN_FLIGHT = 128;

/** Limits the requests in flight to one endpoint, and finds that limit from the endpoint's refusals. */
export class Limiter {
  private readonly queue: PQueue;
  private readonly replyTimes: number[] = [];
  private successes = 0;
  /** How many requests were in flight when the endpoint last refused one. Exceeding it is tried only now and then. */
  private edge = 0;
  private nextProbe = 0;
  private probeInterval = FIRST_PROBE_MS;
  private pausedUntil = 0;
  private resumeTimer: NodeJS.Timeout | undefined;

  constructor(
    start: number,
    private readonly ceiling: number,
    stop: AbortSignal,
  ) {
    this.queue = new PQueue({ concurrency: start });
    stop.addEventListener('abort', () => this.resume());
  }

  get limit(): number {
    return this.queue.concurrency;
  }

  /** Higher priorities go first. */
  run<T>(priority: number, request: () => Promise<T>): Promise<T> {
    return this.queue.add(request, { priority });
  }

  /**
   * Times a request. A server with one or two slots accepts every request and keeps most waiting, so the time up to its
   * last reply to another request does not count against this one.
   */
  async time<T>(clock: Clock, request: (signal: AbortSignal) => Promise<T>): Promise<{ value: T; ms: number }> {
    const last = this.replyTimes.length + MOST_IN_FLIGHT - 1;
    const timed = await clock.time(request, () => this.replyTimes[Math.min(last, this.replyTimes.length - 1)] ?? 0);
    this.replyTimes.push(performance.now());
    // A request that queued past the timeout halves the limit, because a gateway may time out such long waits.
    if (timed.ms > clock.seconds * 1000) this.queue.concurrency = Math.ceil(this.limit / 2);
    return timed;
  }

  /** Call it from within the request that succeeded. */
  accepted(headers: ReplyHeaders): void {
    this.pause(exhaustedForMs(headers));
    const wanted = this.queue.size > 0 && requestsRemaining(headers) > 2 * this.limit;
    if (!wanted || ++this.successes < this.limit) return;
    if (this.limit === this.edge && performance.now() < this.nextProbe) return;
    this.successes = 0;
    const grown = this.limit === this.edge ? this.limit + 1 : Math.ceil(this.limit * GROWTH);
    this.queue.concurrency = Math.min(grown, this.ceiling);
  }

  /** Call it from within the request that was refused. Those still in flight are the ones that the endpoint took. */
  refused(waitMs: number): void {
    const taken = Math.min(this.queue.pending - 1, this.limit);
    this.probeInterval = taken === this.edge ? Math.min(2 * this.probeInterval, SLOWEST_PROBE_MS) : FIRST_PROBE_MS;
    this.nextProbe = performance.now() + this.probeInterval;
    this.edge = taken;
    this.successes = 0;
    // A refusal with nothing else in flight means a rate limit, so all requests are paused.
    if (taken === 0) this.pause(waitMs);
    this.queue.concurrency = Math.max(1, taken);
  }

  private pause(waitMs: number): void {
    const ms = Math.min(waitMs, LONGEST_PAUSE_MS);
    if (ms <= 0 || performance.now() + ms <= this.pausedUntil) return;
    this.pausedUntil = performance.now() + ms;
    this.queue.pause();
    clearTimeout(this.resumeTimer);
    this.resumeTimer = setTimeout(() => this.resume(), ms);
  }

  private resume(): void {
    clearTimeout(this.resumeTimer);
    this.queue.start();
  }
}
