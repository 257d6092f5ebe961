import type { AgentResult, Results, SuiteResult, Verdict } from './conclusions.js';
import type { Spend } from './evidence.js';
import { totalSpend } from './measures.js';

/** A run without its cases: enough to label it, pick it from a list and plot it. */
export interface Digest {
  format: number;
  id: string;
  startedAt: string;
  commit?: string;
  dirty: boolean;
  url?: string;
  verdict: Verdict;
  spent: Spend;
  agents: Pick<AgentResult, 'name' | 'fingerprint' | 'baseFingerprint' | 'use'>[];
  suites: Pick<SuiteResult, 'agent' | 'name' | 'version' | 'counts' | 'means'>[];
}

export function digestOf({ format, run, verdict, agents, suites }: Results): Digest {
  const { id, startedAt, commit, dirty, url, spent } = run;
  return {
    format,
    id,
    startedAt,
    commit,
    dirty,
    url,
    verdict,
    spent: totalSpend([spent.agent, spent.judge]),
    agents: agents
      .filter(({ ran }) => ran)
      .map(({ name, fingerprint, baseFingerprint, use }) => ({ name, fingerprint, baseFingerprint, use })),
    suites: suites.map(({ agent, name, version, counts, means }) => ({ agent, name, version, counts, means })),
  };
}

/** Date (UTC), commit and published version, such as `2027-01-02 13:40 · a1b2c3d+edits · v2`. */
export function labelOf({ startedAt, commit, dirty, suites }: Digest): string {
  const versions = new Set(suites.map(({ version }) => (version === undefined ? 'draft' : `v${version}`)));
  const where = commit ? `${commit.slice(0, 7)}${dirty ? '+edits' : ''}` : 'no commit';
  return [startedAt.slice(0, 16).replace('T', ' '), where, [...versions].join(', ')].filter(Boolean).join(' · ');
}
