import { posix } from 'node:path';
import type { UncheckedWorkspace } from '../../changes/workspace.js';
import { ConfigurationError, UsageError } from '../../common/errors.js';
import { didYouMean } from '../../common/text.js';
import { evalsFolder, isAgentFile, isSuiteFile, suiteName } from '../../config/layout.js';
import type { AgentConfig } from '../../config/project.js';

/** A suite that may not exist yet. */
export interface Destination {
  workspace: UncheckedWorkspace;
  agent: AgentConfig;
  name: string;
  file: string;
}

export function agentNamed({ project, problems }: UncheckedWorkspace, name: string): AgentConfig {
  const agent = project.agents.find((one) => one.name === name);
  if (agent) return agent;
  const names = project.agents.map((one) => one.name);
  // The agent may be there, but too faulty to be read.
  const unread = problems.filter(({ file }) => isAgentFile(file) && !project.agents.some((one) => one.file === file));
  if (unread.length > 0) throw new ConfigurationError(unread);
  throw new UsageError(`There is no agent "${name}". ${didYouMean(name, names)}`);
}

export function destinationIn(workspace: UncheckedWorkspace, agentName: string, written: string): Destination {
  const agent = agentNamed(workspace, agentName);
  const name = written.replace(/\.ya?ml$/, '');
  const existing = workspace.tree.visible.find((file) => isSuiteFile(agent.folder, file) && suiteName(file) === name);
  if (!existing && !/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,99}$/u.test(name))
    throw new UsageError(`"${name}" cannot name a new suite. Use letters, digits, dots and dashes.`);
  return { workspace, agent, name, file: existing ?? posix.join(evalsFolder(agent.folder), `${name}.yaml`) };
}
