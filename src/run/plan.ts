import { uniq } from 'es-toolkit';
import { servicesIn } from '../agents/implementation.js';
import { Base, ifAvailable } from '../base/base.js';
import { counterpartAmong } from '../changes/counterpart.js';
import { type Footprint, Footprints } from '../changes/footprint.js';
import { orNothing } from '../changes/git.js';
import { readsVariable, WORKFLOW_FILE } from '../changes/workflow-variables.js';
import type { Workspace } from '../changes/workspace.js';
import { ConfigurationError, type Problem, UsageError } from '../common/errors.js';
import { isLoopback } from '../common/http.js';
import { canonicalJson } from '../common/json.js';
import { folderOf, isWithin } from '../common/paths.js';
import { listSome } from '../common/text.js';
import { isConfiguration } from '../config/layout.js';
import type { AgentConfig, Settings, Suite } from '../config/project.js';
import { MANIFEST_FILE } from '../config/published.js';
import { Reader } from '../config/reader.js';
import { YamlFile } from '../config/yaml-file.js';
import type { TestEdit } from '../results/evidence.js';
import { referencesIn } from '../secrets/environment.js';
import type { PlanOptions } from './options.js';
import { resolveSelectors, selectedSuites } from './select.js';

export interface PlannedAgent {
  config: AgentConfig;
  footprint: Footprint;
  runs: boolean;
  reason: string;
  /** What is to be run; empty unless `runs`. */
  suites: Suite[];
}

/** What would run, and why. Making it calls no model. */
export interface Plan {
  workspace: Workspace;
  footprints: Footprints;
  base?: Base;
  /** The commit whose agents answer instead of the working tree's. */
  agentsAt?: Base;
  agents: PlannedAgent[];
  weakened: TestEdit[];
  edited: TestEdit[];
  unwatched: string[];
}

function dependsOn(footprint: Footprint, file: string): boolean {
  return footprint.configures(file) || footprint.shapesSuites(file) || footprint.shapesAgent(file);
}

function distinctSettings({ suites }: AgentConfig): Settings[] {
  return uniq(suites.flatMap(({ cases }) => cases.map(({ settings }) => settings)));
}

function settingsOf(agent: AgentConfig): string {
  return canonicalJson(distinctSettings(agent).map(({ key, prices }) => [key, prices]));
}

/** Why an agent must run, judging by the changed files alone; undefined when none of them is in its footprint. */
export function reasonInFiles(footprint: Footprint, changed: string[]): string | undefined {
  const hits = changed.filter((file) => dependsOn(footprint, file));
  const certain = hits.filter((file) => !footprint.isGuess(file));
  if (certain.length > 0) return `${listSome(certain)} changed`;
  if (hits.length > 0) return `${listSome(hits)} changed, and it depends on every file because ${footprint.doubt}`;
  const unlisted = footprint.inDoubt();
  return unlisted.length > 0 ? `git cannot tell whether ${listSome(unlisted)} changed` : undefined;
}

function reasonInVariables(agent: AgentConfig, { variables }: Base): string | undefined {
  if (variables.length === 0) return undefined;
  const ofJudge = referencesIn(distinctSettings(agent).map(({ judge }) => judge));
  const read = variables.map(({ name }) => name).filter((name) => readsVariable(agent, name) || ofJudge.includes(name));
  return read.length > 0 ? `the workflow changes ${listSome(read)}` : undefined;
}

async function reasonToRun(agent: AgentConfig, footprint: Footprint, base: Base): Promise<string | undefined> {
  if (!base.changed) return 'base could not be fetched, so what changed is unknown';
  const reason = reasonInVariables(agent, base) ?? reasonInFiles(footprint, base.changed);
  const settingsFiles = base.changed.filter((file) => agent.settingsFiles.includes(file));
  if (reason || settingsFiles.length === 0) return reason;
  const onBase = await ifAvailable(base.counterpart(agent));
  return onBase && settingsOf(onBase) === settingsOf(agent)
    ? undefined
    : `${listSome(settingsFiles)} changed its settings`;
}

async function findTestEdits(
  { tree, project, environment }: Workspace,
  agents: PlannedAgent[],
  base: Base,
): Promise<Pick<Plan, 'weakened' | 'edited'>> {
  const { changed = [] } = base;
  const editsTests = (file: string): boolean =>
    isConfiguration(file) || agents.some(({ footprint }) => footprint.shapesSuites(file));
  const onBase = changed.some(editsTests) ? await ifAvailable(base.agents()) : undefined;
  if (!onBase) return { weakened: [], edited: [] };
  const { TestEdits } = await import('../changes/test-edits.js');
  const edits = new TestEdits(changed, [(await base.checkout()).root, tree.root], environment.mask);
  const found = onBase.flatMap((before) => {
    const config = counterpartAmong(project.agents, before, onBase);
    const after = agents.find((one) => one.config === config);
    return edits.ofAgent(before, after?.config, after?.footprint).map((edit) => ({ agent: before.name, ...edit }));
  });
  const having = (wanted: boolean): TestEdit[] =>
    found.flatMap(({ agent, message, weakens }) => (weakens === wanted ? { agent, message } : []));
  return { weakened: having(true), edited: having(false) };
}

