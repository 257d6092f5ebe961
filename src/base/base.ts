import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../changes/checkout.js';
import { agentFingerprint } from '../changes/fingerprints.js';
import { Footprints } from '../changes/footprint.js';
import { GitError } from '../changes/git.js';
import { protectSecrets, type Workspace } from '../changes/workspace.js';
import { cached, lazy } from '../common/collections.js';
import { hashValue } from '../common/hash.js';
import { folderOf, foldersUpFrom } from '../common/paths.js';
import { type LoadedProject, loadProject } from '../config/load.js';
import type { AgentConfig } from '../config/project.js';
import { Reader } from '../config/reader.js';
import type { PlanOptions } from '../run/options.js';
import { EnvFiles } from '../secrets/env-files.js';
import type { Environment } from '../secrets/environment.js';

/** Base cannot be replayed, for the reason given. That never blocks. */
export class BaseUnavailable extends Error {}

/** The commit that a change is compared with. Nothing is checked out until it is needed. */
export class Base {
  private readonly checkouts = new Map<string, Promise<Checkout>>();
  private readonly loaded = lazy(() => this.load());

  private constructor(
    private readonly workspace: Workspace,
    readonly ref: string,
    readonly commit: string,
    /** Undefined when the commit could not be fetched. */
    readonly changed: string[] | undefined,
  ) {}

  static async resolve(workspace: Workspace, { ref, commit }: NonNullable<PlanOptions['base']>): Promise<Base> {
    const { repository, tree } = workspace;
    if (commit && !(await repository.obtain(commit))) return new Base(workspace, ref, commit, undefined);
    const exact = commit ?? (await repository.mergeBase(ref));
    return new Base(workspace, ref, exact, [
      ...new Set([...(await repository.changedBetween(exact)), ...tree.uncommitted]),
    ]);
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

  /** The same agent on base: by its name, or else by its file. */
  async counterpart(agent: AgentConfig): Promise<AgentConfig> {
    const { project, problems, agentFiles } = await this.loaded();
    const found =
      project.agents.find(({ name }) => name === agent.name) ?? project.agents.find(({ file }) => file === agent.file);
    if (found) return found;
    if (!agentFiles.includes(agent.file)) throw new BaseUnavailable('The agent is new: base does not have it.');
    const problem = problems.find(({ file }) => folderOf(file) === agent.folder) ?? problems[0];
    throw new BaseUnavailable(
      `Its configuration is faulty on base. ${problem ? `${problem.file}:${problem.line}: ${problem.message}` : ''}`,
    );
  }

  async fingerprint(agent: AgentConfig): Promise<string> {
    const onBase = await this.counterpart(agent);
    const { footprints, tree, environment } = await this.loaded();
    const footprint = await footprints.of(onBase);
    const fingerprint = await agentFingerprint(onBase, footprint, tree, environment);
    // A file that base has yet to build could come from any of its sources.
    return footprint.untracked.every((file) => existsSync(join(tree.root, file)))
      ? fingerprint
      : hashValue([fingerprint, this.commit]);
  }

  async environment(): Promise<Environment> {
    return (await this.loaded()).environment;
  }

  async close(): Promise<void> {
    await Promise.allSettled(Array.from(this.checkouts.values(), async (checkout) => (await checkout).remove()));
  }

  private async load(): Promise<LoadedProject & { tree: Checkout; footprints: Footprints; environment: Environment }> {
    const { repository, project, tree: head } = this.workspace;
    const [tree, untracked] = await Promise.all([this.checkout(), head.untracked().then((paths) => new Set(paths))]);
    const onHeadOnly = (file: string): boolean =>
      !tree.has(file) && foldersUpFrom(file).some((one) => untracked.has(one));
    const place = (file: string, isHeads: boolean): string => join(isHeads ? head.root : tree.root, file);
    const loaded = await loadProject({
      root: tree.root,
      directory: project.directory,
      files: tree.files,
      notCheckedOut: tree.notCheckedOut,
      rootName: repository.name,
      // Base builds its generated files later. Head's stand in for them while the configuration is checked, and never run.
      reader: new Reader(tree.root, (file) => place(file, onHeadOnly(file) && !head.has(file))),
    });
    const environment = this.workspace.environment.withFiles(new EnvFiles((file) => place(file, onHeadOnly(file))));
    protectSecrets(loaded.project.agents, environment);
    return { ...loaded, tree, environment, footprints: new Footprints(tree, loaded.project.agents) };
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
