import { join } from 'node:path';
import { once, uniq } from 'es-toolkit';
import type { Checkout } from '../changes/checkout.js';
import { counterpartAmong } from '../changes/counterpart.js';
import { AgentFingerprints } from '../changes/fingerprints.js';
import { Footprints } from '../changes/footprint.js';
import { GitError } from '../changes/git.js';
import type { VariableChange } from '../changes/workflow-variables.js';
import {
  changedVariables,
  readsVariable,
  variablesNamedBy,
  workflowVariableNames,
} from '../changes/workflow-variables.js';
import { protectSecrets, type Workspace } from '../changes/workspace.js';
import { cached } from '../common/collections.js';
import { folderOf, foldersUpFrom } from '../common/paths.js';
import { listSome } from '../common/text.js';
import { type LoadedProject, loadProject } from '../config/load.js';
import type { AgentConfig } from '../config/project.js';
import { Reader } from '../config/reader.js';
import { EnvFiles } from '../secrets/env-files.js';
import type { Environment } from '../secrets/environment.js';

/** Base cannot be replayed, for the reason given. That never blocks. */
export class BaseUnavailable extends Error {}

interface LoadedBase extends LoadedProject {
  environment: Environment;
  footprints: Footprints;
  fingerprints: AgentFingerprints;
}

/** The commit that a change is compared with. Nothing is checked out until it is needed. */
export class Base {
  private readonly checkouts = new Map<string, Promise<Checkout>>();
  private readonly loaded = once(() => this.load());

  private constructor(
    private readonly workspace: Workspace,
    readonly ref: string,
    readonly commit: string,
    /** Undefined when the commit could not be fetched. */
    readonly changed: string[] | undefined,
    /** The variables that its workflow sets differently. */
    readonly variables: VariableChange[] = [],
  ) {}

  /** With `commit`, base is exactly that. Without it, base is where HEAD left `ref`. */
  static async resolve(workspace: Workspace, { ref, commit: given }: { ref: string; commit?: string }): Promise<Base> {
    const { repository, tree, project } = workspace;
    if (given && !(await repository.obtain(given))) return new Base(workspace, ref, given, undefined);
    const commit = given ?? (await repository.mergeBase(ref));
    const changed = uniq([...(await repository.changedBetween(commit)), ...tree.uncommitted]);
    const variables = await changedVariables(workspace, { commit, changed }, project.agents.flatMap(variablesNamedBy));
    return new Base(workspace, ref, commit, changed, variables);
  }

  /** Commands that install get a checkout of their own, by `purpose`, since they would write through borrowed links. */
  checkout(purpose = ''): Promise<Checkout> {
    return cached(this.checkouts, purpose, async () => {
      if (!this.changed) throw new BaseUnavailable(`Commit ${this.commit.slice(0, 7)} could not be fetched.`);
      return this.workspace.repository.checkOut(this.commit).catch((error) => {
        throw error instanceof GitError ? new BaseUnavailable(`It could not be checked out: ${error.message}`) : error;
      });
    });
  }

  async agents(): Promise<AgentConfig[]> {
    return (await this.loaded()).project.agents;
  }

  /** The same agent on base. */
  async counterpart(agent: AgentConfig): Promise<AgentConfig> {
    const { project, problems, agentFiles } = await this.loaded();
    const found = counterpartAmong(project.agents, agent, this.workspace.project.agents);
    if (found) return found;
    if (!agentFiles.includes(agent.file)) throw new BaseUnavailable('The agent is new: base does not have it.');
    const problem = problems.find(({ file }) => folderOf(file) === agent.folder) ?? problems[0];
    throw new BaseUnavailable(
      `Its configuration is faulty on base. ${problem ? `${problem.file}:${problem.line}: ${problem.message}` : ''}`,
    );
  }

  async fingerprint(agent: AgentConfig): Promise<{ tracked: string; hasUnlisted: boolean }> {
    const onBase = await this.counterpart(agent);
    const { footprints, fingerprints } = await this.loaded();
    const footprint = await footprints.of(onBase);
    return {
      tracked: await fingerprints.tracked(onBase, footprint),
      hasUnlisted: footprint.unlistedFiles().length > 0,
    };
  }

  /** Why the agent may fail on base for want of the value that a variable had there. */
  variableDoubt(onBase: AgentConfig): string | undefined {
    const unknown = this.variables.filter((one) => one.onBase === 'unknown' && readsVariable(onBase, one.name));
    if (unknown.length === 0) return undefined;
    return `The workflow no longer gives ${listSome(unknown.map(({ name }) => name))} the value that base ran with, so base's failure excuses nothing.`;
  }

  async environment(): Promise<Environment> {
    return (await this.loaded()).environment;
  }

  async close(): Promise<void> {
    await Promise.allSettled(Array.from(this.checkouts.values(), async (checkout) => (await checkout).remove()));
  }

  private async load(): Promise<LoadedBase> {
    const { repository, project, tree: head } = this.workspace;
    const tree = await this.checkout();
    const untracked = new Set(head.untracked);
    const onHeadOnly = (file: string): boolean =>
      !tree.has(file) && foldersUpFrom(file).some((one) => untracked.has(one));
    const place = (file: string, isHeads: boolean): string => join(isHeads ? head.root : tree.root, file);
    const loaded = await loadProject({
      root: tree.root,
      directory: project.directory,
      files: tree.files,
      notCheckedOut: tree.notCheckedOut,
      rootName: repository.name,
      // Base builds its generated files later. Head's stand in for them while the configuration is checked, and never
      // run.
      reader: new Reader(tree.root, (file) => place(file, onHeadOnly(file) && !head.has(file))),
    });
    const overrides = this.variables.flatMap(({ name, onBase }) =>
      typeof onBase === 'object' ? [[name, onBase.value]] : [],
    );
    const environment = this.workspace.environment.forSide({
      files: new EnvFiles((file) => place(file, onHeadOnly(file))),
      workflowNames: workflowVariableNames(tree, this.workspace.environment.variables),
      overrides: Object.fromEntries(overrides),
    });
    protectSecrets(loaded.project.agents, environment);
    const footprints = new Footprints(tree, loaded.project.agents);
    return { ...loaded, environment, footprints, fingerprints: new AgentFingerprints(footprints, environment) };
  }
}

/** Undefined where base is unavailable. */
export async function ifAvailable<T>(fromBase: Promise<T>): Promise<T | undefined> {
  try {
    return await fromBase;
  } catch (error) {
    if (error instanceof BaseUnavailable) return undefined;
    throw error;
  }
}
