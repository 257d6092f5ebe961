import { type ChildProcess, type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { once as nextEvent } from 'node:events';
import type { Socket } from 'node:net';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { attempt, once } from 'es-toolkit';
import which from 'which';
import { deferred } from './async.js';
import { groupBy } from './collections.js';

const WINDOWS = process.platform === 'win32';
const NOT_FOUND = 127;
const LOG_TAIL = 16_384;
// Output can trail the exit, but a background child may hold the pipes open for ever.
const DRAIN_MS = 200;

export type Variables = Record<string, string | undefined>;

export interface Place {
  cwd: string;
  env: Variables;
}

/** Windows spells it `Path`. */
export function pathKey(env: Variables): string {
  return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}

export function findProgram(name: string, env: Variables): string | undefined {
  return which.sync(name, { path: env[pathKey(env)], nothrow: true }) ?? undefined;
}

const running = new Set<Child>();
process.on('exit', () => {
  for (const child of running) child.kill();
});

/**
 * A shell that ends the process groups on the last line that it was sent, once this process is gone, even after `kill
 * -9`.
 */
const watchdog = once(() => {
  const shell = spawn('/bin/sh', ['-c', 'kill -s KILL -- $(tail -n 1)'], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  shell.on('error', () => {}).unref();
  return (shell.stdin as Socket).on('error', () => {}).unref();
});

function tellWatchdog(): void {
  const groups = [...running].flatMap(({ process: { pid } }) => (pid ? -pid : []));
  if (!WINDOWS) watchdog().write(`${groups.join(' ')}\n`);
}

export function isRunning(pid: number): boolean {
  const [error] = attempt<boolean, NodeJS.ErrnoException>(() => process.kill(pid, 0));
  return error?.code !== 'ESRCH';
}

/** Descendants that left the process group, as a daemonised helper does. */
function descendantsOf(pid: number): number[] {
  const table = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = table
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const children = groupBy(rows, ([, parent]) => parent);
  const below = (parent: number): number[] =>
    (children.get(parent) ?? []).flatMap(([child]) => (child ? [child, ...below(child)] : []));
  return below(pid);
}

/** A user's process. It leads its own process group, so that everything it starts can be ended with it. */
export class Child {
  readonly process: ChildProcess;
  /** Resolves when the process has ended: with nothing for exit code 0, else with how it ended. */
  readonly ended: Promise<string | undefined>;
  private tail = '';

  constructor(command: string, args: string[], options: SpawnOptions) {
    this.process = spawn(command, args, { detached: !WINDOWS, windowsHide: true, ...options });
    running.add(this);
    tellWatchdog();
    // A process that ends without reading its input is reported through its exit.
    this.process.stdin?.on('error', () => {});
    this.keepLog('stderr');
    const closed = new Promise((resolve) => this.process.on('close', resolve));
    this.ended = nextEvent(this.process, 'exit').then(
      async ([code, signal]) => {
        await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
        // On a busy machine the timer can fire before output that is already waiting has been read.
        await setImmediate();
        if (code === NOT_FOUND) return `exited with code ${code} (is the program installed, and on the PATH?)`;
        if (code !== 0) return signal ? `was ended by ${signal}` : `exited with code ${code}`;
        return undefined;
      },
      (error: Error) => `could not start (${error.message})`,
    );
  }

  static shell(command: string, place: Place): Child {
    return new Child(command, [], { ...place, shell: true });
  }

  get alive(): boolean {
    return running.has(this) && this.process.exitCode === null && this.process.signalCode === null;
  }

  keepLog(stream: 'stdout' | 'stderr'): void {
    this.process[stream]?.setEncoding('utf8').on('data', (text: string) => {
      this.tail = (this.tail + text).slice(-LOG_TAIL);
    });
  }

  /** An error that says what happened, followed by the last lines that the process logged. */
  failure(what: string): Error {
    const log = this.tail.trim().split('\n').slice(-12).join('\n');
    return new Error(log ? `${what}:\n${log}` : `${what}. Run it by hand to see why.`);
  }

  /** Ends the process group; with `thorough`, also descendants outside it, which takes a look at all processes. */
  kill(thorough = false): void {
    const { alive } = this;
    const { pid } = this.process;
    if (!running.delete(this) || pid === undefined) return;
    tellWatchdog();
    if (WINDOWS) {
      if (alive) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      return;
    }
    for (const target of [-pid, ...(thorough && alive ? descendantsOf(pid) : [])]) {
      try {
        process.kill(target, 'SIGKILL');
      } catch {
        // It has ended already.
      }
    }
  }

  /** Waits for `work`, unless `signal` fires first, which ends the whole process tree. */
  async until<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
    const { promise, reject } = deferred<never>();
    const abort = (): void => {
      this.kill(true);
      reject(signal.reason);
    };
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    try {
      return await Promise.race([promise, work]);
    } finally {
      signal.removeEventListener('abort', abort);
    }
  }
}

/** Runs a command to its end. What it left running in the background stays until the returned child is killed. */
export async function runShell(command: string, place: Place, label: string, signal: AbortSignal): Promise<Child> {
  const child = Child.shell(command, place);
  child.keepLog('stdout');
  child.process.stdin?.end();
  const fault = await child.until(child.ended, signal);
  if (fault === undefined) return child;
  child.kill();
  throw child.failure(`${label} ${fault}`);
}
