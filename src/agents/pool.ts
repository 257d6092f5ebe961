import { availableParallelism } from 'node:os';
import { type Deferred, deferred } from '../common/async.js';
import type { Child } from '../common/processes.js';

// How long to wait for a free process before starting another. Starting one takes longer than this.
const PATIENCE_MS = 15;

export interface Pooled {
  child: Child;
}

/** Long-lived processes, each serving one attempt at a time, so that a crash or a hang costs that attempt alone. */
export class Pool<T extends Pooled> {
  private readonly all = new Set<T>();
  private readonly idle: T[] = [];
  private readonly waiting: Deferred<T>[] = [];
  private readonly closing = new AbortController();
  private starting = 0;
  private everStarted = false;
  private growth: NodeJS.Timeout | undefined;

  /** `start` must end its process and reject when its signal fires. */
  constructor(private readonly start: (signal: AbortSignal) => Promise<T>) {}

  async lease(): Promise<T> {
    for (let member = this.idle.pop(); member; member = this.idle.pop()) {
      if (member.child.alive) return member;
      this.discard(member);
    }
    const waiter = deferred<T>();
    this.waiting.push(waiter);
    if (this.all.size + this.starting === 0) void this.add();
    else if (!this.growth) this.growSoon();
    return waiter.promise;
  }

  release(member: T): void {
    if (!member.child.alive || this.closing.signal.aborted) {
      this.discard(member);
      return;
    }
    const waiter = this.waiting.shift();
    if (waiter) waiter.resolve(member);
    else this.idle.push(member);
    this.growSoon();
  }

  async use<R>(work: (member: T) => Promise<R>): Promise<R> {
    const member = await this.lease();
    try {
      return await work(member);
    } finally {
      this.release(member);
    }
  }

  close(): void {
    this.closing.abort(new Error('The run is over.'));
    clearTimeout(this.growth);
    for (const member of this.all) this.discard(member);
  }

  private discard(member: T): void {
    member.child.kill();
    this.all.delete(member);
  }

  private growSoon(): void {
    clearTimeout(this.growth);
    this.growth = undefined;
    if (this.waiting.length === 0) return;
    this.growth = setTimeout(() => {
      const room = Math.min(this.waiting.length, Math.max(2, availableParallelism())) - this.starting;
      for (let count = 0; count < room; count++) void this.add();
      this.growSoon();
    }, PATIENCE_MS);
  }

  private async add(): Promise<void> {
    this.starting++;
    try {
      const member = await this.start(this.closing.signal);
      this.everStarted = true;
      this.all.add(member);
      this.release(member);
    } catch (error) {
      // If no process has ever started, later ones would fail too, so every waiting caller gets the error.
      for (const waiter of this.waiting.splice(0, this.everStarted ? 1 : this.waiting.length)) waiter.reject(error);
    } finally {
      this.starting--;
    }
  }
}

/** A session's claim on one member of a pool, made when it is first needed. */
export class Lease<T extends Pooled> {
  private member: T | undefined;

  constructor(private readonly pool: Pool<T>) {}

  async get(): Promise<T> {
    this.member ??= await this.pool.lease();
    return this.member;
  }

  end(): void {
    if (this.member) this.pool.release(this.member);
    this.member = undefined;
  }
}
