import { setMaxListeners } from 'node:events';

/** A time limit that runs only while work is under way, so that queueing and back-off are not held against anyone. */
export class Clock {
  private readonly controller = new AbortController();
  private remainingMs: number;
  private active = 0;
  private since = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly interrupt = (): void => this.controller.abort(this.stop.reason);

  /** `subject` begins the message, as in "The agent". `stop` is the run's own signal. */
  constructor(
    private readonly seconds: number,
    private readonly subject: string,
    readonly stop: AbortSignal,
  ) {
    this.remainingMs = seconds * 1000;
    setMaxListeners(0, this.controller.signal);
  }

  /** `work` must end soon after its signal fires. */
  async time<T>(work: (signal: AbortSignal) => Promise<T>): Promise<{ value: T; ms: number }> {
    const { signal } = this.controller;
    this.stop.throwIfAborted();
    signal.throwIfAborted();
    const start = performance.now();
    if (this.active++ === 0) this.resume(start);
    try {
      const value = await work(signal);
      return { value, ms: Math.round(performance.now() - start) };
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      if (--this.active === 0) this.pause();
    }
  }

  private resume(now: number): void {
    this.since = now;
    this.stop.addEventListener('abort', this.interrupt);
    this.timer = setTimeout(() => {
      const advice = 'If it needs longer, raise "timeout".';
      this.controller.abort(new Timeout(`${this.subject} timed out after ${this.seconds} s. ${advice}`));
    }, this.remainingMs);
  }

  private pause(): void {
    clearTimeout(this.timer);
    this.stop.removeEventListener('abort', this.interrupt);
    this.remainingMs = Math.max(0, this.remainingMs - (performance.now() - this.since));
  }
}

export class Timeout extends Error {}
