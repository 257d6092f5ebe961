import { createContext, Script } from 'node:vm';
import { lazy } from '../common/collections.js';
import { LIMITS } from '../common/limits.js';

const runner = lazy(() => ({ script: new Script('work()'), context: createContext({}) }));

/** Only a script's timeout can interrupt a regular expression that backtracks without end. */
export function withinTimeLimit<T>(what: string, work: () => T): T {
  const { script, context } = runner();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: LIMITS.patternMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Error(`${what} timed out after ${LIMITS.patternMs} ms. Look for nested repetition, such as (a+)+.`);
  }
}
