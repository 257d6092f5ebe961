import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { foldersUpFrom } from '../common/paths.js';
import type { Variables } from '../common/processes.js';
import { findProgram, pathKey } from '../common/processes.js';

const WINDOWS = process.platform === 'win32';
// On Windows, `python3` is often a stub that opens the Store.
const ON_PATH = WINDOWS ? ['python', 'python3'] : ['python3', 'python'];

export const VIRTUAL_ENVIRONMENTS = ['.venv', 'venv'];

export function pythonIn(environment: string): string {
  return WINDOWS ? join(environment, 'Scripts', 'python.exe') : join(environment, 'bin', 'python');
}

/** Poetry keeps its environments outside the project unless told otherwise. */
async function poetryPython(cwd: string, env: Variables): Promise<string | undefined> {
  const asked = promisify(execFile)('poetry', ['env', 'info', '--executable'], { cwd, env });
  const { stdout } = await asked.catch(() => ({ stdout: '' }));
  return existsSync(stdout.trim()) ? stdout.trim() : undefined;
}

async function projectPython(root: string, folder: string, env: Variables): Promise<string | undefined> {
  const above = foldersUpFrom(folder).map((one) => join(root, one));
  const environments = above.flatMap((one) => VIRTUAL_ENVIRONMENTS.map((name) => join(one, name)));
  const poetryProject = above.find((one) => existsSync(join(one, 'poetry.lock')));
  return environments.map(pythonIn).find(existsSync) ?? (poetryProject && poetryPython(poetryProject, env));
}

/** The interpreter of the project that `folder` is in: its own under the first root that has one, else the shell's. */
export async function findPython(roots: string[], folder: string, env: Variables): Promise<string> {
  for (const root of roots) {
    const own = await projectPython(root, folder, env);
    if (own) return own;
  }
  const active = env.VIRTUAL_ENV && pythonIn(env.VIRTUAL_ENV);
  const found = [active, ...ON_PATH.map((name) => findProgram(name, env))].find((path) => path && existsSync(path));
  if (!found) throw new Error('There is no Python. Make a .venv in the project, or put python3 on the PATH.');
  return found;
}

/** The variables of a shell in which the interpreter's virtual environment is active, if it has one. */
export function usingPython(python: string, env: Variables): Variables {
  const environment = dirname(dirname(python));
  if (!existsSync(join(environment, 'pyvenv.cfg'))) return env;
  const path = pathKey(env);
  return { ...env, VIRTUAL_ENV: environment, [path]: `${dirname(python)}${delimiter}${env[path] ?? ''}` };
}
