import { execFile } from 'node:child_process';
import { UsageError } from '../common/errors.js';
import type { Variables } from '../common/processes.js';

export interface GitOptions {
  input?: string;
  env?: Variables;
}

export type Git = (args: string[], options?: GitOptions) => Promise<string>;

export class GitError extends Error {}

/** Runs git in a folder. It takes no optional lock, so it never gets in the way of the user's own git. */
export function gitIn(cwd: string, fixed: Variables = {}): Git {
  return (args, { input, env } = {}) =>
    new Promise((resolve, reject) => {
      const variables = {
        ...process.env,
        GIT_OPTIONAL_LOCKS: '0',
        GIT_TERMINAL_PROMPT: '0',
        LC_ALL: 'C',
        ...fixed,
        ...env,
      };
      const child = execFile(
        'git',
        args,
        { cwd, env: variables, maxBuffer: Number.POSITIVE_INFINITY },
        (error, output, log) => {
          if (!error) resolve(output);
          else if (error.code === 'ENOENT')
            reject(new UsageError('Greenroom needs git. Install it, and put it on the PATH.'));
          else reject(new GitError(log.trim() || `git ${args[0]} exited with code ${error.code}.`));
        },
      );
      child.stdin?.on('error', () => {}).end(input);
    });
}

/** For a command whose failure is an answer: no such commit, no merge base. */
export async function orNothing(output: Promise<string>): Promise<string | undefined> {
  try {
    return (await output).trim();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** Splits the output of a command that was given `-z`. */
export function records(output: string): string[] {
  return output.split('\0').slice(0, -1);
}
