import { randomBytes } from 'node:crypto';
import { omit } from 'es-toolkit';
import { servicesIn } from '../agents/implementation.js';
import { ifAvailable } from '../base/base.js';
import { AgentFingerprints, caseFingerprint, checksFingerprint, suiteFileHashes } from '../changes/fingerprints.js';
import { hashBytes, hashValue } from '../common/hash.js';
import { VERSION } from '../common/version.js';
import type { AgentConfig, Case } from '../config/project.js';
import type { AgentEvidence, CaseEvidence, Evidence } from '../results/evidence.js';
import { FORMAT } from '../results/evidence.js';
import { totalSpend } from '../results/measures.js';
import type { SideName } from '../results/results.js';
import { caseKey } from '../results/results.js';
import { judgeFingerprint } from '../scoring/judge-prompt.js';
import type { Environment } from '../secrets/environment.js';
import type { PrepareOptions } from './options.js';
import type { Plan, PlannedAgent } from './plan.js';
import type { ReusableAttempt } from './reuse.js';
import { NOTHING_REUSED, StoredAttempts } from './reuse.js';
import { casesOfShard } from './shards.js';

/** A case to run, with what it starts from. */
export interface PreparedCase {
  testCase: Case;
  config: AgentConfig;
  /** It holds the attempts that are carried over. */
  evidence: CaseEvidence;
  reserve: Record<SideName, ReusableAttempt[]>;
}

/** A run before its first new attempt. Nothing in it is changed afterwards. */
export interface PreparedRun {
  plan: Plan;
  /** `reusedRuns` still lists every run that could be reused. */
  outline: Omit<Evidence, 'cases'>;
  cases: PreparedCase[];
  rerun: boolean;
}

/** Sorts by time, and is safe as the name of a folder. */
function newRunId(startedAt: Date): string {
  return `${startedAt
    .toISOString()
    .replace(/[-:]|\.\d+Z/g, '')
    .replace('T', '-')}-${randomBytes(3).toString('hex')}`;
}

function deploymentOf(
  { workspace }: Plan,
  config: AgentConfig,
  commit: string | undefined,
): AgentEvidence['deployment'] {
  const services = servicesIn(config.implementation);
  if (services.length === 0) return undefined;
  const isTied = commit !== undefined && services.every((service) => service.commit === 'checked');
  const addresses = services.map(({ url }) => workspace.environment.at(config.folder).expandWithoutSecrets(url));
  return { tiedTo: isTied ? hashValue([commit, addresses]) : undefined };
}

async function agentEvidence(
  plan: Plan,
  { config, footprint, runs, reason }: PlannedAgent,
  fingerprints: AgentFingerprints,
  commit: string | undefined,
): Promise<AgentEvidence> {
  const summary = { name: config.name, file: config.file, kind: config.implementation.kind, ran: runs, reason };
  if (!runs) return summary;
  const unlisted = fingerprints.unlisted(footprint);
  const other = plan.base ?? plan.agentsAt;
  const atCommit = other && (await ifAvailable(other.fingerprint(config)));
  const buildsItsOwn = unlisted !== undefined || atCommit?.hasUnlisted;
  if (plan.agentsAt) return { ...summary, fingerprint: atCommit?.tracked, unlisted: buildsItsOwn ? commit : undefined };
  return {
    ...summary,
    fingerprint: await fingerprints.tracked(config, footprint),
    unlisted,
    baseFingerprint: atCommit?.tracked,
    baseUnlisted: (atCommit && buildsItsOwn) || undefined,
    deployment: deploymentOf(plan, config, commit),
  };
}

function caseEvidence(testCase: Case, fileHashes: Map<string, string>, environment: Environment): CaseEvidence {
  const { agent, suite, id, file, line, enabled, params, now, turns, settings } = testCase;
  const script = turns.map(({ user, expected, baseline, line, cells }) => ({ user, expected, baseline, line, cells }));
  const fingerprints = {
    case: caseFingerprint(testCase, fileHashes),
    checks: checksFingerprint(testCase, fileHashes),
    judge: judgeFingerprint(testCase, environment),
  };
  return {
    agent,
    suite,
    id,
    file,
    line,
    enabled,
    settings: settings.key,
    fingerprints,
    now,
    params,
    script,
    attempts: [],
  };
}

