import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';
import { cached } from '../common/collections.js';
import type { Environment } from '../common/environment.js';
import { STOPPED } from '../common/errors.js';
import type { Measures } from '../results/evidence.js';
import { Channel } from './channel.js';
import { Lane, MOST_IN_FLIGHT } from './lane.js';
import { Ledger } from './ledger.js';
import { type Budget, defaultEndpoint, originOf } from './settings.js';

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
  readonly ledger: Ledger;
  readonly stop: AbortSignal;
  /** Limits the attempts that hold a process or a copy of a snapshot. */
  readonly processes: PQueue;
  private readonly controller = new AbortController();
  private readonly cap: number | undefined;
  private readonly firstLimit: number;
  private readonly lanes = new Map<string, Lane>();
  private readonly channels = new Map<string, Channel>();

  constructor({ environment, concurrency, budget, signal }: TrafficOptions) {
    this.environment = environment;
    this.ledger = new Ledger(budget);
    this.cap = concurrency;
    // What a call costs is known only afterwards, so a first wave of them could overrun the budget.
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
    return Math.max(this.processes.concurrency, ...Array.from(this.lanes.values(), ({ limit }) => limit));
  }

  /** `user` tells apart the users of one endpoint, so that an outage of one leaves the others alone. */
  channel(url: string, user: string, kind: 'judge' | 'agent' | 'service'): Channel {
    // A team's own service is not pressed harder than usual: it may have no way of saying "too many".
    const ceiling = kind === 'service' ? USUAL_CONCURRENCY : MOST_IN_FLIGHT;
    return cached(
      this.channels,
      `${kind} ${url} ${user}`,
      () => new Channel(this.lane(url, ceiling), this.stop, kind === 'judge'),
    );
  }

  /**
   * A user's process presumably calls the default endpoint, so it may wait in that one's queue, and under a cap its turn
   * takes one of that lane's places.
   */
  asProcessTurn<T extends Measures>(
    environment: Environment,
    priority: number,
    turn: (lane: Lane) => Promise<T>,
  ): Promise<T> {
    const lane = this.lane(defaultEndpoint(environment), MOST_IN_FLIGHT);
    const charged = (): Promise<T> => this.ledger.charge('agent', () => turn(lane));
    if (this.cap === undefined) return charged();
    return lane.run(priority, () => charged().finally(() => lane.accepted(new Map())));
  }

  private lane(url: string, ceiling: number): Lane {
    return cached(this.lanes, originOf(url), () => new Lane(this.firstLimit, this.cap ?? ceiling, this.stop));
  }
}
