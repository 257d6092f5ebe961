import { type BirpcReturn, createBirpc } from 'birpc';
import { bundleFile } from '../../common/bundle.js';
import { Clock } from '../../common/clock.js';
import { Child, type Place } from '../../common/processes.js';
import type { ToolSource } from '../agent.js';
import { Pool } from '../pool.js';
import type { Guest, Outcome, Owner } from './protocol.js';

/** Greenroom's end of a process that holds a user's module. */
export class Host {
  readonly child: Child;
  /** Answers the module's tool calls during the current attempt. */
  tools: ToolSource | undefined;
  private readonly guest: BirpcReturn<Guest, Owner>;
  private crash: ((error: Error) => void) | undefined;
  private crashed: Error | undefined;

  constructor(
    place: Place,
    private readonly subject: string,
  ) {
    this.child = new Child(process.execPath, [bundleFile('host.js')], {
      ...place,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const owner: Owner = {
      answerTool: (name, args) => {
        if (!this.tools) throw new Error('tool() was called after the attempt had ended.');
        return this.tools.answer(name, args);
      },
    };
    this.guest = createBirpc<Guest, Owner>(owner, {
      // A closed channel is reported through the process's exit.
      post: (message) => this.child.process.send(message, () => {}),
      on: (receive) => this.child.process.on('message', (message) => message && receive(message)),
      timeout: -1,
    });
    void this.child.ended.then((how = 'exited') => {
      this.crashed = this.child.failure(`${subject} ${how} before it answered`);
      this.crash?.(this.crashed);
    });
  }

  /** Rejects when the process dies or the signal fires. What the user's code threw is in the outcome. */
  call<T>(ask: (guest: Guest) => Promise<Outcome<T>>, signal: AbortSignal): Promise<Outcome<T>> {
    const answered = new Promise<Outcome<T>>((resolve, reject) => {
      if (this.crashed) reject(this.crashed);
      this.crash = reject;
      ask(this.guest).then(resolve, reject);
    });
    return this.child.until(answered, signal);
  }

  /** Like `call`, but what the user's code threw is an error too. */
  async expect<T>(ask: (guest: Guest) => Promise<Outcome<T>>, signal: AbortSignal, failed = 'threw'): Promise<T> {
    const outcome = await this.call(ask, signal);
    if (outcome.error !== undefined) throw new Error(`${this.subject} ${failed}: ${outcome.error}`);
    return outcome.value;
  }
}

export interface HostedModule extends Place {
  file: string;
  /** Begins each message, as in "The agent". */
  subject: string;
  /** Seconds that loading may take. */
  timeout: number;
  stop: AbortSignal;
}

export function hostPool({ file, subject, timeout, stop, cwd, env }: HostedModule): Pool<Host> {
  return new Pool(async (closing) => {
    stop.throwIfAborted();
    const host = new Host({ cwd, env }, subject);
    const load = (signal: AbortSignal): Promise<unknown> =>
      host.expect(
        (guest) => guest.load(file),
        AbortSignal.any([signal, closing]),
        'could not be loaded (are its dependencies installed?)',
      );
    try {
      await new Clock(timeout, subject, stop).time(load);
      return host;
    } catch (error) {
      host.child.kill();
      throw error;
    }
  });
}
