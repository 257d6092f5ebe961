import { setMaxListeners } from 'node:events';

/** A time limit that runs only while work is under way, so that queueing and back-off are not held against anyone. */
export class Clock {
  private readonly controller = new AbortController();
  private remainingMs: number;
  private readonly running = new Set<{ queuedUntil?: () => number }>();
  private since = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly interrupt = (): void => this.controller.abort(this.stop.reason);

  /** `subject` begins the message, as in "The agent". `stop` is the run's own signal. */
  constructor(
    readonly seconds: number,
    private readonly subject: string,
    readonly stop: AbortSignal,
  ) {
    this.remainingMs = seconds * 1000;
    setMaxListeners(0, this.controller.signal);
  }

  /**
   * `work` must end soon after its signal fires. `queuedUntil` gives the last moment at which it may still have been
   * waiting.
   */
  async time<T>(
    work: (signal: AbortSignal) => Promise<T>,
    queuedUntil?: () => number,
  ): Promise<{ value: T; ms: number }> {
    const { signal } = this.controller;
    this.stop.throwIfAborted();
    signal.throwIfAborted();
    const start = performance.now();
    const running = { queuedUntil };
    this.running.add(running);
    if (this.running.size === 1) {
      this.since = start;
      this.stop.addEventListener('abort', this.interrupt);
      this.watch();
    }
    try {
      const value = await work(signal);
      return { value, ms: Math.round(performance.now() - start) };
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      if (this.running.size === 1) {
        clearTimeout(this.timer);
        this.stop.removeEventListener('abort', this.interrupt);
        this.remainingMs = Math.max(0, this.msLeft());
      }
      this.running.delete(running);
    }
  }

  private msLeft(): number {
    const began = Math.max(this.since, ...Array.from(this.running, ({ queuedUntil }) => queuedUntil?.() ?? 0));
    return this.remainingMs - (performance.now() - began);
  }

  private watch(): void {
    this.timer = setTimeout(
      () => {
        if (this.msLeft() > 0) return this.watch();
        const advice =
          'If it needs longer, raise "timeout". If its server answers few requests at once, lower "concurrency".';
        this.controller.abort(new Timeout(`${this.subject} timed out after ${this.seconds} s. ${advice}`));
      },
      Math.max(0, this.msLeft()),
    );
  }
}

export class Timeout extends Error {}
