import { dirname, join } from 'node:path';
import PQueue from 'p-queue';
import type { Side } from '../agents/open.js';
import { type Deferred, deferred } from '../common/async.js';
import { Clock } from '../common/clock.js';
import type { Variables } from '../common/processes.js';
import { type Child, runShell } from '../common/processes.js';
import type { Case, Hooks } from '../config/project.js';

type Hooked = Pick<Case, 'hooks' | 'suiteFile' | 'agentFolder' | 'settings'>;

async function runHook(
  name: keyof Hooks,
  { hooks, suiteFile, agentFolder, settings }: Hooked,
  side: Side,
  stop: AbortSignal,
  variables: Variables,
): Promise<Child | undefined> {
  const command = hooks[name];
  if (command === undefined) return undefined;
  const label = `The ${name} hook of ${suiteFile}`;
  const place = {
    cwd: join(side.root, dirname(suiteFile)),
    env: { ...side.relocate(side.environment.at(agentFolder).variables), GREENROOM_SIDE: side.name, ...variables },
  };
  return (
    await new Clock(settings.rules.timeout, label, stop).time((signal) => runShell(command, place, label, signal))
  ).value;
}

/** A pair of hooks. What the first leaves running in the background lives until the second has ended. */
export class HookPair {
  private background: Child | undefined;

  constructor(
    private readonly scope: 'Suite' | 'Attempt',
    private readonly hooked: Hooked,
    private readonly side: Side,
    private readonly variables: Variables = {},
  ) {}

  async before(stop: AbortSignal): Promise<void> {
    this.background = await runHook(`before${this.scope}`, this.hooked, this.side, stop, this.variables);
  }

  async around(work: () => Promise<void>, stop: AbortSignal): Promise<void> {
    try {
      await this.before(stop);
      await work();
    } catch (error) {
      // The first failure is the one that explains the rest.
      await this.after().catch(() => {});
      throw error;
    }
    await this.after();
  }

  /** The after-hook runs even when the run has been stopped. */
  async after(): Promise<void> {
    try {
      (
        await runHook(`after${this.scope}`, this.hooked, this.side, new AbortController().signal, this.variables)
      )?.kill();
    } finally {
      this.background?.kill();
    }
  }
}

/** The time between the two hooks of one suite on one side. */
interface HookScope {
  suiteFile: string;
  side: Side;
  ready: Promise<void>;
  users: number;
  ended: Deferred<void>;
}

/**
 * Keeps suites' hooks around their attempts, for one suite and one side at a time. Hooks often start a service on a
 * fixed port or seed a shared database, so suites take turns, and so do head and base.
 */
export class SuiteHooks {
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly open = new Set<HookScope>();

  constructor(
    private readonly stop: AbortSignal,
    private readonly onAfterFailure: (side: Side, error: unknown) => void,
  ) {}

  async around<T>(hooked: Hooked, side: Side, work: () => Promise<T>): Promise<T> {
    const scope =
      [...this.open].find((one) => one.suiteFile === hooked.suiteFile && one.side === side) ??
      this.schedule(hooked, side);
    const yieldToOthers = (): void => this.endIdleScopes(() => this.open.size > 1);
    scope.users++;
    yieldToOthers();
    try {
      await scope.ready;
      return await work();
    } finally {
      scope.users--;
      yieldToOthers();
    }
  }

  /** Call it when no further attempt at the suite's cases will be asked for. */
  endSuite(suiteFile: string): void {
    this.endIdleScopes((scope) => scope.suiteFile === suiteFile);
  }

  /** Call it when every attempt has ended. It waits for the last after-hook. */
  async close(): Promise<void> {
    this.endIdleScopes(() => true);
    await this.queue.onIdle();
  }

  private schedule(hooked: Hooked, side: Side): HookScope {
    const ready = deferred();
    const scope: HookScope = { suiteFile: hooked.suiteFile, side, ready: ready.promise, users: 0, ended: deferred() };
    this.open.add(scope);
    void this.queue.add(async () => {
      if (this.stop.aborted) return ready.reject(this.stop.reason);
      const pair = new HookPair('Suite', hooked, side);
      await pair.before(this.stop).then(ready.resolve, ready.reject);
      await scope.ended.promise;
      await pair.after().catch((error) => this.onAfterFailure(side, error));
    });
    return scope;
  }

  private endIdleScopes(shouldEnd: (scope: HookScope) => boolean): void {
    for (const scope of this.open) {
      if (scope.users > 0 || !shouldEnd(scope)) continue;
      this.open.delete(scope);
      scope.ended.resolve();
    }
  }
}
