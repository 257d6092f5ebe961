import { randomBytes } from 'node:crypto';
import type { HttpSpec } from '../agents/http.js';
import { codeIn } from '../agents/implementation.js';
import { ifAvailable } from '../base/base.js';
import { agentFingerprint, caseFingerprint, judgeFingerprint, suiteFileHashes } from '../changes/fingerprints.js';
import { cached } from '../common/collections.js';
import { hashBytes, hashValue } from '../common/hash.js';
import { VERSION } from '../common/version.js';
import type { AgentConfig, Case, Settings } from '../config/project.js';
import type { AgentEvidence, CaseEvidence, Evidence } from '../results/evidence.js';
import { totalSpend } from '../results/measures.js';
import { caseKey } from '../results/results.js';
import { JUDGE_PROMPT_ID } from '../scoring/judge-prompt.js';
import type { RunOptions } from './options.js';
import type { Plan, PlannedAgent } from './plan.js';
import { StoredAttempts } from './reuse.js';
import { casesOfShard } from './shards.js';

/** A case to settle, with the evidence that its attempts are added to. */
export interface Job {
  testCase: Case;
  evidence: CaseEvidence;
  config: AgentConfig;
  agent: AgentEvidence;
}

/** Sorts by time, and is safe as the name of a folder. */
export function newRunId(startedAt = new Date()): string {
  return `${startedAt
    .toISOString()
    .replace(/[-:]|\.\d+Z/g, '')
    .replace('T', '-')}-${randomBytes(2).toString('hex')}`;
}

function deploymentOf(
  { workspace }: Plan,
  config: AgentConfig,
  commit: string | undefined,
): AgentEvidence['deployment'] {
  const services = codeIn(config.implementation, 'service').map(({ spec }) => (spec as HttpSpec).http);
  if (services.length === 0) return undefined;
  const isTied = commit !== undefined && services.every(({ ready }) => ready);
  return {
    tiedTo: isTied
      ? hashValue([
          commit,
          services.map(({ url }) => workspace.environment.at(config.folder).expandWithoutSecrets(url)),
        ])
      : undefined,
  };
}

async function agentEvidence(
  plan: Plan,
  { config, footprint, runs, reason }: PlannedAgent,
  commit: string | undefined,
): Promise<AgentEvidence> {
  const { tree, environment } = plan.workspace;
  const summary = { name: config.name, file: config.file, kind: config.implementation.kind, ran: runs, reason };
  if (!runs) return summary;
  return {
    ...summary,
    fingerprint: await (plan.agentsAt
      ? ifAvailable(plan.agentsAt.fingerprint(config))
      : agentFingerprint(config, footprint, tree, environment)),
    baseFingerprint: plan.base && (await ifAvailable(plan.base.fingerprint(config))),
    deployment: deploymentOf(plan, config, commit),
  };
}

async function jobsOf(plan: Plan, { config, suites }: PlannedAgent, agent: AgentEvidence): Promise<Job[]> {
  const { tree, environment } = plan.workspace;
  const judges = new Map<Settings, string>();
  const jobs: Job[] = [];
  for (const suite of suites) {
    const fileHashes = await suiteFileHashes(suite, plan.footprints, tree);
    for (const testCase of suite.cases) {
      const { id, file, line, enabled, params, now, turns, settings } = testCase;
      const script = turns.map(({ user, expected, baseline, line, cells }) => ({
        user,
        expected,
        baseline,
        line,
        cells,
      }));
      const fingerprints = {
        case: caseFingerprint(testCase, fileHashes),
        judge: cached(judges, settings, () =>
          judgeFingerprint(settings, JUDGE_PROMPT_ID, environment.at(config.folder)),
        ),
      };
      const written = environment.maskAll({ params, script });
      const identity = { agent: config.name, suite: suite.name, id, file, line, enabled };
      const evidence = {
        ...identity,
        settings: settings.key,
        fingerprints,
        now,
        ...written,
        attempts: [],
        baseAttempts: undefined,
      };
      jobs.push({ testCase, evidence, config, agent });
    }
  }
  return jobs;
}

function planId(plan: Plan, jobs: Job[]): string {
  const describe = ({ evidence, agent }: Job): string =>
    [
      caseKey(evidence),
      agent.fingerprint,
      evidence.fingerprints.case,
      evidence.fingerprints.judge,
      evidence.settings,
    ].join(' ');
  return hashBytes([plan.workspace.repository.head, plan.base?.commit, ...jobs.map(describe)].join('\n'));
}

/** The evidence of a run before its first new attempt, with what can be reused already in it. */
export async function prepareRun(plan: Plan, options: RunOptions): Promise<{ evidence: Evidence; jobs: Job[] }> {
  const { repository, tree, project, environment, skipped } = plan.workspace;
  const { base, weakened, unwatched } = plan;
  const startedAt = new Date();
  const { id = newRunId(startedAt), url, commit = plan.agentsAt?.commit ?? repository.head } = options.run ?? {};

  const agents: AgentEvidence[] = [];
  let planned: Job[] = [];
  for (const one of plan.agents) {
    const agent = await agentEvidence(plan, one, commit);
    agents.push(agent);
    planned = planned.concat(await jobsOf(plan, one, agent));
  }
  const own =
    options.shard &&
    casesOfShard(
      planned.map(({ testCase }) => testCase),
      options.shard,
    );
  const jobs = own ? planned.filter(({ testCase }) => own.has(testCase)) : planned;

  const stored = new StoredAttempts(options.storedRuns ?? [], {
    commit,
    baseCommit: base?.commit,
    rerun: options.rerun ?? false,
  });
  for (const { evidence, agent } of jobs.filter((job) => job.testCase.enabled)) {
    if (!options.refresh) evidence.attempts = stored.forHead(agent, evidence);
    if (base) evidence.baseAttempts = stored.forBase(agent, evidence);
  }

  const evidence: Evidence = {
    format: 1,
    run: {
      id,
      startedAt: startedAt.toISOString(),
      commit,
      url,
      ms: 0,
      version: VERSION,
      dirty: !plan.agentsAt && tree.uncommitted.length > 0,
      directory: project.directory,
      plan: planId(plan, planned),
      shard: options.shard,
      spent: { agent: totalSpend([]), judge: totalSpend([]) },
    },
    base: base && { ref: base.ref, commit: base.commit },
    agents,
    suites: plan.agents.flatMap(({ suites }) =>
      suites.map(({ agent, name, file, passRate, dataset, version }) => ({
        agent,
        name,
        file,
        passRate,
        columns: dataset?.columns,
        version,
      })),
    ),
    settings: environment.maskAll(
      Object.fromEntries(jobs.map(({ testCase: { settings } }) => [settings.key, settings.rules])),
    ),
    errors: [],
    weakened: environment.maskAll(weakened),
    unwatched,
    skipped: skipped.length > 0 ? skipped : undefined,
    reusedRuns: [...stored.used.values()],
    planned: planned.map((job) => caseKey(job.evidence)),
    cases: jobs.map((job) => job.evidence),
  };
  return { evidence, jobs };
}
