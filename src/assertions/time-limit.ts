import { createContext, Script } from 'node:vm';
import { once } from 'es-toolkit';
import { LIMITS } from '../common/limits.js';

interface Task {
  what: string;
  run(): void;
  reject(error: unknown): void;
}

const runner = once(() => ({ script: new Script('work()'), context: createContext({}) }));
const waiting: Task[] = [];

/** Only a VM script's timeout can stop a runaway regex. Each timeout costs a thread, so tasks share one script run. */
function runWaiting(): void {
  const { script, context } = runner();
  const tasks = waiting.splice(0);
  let next = 0;
  context.work = (): void => {
    for (; next < tasks.length; next++) tasks[next]?.run();
  };
  while (next < tasks.length) {
    const first = next;
    try {
      script.runInContext(context, { timeout: LIMITS.patternMs });
    } catch (error) {
      const timedOut = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      // Earlier tasks used part of the time, so this task is retried with the full limit before it fails.
      if (timedOut && next > first) continue;
      const task = tasks[next++];
      const advice = 'Look for nested repetition, such as (a+)+.';
      task?.reject(timedOut ? new Error(`${task.what} timed out after ${LIMITS.patternMs} ms. ${advice}`) : error);
    }
  }
}

export function withinTimeLimit<T>(what: string, work: () => T): Promise<T> {
  return new Promise((resolve, reject) => {
    if (waiting.push({ what, reject, run: () => resolve(work()) }) === 1) setImmediate(runWaiting);
  });
}
