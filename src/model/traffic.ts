import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';
import { cached } from '../common/collections.js';
import { STOPPED } from '../common/errors.js';
import type { Measures } from '../results/transcript.js';
import type { Environment } from '../secrets/environment.js';
import { Endpoint } from './endpoint.js';
import { Limiter, MOST_IN_FLIGHT } from './limiter.js';
import { type Budget, defaultBaseUrl, originOf } from './settings.js';
import { Spending } from './spending.js';

const USUAL_CONCURRENCY = 32;

export interface TrafficOptions {
  environment: Environment;
  /** A hard cap on requests in flight per endpoint. Without it, each endpoint's limit is found as the run goes. */
  concurrency?: number;
  budget?: Budget;
  signal?: AbortSignal;
}

/** What all calls of one run share: the limits per endpoint, the budget, and the signal that stops them. */
export class Traffic {
  readonly environment: Environment;
  readonly spending: Spending;
  readonly stop: AbortSignal;
  /** Limits the attempts that hold a process or a copy of a snapshot. */
  readonly processes: PQueue;
  private readonly controller = new AbortController();
  private readonly cap: number | undefined;
  private readonly firstLimit: number;
  private readonly limiters = new Map<string, Limiter>();
  private readonly endpoints = new Map<string, Endpoint>();

  constructor({ environment, concurrency, budget, signal }: TrafficOptions) {
    this.environment = environment;
    this.spending = new Spending(budget);
    this.cap = concurrency;
    // With a cost budget, calls start one at a time, because a call's cost is known only after it ends.
    this.firstLimit = budget?.cost === undefined ? (concurrency ?? USUAL_CONCURRENCY) : 1;
    this.processes = new PQueue({ concurrency: concurrency ?? USUAL_CONCURRENCY });
    this.stop = this.controller.signal;
    setMaxListeners(0, this.stop);
    const interrupt = (): void => this.halt(new Error(STOPPED));
    if (signal?.aborted) interrupt();
    signal?.addEventListener('abort', interrupt, { signal: this.stop });
  }

  halt(reason: Error): void {
    this.controller.abort(reason);
  }

  /** The most calls that any endpoint takes at present. */
  get capacity(): number {
    return Math.max(this.processes.concurrency, ...Array.from(this.limiters.values(), ({ limit }) => limit));
  }

  /** `user` separates the callers of one URL, such as two models, so that an outage of one does not stop the others. */
  endpoint(url: string, user: string, kind: 'judge' | 'agent' | 'service'): Endpoint {
    // A user's own service never grows past the default concurrency, because it may not signal overload with a 429.
    const ceiling = kind === 'service' ? USUAL_CONCURRENCY : MOST_IN_FLIGHT;
    return cached(
      this.endpoints,
      `${kind} ${url} ${user}`,
      () => new Endpoint(this.limiter(url, ceiling), this.stop, kind === 'judge'),
    );
  }

  /**
   * Runs one turn of an agent process. The process probably calls the default endpoint, so the turn is timed by that
   * endpoint's limiter, and counts as one of its requests when `concurrency` is set.
   */
  asProcessTurn<T extends Measures>(
    environment: Environment,
    priority: number,
    turn: (limiter: Limiter) => Promise<T>,
  ): Promise<T> {
    const limiter = this.limiter(defaultBaseUrl(environment), MOST_IN_FLIGHT);
    const charged = (): Promise<T> => this.spending.charge('agent', () => turn(limiter));
    if (this.cap === undefined) return charged();
    return limiter.run(priority, () => charged().finally(() => limiter.accepted(new Map())));
  }

  private limiter(url: string, ceiling: number): Limiter {
    return cached(this.limiters, originOf(url), () => new Limiter(this.firstLimit, this.cap ?? ceiling, this.stop));
  }
}