/** An old deployment must not pass for the change under test. */
async function refuseUntiedDeployments({ environment, repository }: Workspace, agents: PlannedAgent[]): Promise<void> {
  const problems: Problem[] = [];
  for (const { url, urlKey, commit, file } of agents.flatMap(({ config, runs }) =>
    runs ? servicesIn(config.implementation) : [],
  )) {
    const address = environment.at(folderOf(file)).expandIfSet(url);
    if (commit !== undefined || isLoopback(address) || !URL.canParse(address)) continue;
    const line = (await YamlFile.read(new Reader(repository.root), file))?.lineOf(urlKey) ?? 1;
    const advice =
      'Add "ready" (a URL that reports the deployed commit), or "ready: false" to vouch that it serves head.';
    problems.push({ file, line, message: `Nothing shows that ${url} serves the change under test. ${advice}` });
  }
  if (problems.length > 0) throw new ConfigurationError(problems);
}

/** An edit to a published version that also rewrites its manifest shows only against base. */
async function refuseRewrittenVersions(
  { project, repository }: Workspace,
  { changed = [], commit }: Base,
): Promise<void> {
  const manifests = project.agents.flatMap(({ published }) =>
    published.map(({ folder }) => `${folder}/${MANIFEST_FILE}`),
  );
  for (const file of manifests.filter((manifest) => changed.includes(manifest))) {
    if ((await orNothing(repository.git(['cat-file', '-e', `${commit}:${file}`]))) === undefined) continue;
    const message =
      'A published version never changes, but this one differs from base. Restore it from git, and publish a new version.';
    throw new ConfigurationError([{ file, line: 1, message }]);
  }
}

async function commitToRun(workspace: Workspace, ref: string, agents: PlannedAgent[]): Promise<Base> {
  const served = agents.find(({ config, runs }) => runs && servicesIn(config.implementation).length > 0);
  if (served)
    throw new UsageError(
      `"${served.config.name}" is served over HTTP, so a git ref does not say what it answers. Run it against each deployment, and compare the batches.`,
    );
  const commit = await workspace.repository.commitOf(ref);
  if (!commit) throw new UsageError(`There is no commit or branch "${ref}". Check the name, or run "git fetch".`);
  return Base.resolve(workspace, { ref, commit });
}

/** Green must not stand for an agent that changed and could not be run. */
function refuseChangesOutsideCheckout({ skipped }: Workspace, { changed }: Base): void {
  const problems = skipped.flatMap(({ file, place }) => {
    const hasChanged = changed?.some((one) => isWithin(folderOf(file), one)) ?? true;
    const message = `This agent changed, but it is ${place}. Add ${folderOf(file) || 'evals'} to the checkout.`;
    return place === 'outside the sparse checkout' && hasChanged ? [{ file, line: 1, message }] : [];
  });
  if (problems.length > 0) throw new ConfigurationError(problems);
}

export async function planRun(workspace: Workspace, options: PlanOptions): Promise<Plan> {
  const { project, tree } = workspace;
  const selections = await resolveSelectors(project, options.selectors ?? []);
  const base = options.base && (await Base.resolve(workspace, options.base));
  const footprints = new Footprints(tree, project.agents);

  const agents: PlannedAgent[] = [];
  for (const config of project.agents) {
    const footprint = await footprints.of(config);
    const suites = selectedSuites(config, selections);
    const asked = selections.length > 0 ? 'selected' : 'every agent was asked to run';
    const reason =
      suites.length > 0 &&
      ((base && (await reasonToRun(config, footprint, base))) ?? ((!base || options.all) && asked));
    let excuse = suites.length > 0 ? 'nothing in its footprint changed' : 'not selected';
    if (config.suites.length === 0) excuse = 'it is tested only as a step of another agent';
    agents.push({ config, footprint, runs: Boolean(reason), reason: reason || excuse, suites: reason ? suites : [] });
  }
  if (!base) {
    const agentsAt =
      options.agentsAt === undefined ? undefined : await commitToRun(workspace, options.agentsAt, agents);
    return { workspace, footprints, agentsAt, agents, weakened: [], edited: [], unwatched: [] };
  }

  if (selections.length === 0) refuseChangesOutsideCheckout(workspace, base);
  await refuseRewrittenVersions(workspace, base);
  // A commit that is compared with its own earlier results is not a change.
  const isChange = base.commit !== workspace.repository.head || base.changed?.length;
  if (isChange) await refuseUntiedDeployments(workspace, agents);
  const setsVariables = agents.some(({ config }) => reasonInVariables(config, base));
  const isWatched = (file: string): boolean =>
    (setsVariables && WORKFLOW_FILE.test(file)) ||
    agents.some(({ config, footprint }) => config.settingsFiles.includes(file) || dependsOn(footprint, file));
  const unwatched = (base.changed ?? []).filter((file) => !isWatched(file));
  return { workspace, footprints, base, agents, ...(await findTestEdits(workspace, agents, base)), unwatched };
}
