import type { KindImplementation } from '../agents/implementation.js';
import { commandOf, processesIn, servicesIn } from '../agents/implementation.js';
import { folderOf, foldersUpFrom } from '../common/paths.js';
import type { AgentConfig } from '../config/project.js';

/** Something that runs from base's checkout, and so needs its dependencies there. */
export interface Program extends Pick<KindImplementation, 'file' | 'env'> {
  /** Absent where Greenroom starts the interpreter itself. */
  command?: string;
  isPython?: boolean;
}

/** The hooks that may start a service from base's checkout. */
function serviceHooks({ implementation, suites }: AgentConfig): Program[] {
  if (servicesIn(implementation).length === 0) return [];
  return suites.flatMap(({ file, cases }) => {
    const commands = new Set(cases.flatMap(({ hooks }) => [hooks.beforeSuite ?? [], hooks.beforeAttempt ?? []].flat()));
    return Array.from(commands, (command) => ({ file, env: {}, command }));
  });
}

/** Base's agent answers head's cases, so the hooks are head's. */
export function programsOf(onBase: AgentConfig, onHead: AgentConfig): Program[] {
  const processes = processesIn(onBase.implementation).map((one) => ({
    file: one.file,
    env: one.env,
    command: commandOf(one),
    isPython: one.process?.runtime === 'python',
  }));
  return [...processes, ...serviceHooks(onHead)];
}

/** The folders from which these programs may take dependencies. */
export function foldersOf(programs: Program[], { files }: AgentConfig): string[] {
  if (programs.length === 0) return [];
  return [...new Set([...programs.map(({ file }) => file), ...files].map(folderOf).flatMap(foldersUpFrom))];
}
