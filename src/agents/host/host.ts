import { type BirpcReturn, createBirpc } from 'birpc';
import { Clock } from '../../common/clock.js';
import type { Child } from '../../common/processes.js';
import { Pool } from '../pool.js';
import type { CallResult, GreenroomMethods, HostMethods } from './protocol.js';
import { ServedCalls } from './served-calls.js';

/** A process that holds a user's code, and the way that messages reach it. */
export interface Connection {
  child: Child;
  post(message: object): void;
  on(receive: (message: unknown) => void): void;
}

/** Greenroom's side of the connection to a process that runs a user's code. */
export class Host {
  readonly child: Child;
  readonly toolCalls = new ServedCalls();
  private readonly guest: BirpcReturn<HostMethods, GreenroomMethods>;
  private crash: ((error: Error) => void) | undefined;
  private crashed: Error | undefined;

  constructor(
    { child, post, on }: Connection,
    private readonly subject: string,
  ) {
    this.child = child;
    this.guest = createBirpc<HostMethods, GreenroomMethods>(this.toolCalls.owner, { post, on, timeout: -1 });
    void this.child.ended.then((how = 'exited') => {
      this.crashed = this.child.failure(`${subject} ${how} before it answered`);
      this.crash?.(this.crashed);
    });
  }

  /** Rejects when the process dies or the signal fires. An error thrown by the user's code is returned instead. */
  call<T>(ask: (guest: HostMethods) => Promise<CallResult<T>>, signal: AbortSignal): Promise<CallResult<T>> {
    const answered = new Promise<CallResult<T>>((resolve, reject) => {
      if (this.crashed) reject(this.crashed);
      this.crash = reject;
      ask(this.guest).then(resolve, reject);
    });
    return this.child.until(answered, signal);
  }

  /** Like `call`, but what the user's code threw is an error too. */
  async expect<T>(
    ask: (guest: HostMethods) => Promise<CallResult<T>>,
    signal: AbortSignal,
    failed = 'threw',
  ): Promise<T> {
    const outcome = await this.call(ask, signal);
    if (outcome.error !== undefined) throw new Error(`${this.subject} ${failed}: ${outcome.error}`);
    return outcome.value;
  }
}

export interface HostedCode {
  connect(): Connection;
  file: string;
  /** The Python function to call. */
  name?: string;
  /** Begins each message, as in "The agent". */
  subject: string;
  /** Seconds that loading may take. */
  timeout: number;
  stop: AbortSignal;
}

export function hostPool({ connect, file, name, subject, timeout, stop }: HostedCode): Pool<Host> {
  return new Pool(async (closing) => {
    stop.throwIfAborted();
    const host = new Host(connect(), subject);
    const load = (signal: AbortSignal): Promise<unknown> =>
      host.expect((guest) => guest.load(file, name), AbortSignal.any([signal, closing]), 'could not be loaded');
    try {
      await new Clock(timeout, subject, stop).time(load);
      return host;
    } catch (error) {
      host.child.kill();
      throw error;
    }
  });
}
