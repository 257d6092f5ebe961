import { intersection, uniq } from 'es-toolkit';
import type { AgentConfig } from '../config/project.js';

function openingMessages({ suites }: AgentConfig): string[] {
  return suites.flatMap(({ cases }) => cases.map(({ turns }) => turns[0]?.user ?? ''));
}

/**
 * Finds one of `siblings` among the agents of another commit: by its name or its file, or, after its folder was
 * renamed, as an agent that exists only there and has most of the same questions.
 */
export function counterpartAmong(
  others: AgentConfig[],
  agent: AgentConfig,
  siblings: AgentConfig[],
): AgentConfig | undefined {
  const sameAs = (one: AgentConfig, among: AgentConfig[]): AgentConfig | undefined =>
    among.find(({ name }) => name === one.name) ?? among.find(({ file }) => file === one.file);
  const same = sameAs(agent, others);
  if (same) return same;
  const isRenamed = (other: AgentConfig): boolean => {
    if (sameAs(other, siblings)) return false;
    const [own, theirs] = [uniq(openingMessages(agent)), uniq(openingMessages(other))];
    return 2 * intersection(own, theirs).length > Math.max(own.length, theirs.length);
  };
  const [renamed, another] = others.filter(isRenamed);
  return another ? undefined : renamed;
}