type PlannedCase = Omit<PreparedCase, 'reserve'> & { agent: AgentEvidence };

async function casesOf(plan: Plan, { config, suites }: PlannedAgent, agent: AgentEvidence): Promise<PlannedCase[]> {
  const { tree, environment } = plan.workspace;
  const bySuite = suites.map(async (suite) => {
    const fileHashes = await suiteFileHashes(suite, plan.footprints, tree);
    return suite.cases.map((testCase) => ({
      testCase,
      config,
      agent,
      evidence: caseEvidence(testCase, fileHashes, environment),
    }));
  });
  return (await Promise.all(bySuite)).flat();
}

function planId(plan: Plan, cases: PlannedCase[]): string {
  const describe = ({ evidence, agent }: PlannedCase): string =>
    [caseKey(evidence), agent.fingerprint, ...Object.values(evidence.fingerprints), evidence.settings].join(' ');
  return hashBytes([plan.workspace.repository.head, plan.base?.commit, ...cases.map(describe)].join('\n'));
}

/** Fingerprints each case, and finds what can be reused for it. It calls no model. */
export async function prepareRun(plan: Plan, options: PrepareOptions = {}): Promise<PreparedRun> {
  const { repository, tree, project, environment, skipped } = plan.workspace;
  const { base, weakened, edited, unwatched } = plan;
  const { shard, storedRuns = [], rerun = false, refresh } = options;
  const startedAt = new Date();
  const { id = newRunId(startedAt), url, commit = plan.agentsAt?.commit ?? repository.head } = options.run ?? {};

  const fingerprints = new AgentFingerprints(plan.footprints, environment);
  const agents: AgentEvidence[] = [];
  const byAgent: PlannedCase[][] = [];
  for (const one of plan.agents) {
    const agent = await agentEvidence(plan, one, fingerprints, commit);
    agents.push(agent);
    byAgent.push(await casesOf(plan, one, agent));
  }
  const planned = byAgent.flat();
  const own =
    shard &&
    casesOfShard(
      planned.map(({ testCase }) => testCase),
      shard,
    );

  const stored = new StoredAttempts(storedRuns, { commit, baseCommit: base?.commit, rerun });
  const cases = (own ? planned.filter(({ testCase }) => own.has(testCase)) : planned).map(
    ({ testCase, config, agent, evidence }): PreparedCase => {
      const { enabled, settings } = testCase;
      const onHead = enabled && !refresh ? stored.forHead(agent, evidence, settings.rules) : NOTHING_REUSED;
      const onBase = enabled && base ? stored.forBase(agent, evidence, settings.rules) : undefined;
      return {
        testCase,
        config,
        evidence: { ...evidence, attempts: onHead.carried, baseAttempts: onBase?.carried },
        reserve: { head: onHead.reserve, base: (onBase ?? NOTHING_REUSED).reserve },
      };
    },
  );

  const outline: PreparedRun['outline'] = {
    format: FORMAT,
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
      shard,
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
    settings: Object.fromEntries(cases.map(({ testCase: { settings } }) => [settings.key, settings.rules])),
    errors: [],
    weakened,
    edited,
    unwatched,
    skipped: skipped.length > 0 ? skipped : undefined,
    reusedRuns: storedRuns.flatMap(({ run, reusedRuns }) => [run, ...reusedRuns]),
    planned: planned.map(({ evidence }) => caseKey(evidence)),
  };
  return { plan, outline, cases, rerun };
}

/** The same run with nothing to compare with. */
export function withoutBase({ plan, outline, cases, rerun }: PreparedRun): PreparedRun {
  const agents = outline.agents.map((agent) => omit(agent, ['baseFingerprint', 'baseUnlisted']));
  return {
    plan: { ...plan, base: undefined },
    outline: { ...outline, base: undefined, agents },
    cases: cases.map((one) => ({ ...one, evidence: { ...one.evidence, baseAttempts: undefined } })),
    rerun,
  };
}
