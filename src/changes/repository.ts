import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../common/errors.js';
import { pathFrom } from '../common/paths.js';
import type { Variables } from '../common/processes.js';
import { makeScratch } from '../common/scratch.js';
import { type Checkout, checkOut } from './checkout.js';
import { type Git, GitError, gitIn, orNothing, records } from './git.js';
import { readWorkingTree, type WorkingTree } from './working-tree.js';

const DEEPEN_STEPS = ['--deepen=50', '--deepen=1000', '--unshallow'];

/** The nearest folder, from `folder` up to `top`, that holds a `greenroom.yaml`. */
export function nearestProject(folder: string, top?: string): string | undefined {
  if (['greenroom.yaml', 'greenroom.yml'].some((name) => existsSync(join(folder, name)))) return folder;
  return folder === top || dirname(folder) === folder ? undefined : nearestProject(dirname(folder), top);
}

function nearestRepository(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : nearestRepository(dirname(folder));
}

export interface GitAccess {
  /** Variables for git alone, which let it fetch what a shallow or partial checkout lacks. */
  fetchEnv?: Variables;
  /** Whether the repository may belong to another user, as a job's checkout does inside a container. */
  anyOwner?: boolean;
}

export class Repository {
  readonly git: Git;

  private constructor(
    readonly root: string,
    /** Absent before the first commit, and in a folder that is not under git. */
    readonly head: string | undefined,
    private readonly gitEnv: Variables,
  ) {
    this.git = gitIn(root, gitEnv);
  }

  static async open(folder: string, { fetchEnv, anyOwner }: GitAccess = {}): Promise<Repository> {
    if (!existsSync(folder)) throw new UsageError(`There is no folder ${folder}. Check the path.`);
    // Git checks the owner only of a repository that it has to find. Unlike safe.directory, this works in every
    // version.
    const known = anyOwner ? nearestRepository(realpathSync(folder)) : undefined;
    const env = { ...fetchEnv, ...(known && { GIT_DIR: '.git' }) };
    try {
      // `--revs-only` passes over a HEAD that has no commit yet.
      const found = await gitIn(known ?? folder, env)(['rev-parse', '--show-toplevel', '--revs-only', 'HEAD']);
      const [top = '', head] = found.trim().split('\n');
      return new Repository(realpathSync(top), head, env);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (!/not a git repository/.test(error.message)) throw new UsageError(error.message);
      return Repository.aroundPlainFolder(realpathSync(folder));
    }
  }

  /** An empty repository kept elsewhere lets git list the folder's files, and honour its `.gitignore`. */
  private static async aroundPlainFolder(folder: string): Promise<Repository> {
    const root = nearestProject(folder) ?? folder;
    const gitDir = makeScratch('git');
    await gitIn(gitDir)(['init', '--bare', '--quiet', '--template=']);
    return new Repository(root, undefined, { GIT_DIR: gitDir, GIT_WORK_TREE: root });
  }

  get name(): string {
    return basename(this.root);
  }

  pathOf(folder: string): string {
    return pathFrom(this.root, realpathSync(folder)) ?? '';
  }

  workingTree(trackedOnly = false): Promise<WorkingTree> {
    return readWorkingTree(this.git, this.root, trackedOnly);
  }

  commitOf(ref: string): Promise<string | undefined> {
    return orNothing(this.git(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]));
  }

  /** Makes sure that a commit is here, fetching it alone if it is not. Returns whether it is. */
  async obtain(commit: string): Promise<boolean> {
    if (await this.commitOf(commit)) return true;
    await this.fetch([commit], (await this.isShallow()) ? '--depth=1' : undefined);
    return (await this.commitOf(commit)) !== undefined;
  }

  /** Where HEAD left `ref`. A shallow clone is deepened until that shows. */
  async mergeBase(ref: string): Promise<string> {
    if (!this.head)
      throw new UsageError('A base needs a git repository with a commit. Commit first, or leave out --base.');
    const tip = (await this.commitOf(ref)) ?? (await this.commitOf(`origin/${ref}`)) ?? (await this.fetchTip(ref));
    if (!tip) throw new UsageError(`There is no commit or branch "${ref}". Check the name, or run "git fetch".`);
    const find = (): Promise<string | undefined> => orNothing(this.git(['merge-base', tip, 'HEAD']));
    let found = await find();
    for (const step of DEEPEN_STEPS) {
      if (found || !(await this.isShallow())) break;
      if (!(await this.fetch([tip, this.head], step))) await this.fetch([tip], step);
      found = await find();
    }
    if (!found)
      throw new UsageError(
        `"${ref}" and HEAD have no commit in common. Fetch the full history, or choose another base.`,
      );
    return found;
  }

  /** Both sides of a rename are listed. */
  async changedBetween(from: string, to = 'HEAD'): Promise<string[]> {
    return records(await this.git(['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to]));
  }

  checkOut(commit: string): Promise<Checkout> {
    return checkOut(this.root, commit, this.name, this.gitEnv);
  }

  /** The tracked files inside the submodules that are checked out. */
  async filesInSubmodules(submodules: string[]): Promise<string[]> {
    const lists = submodules
      .filter((folder) => existsSync(join(this.root, folder, '.git')))
      .map(async (folder) => {
        const listed = await gitIn(join(this.root, folder), this.gitEnv)(['ls-files', '-z', '--recurse-submodules']);
        return records(listed).map((file) => `${folder}/${file}`);
      });
    return (await Promise.all(lists)).flat();
  }

  /** It is synchronous, since masking is. The text goes on stdin, where other users cannot see it. */
  stagedFilesHolding(text: string): string[] {
    const args = ['grep', '--cached', '-I', '-l', '-z', '--word-regexp', '--fixed-strings', '-f', '-'];
    const env = { ...process.env, ...this.gitEnv };
    return records(spawnSync('git', args, { cwd: this.root, env, input: text, encoding: 'utf8' }).stdout ?? '');
  }

  private async isShallow(): Promise<boolean> {
    return (await orNothing(this.git(['rev-parse', '--is-shallow-repository']))) === 'true';
  }

  private async fetchTip(ref: string): Promise<string | undefined> {
    const fetched = (await this.isShallow()) && (await this.fetch([ref.replace(/^origin\//, '')], '--depth=50'));
    return fetched ? this.commitOf('FETCH_HEAD') : undefined;
  }

  private async fetch(refs: string[], depth?: string): Promise<boolean> {
    const options = ['--quiet', '--no-tags', '--no-recurse-submodules', ...(depth ? [depth] : [])];
    return (await orNothing(this.git(['fetch', ...options, '--end-of-options', 'origin', ...refs]))) !== undefined;
  }
}
