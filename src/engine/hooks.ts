import { dirname, join } from 'node:path';
import PQueue from 'p-queue';
import type { Side } from '../agents/open.js';
import { type Deferred, deferred } from '../common/async.js';
import { Clock } from '../common/clock.js';
import type { Variables } from '../common/environment.js';
import { type Child, runShell } from '../common/processes.js';
import type { Case, Hooks } from '../project/project.js';

type Hooked = Pick<Case, 'hooks' | 'suiteFile' | 'settings'>;

async function runHook(
  name: keyof Hooks,
  { hooks, suiteFile, settings }: Hooked,
  side: Side,
  stop: AbortSignal,
  variables: Variables,
): Promise<Child | undefined> {
  const command = hooks[name];
  if (command === undefined) return undefined;
  const label = `The ${name} hook of ${suiteFile}`;
  const place = {
    cwd: join(side.root, dirname(suiteFile)),
    env: { ...side.env, GREENROOM_SIDE: side.name, ...variables },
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

  /** It runs even when the run has been stopped. */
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

interface Shift {
  side: Side;
  ready: Promise<void>;
  users: number;
  vacated: Deferred<void>;
}

/**
 * Keeps a suite's hooks around the attempts of one side at a time. A service that they start runs that side's
 * code, often on a fixed port, so head and base take turns.
 */
export class SuiteHooks {
  private readonly shifts = new PQueue({ concurrency: 1 });
  private readonly open = new Map<Side, Shift>();
  private closing = false;

  constructor(
    private readonly hooked: Hooked,
    private readonly stop: AbortSignal,
    private readonly onAfterFailure: (side: Side, error: unknown) => void,
  ) {}

  async around<T>(side: Side, work: () => Promise<T>): Promise<T> {
    const shift = this.open.get(side) ?? this.schedule(side);
    shift.users++;
    this.endIdleShift();
    try {
      await shift.ready;
      return await work();
    } finally {
      shift.users--;
      this.endIdleShift();
    }
  }

  async close(): Promise<void> {
    this.closing = true;
    this.endIdleShift();
    await this.shifts.onIdle();
  }

  private schedule(side: Side): Shift {
    const ready = deferred();
    const shift: Shift = { side, ready: ready.promise, users: 0, vacated: deferred() };
    this.open.set(side, shift);
    void this.shifts.add(async () => {
      const pair = new HookPair('Suite', this.hooked, side);
      await pair.before(this.stop).then(ready.resolve, ready.reject);
      await shift.vacated.promise;
      await pair.after().catch((error) => this.onAfterFailure(side, error));
    });
    return shift;
  }

  private endIdleShift(): void {
    for (const shift of this.open.values()) {
      if (shift.users > 0 || (this.open.size === 1 && !this.closing)) continue;
      this.open.delete(shift.side);
      shift.vacated.resolve();
    }
  }
}
