import type { Results } from '../results/conclusions.js';
import { type Artifact, artifactsNamed, artifactsOfRun, isOwn, readArtifact } from './artifacts.js';
import type { GitHub } from './client.js';
import type { Target } from './event.js';
import type { Names } from './names.js';
import { isFromFork, type PullSides, readPull } from './pulls.js';
import { readRun } from './runs.js';

/** Which earlier results are trusted, and how they are found in few requests. */

// These events run a branch's own code. Other events on a branch can run a pull request's or a fork's code.
const BRANCH_EVENTS = ['push', 'schedule', 'workflow_dispatch'];
// Older artifacts mostly just add history, so large ones are not worth downloading.
const LARGEST_OLDER_BYTES = 8 * 1024 * 1024;

/** Artifacts of this name, from this repository's runs on this branch. */
export interface Source {
  name: string;
  branch: string;
  /** The events that the run must be from. Checking that takes a request. */
  events?: string[];
  /** The commit whose artifact is the most useful. */
  commit?: string;
}

interface Candidate {
  artifact: Artifact;
  events?: string[];
}

function costOf({ events }: Candidate): number {
  return events ? 2 : 1;
}

/** Finds earlier runs in artifacts. One that cannot be read is skipped, and the error is passed to `missed`. */
export class StoredRuns {
  constructor(
    private readonly github: GitHub,
    private readonly names: Names,
    private readonly missed: (error: unknown) => undefined,
  ) {}

  /** The runs that a target may reuse, in about `requests` requests. */
  async forTarget(target: Target, baseCommit: string | undefined, requests: number): Promise<Results[]> {
    const ownBranch = target.kind === 'push' || target.kind === 'commit' ? target.branch : undefined;
    const branches = new Set([ownBranch ?? target.baseBranch, target.defaultBranch]);
    const sources: Source[] = Array.from(branches, (branch) => ({
      name: this.names.branchArtifact(branch),
      branch,
      events: BRANCH_EVENTS,
      commit: branch === ownBranch ? undefined : baseCommit,
    }));
    if (target.kind === 'pull')
      return this.read([...this.ofPull(target.pull, target.defaultBranch), ...sources], requests);
    if (target.kind !== 'queue' || !target.pullNumber) return this.read(sources, requests);
    const pull = await readPull(this.github, target.pullNumber).catch(this.missed);
    return this.read([...(pull ? this.ofPull(pull, target.defaultBranch) : []), ...sources], requests - 1);
  }

  /** A pull request's results are reused only for that pull request, and a fork's results are never reused. */
  ofPull(pull: PullSides, defaultBranch: string): Source[] {
    const branch = pull.head.ref;
    const events = branch === defaultBranch ? ['pull_request'] : undefined;
    return isFromFork(pull) ? [] : [{ name: this.names.pullArtifact(pull.number), branch, events }];
  }

  /** What one of this repository's runs stored for a commit. */
  async ofRun(run: number, commit: string): Promise<Results[]> {
    const artifact = (await artifactsOfRun(this.github, run).catch(this.missed))?.find(
      (one) => isOwn(one) && one.workflow_run?.head_sha === commit && this.names.isResults(one.name),
    );
    return artifact ? this.load({ artifact }) : [];
  }

  /** Reads the best artifact of every source, then older ones while the request budget lasts. */
  async read(sources: Source[], requests: number): Promise<Results[]> {
    const lists = await Promise.all(sources.map((source) => this.candidates(source)));
    const ranked = lists
      .flatMap((list) => list.map((candidate, rank) => ({ candidate, rank })))
      .filter(({ candidate, rank }) => rank === 0 || candidate.artifact.size_in_bytes <= LARGEST_OLDER_BYTES)
      .sort((a, b) => a.rank - b.rank);
    let left = requests - sources.length;
    const chosen: Candidate[] = [];
    for (const { candidate, rank } of ranked) {
      if (rank > 0 && costOf(candidate) > left) continue;
      left -= costOf(candidate);
      chosen.push(candidate);
    }
    return (await Promise.all(chosen.map((candidate) => this.load(candidate)))).flat();
  }

  private async candidates({ name, branch, events, commit }: Source): Promise<Candidate[]> {
    const isBest = ({ workflow_run: run }: Artifact): number => Number(run?.head_sha === commit);
    return ((await artifactsNamed(this.github, name).catch(this.missed)) ?? [])
      .filter((artifact) => isOwn(artifact) && artifact.workflow_run?.head_branch === branch)
      .sort((a, b) => isBest(b) - isBest(a))
      .map((artifact) => ({ artifact, events }));
  }

  private async load({ artifact, events }: Candidate): Promise<Results[]> {
    const { id = 0, head_sha: commit } = artifact.workflow_run ?? {};
    try {
      if (events && !events.includes((await readRun(this.github, id)).event)) return [];
      const results = await readArtifact(this.github, artifact);
      return results.run.commit === commit ? [results] : [];
    } catch (error) {
      return this.missed(error) ?? [];
    }
  }
}
