import { createHash } from 'node:crypto';
import type { RestEndpointMethodTypes } from '@octokit/rest';
import { UsageError } from '../common/errors.js';
import { mebibytes } from '../common/limits.js';
import type { Results } from '../results/conclusions.js';
import { OUTPUT_FILES } from '../results/files.js';
import { readResults } from '../store/read.js';
import type { GitHub } from './client.js';

/** Reads the artifacts of any run, through the REST API. */

const MIB = 1024 * 1024;
const DOWNLOAD_MS = 300_000;
const LIST = { what: 'list earlier results', permission: 'actions: read' };

/** The most bytes of an archive, and of the `results.json` in it. */
export interface SizeLimit {
  archive: number;
  results: number;
}

const OWN_LIMIT: SizeLimit = { archive: 256 * MIB, results: 500 * MIB };
export const FORK_LIMIT: SizeLimit = { archive: 16 * MIB, results: 64 * MIB };

export type Artifact = RestEndpointMethodTypes['actions']['getArtifact']['response']['data'];

/** Sorts unexpired artifacts by creation time. Ids are not always chronological, so they only break ties. */
function newestFirst(artifacts: Artifact[]): Artifact[] {
  const timeOf = ({ created_at: created }: Artifact): number => Date.parse(created ?? '') || 0;
  return artifacts.filter(({ expired }) => !expired).sort((a, b) => timeOf(b) - timeOf(a) || b.id - a.id);
}

export async function artifactsNamed(github: GitHub, name: string): Promise<Artifact[]> {
  const { data } = await github.call(LIST, () =>
    github.api.actions.listArtifactsForRepo({ ...github.repo, name, per_page: 100 }),
  );
  return newestFirst(data.artifacts.filter((artifact) => artifact.name === name));
}

export async function artifactsOfRun(github: GitHub, run: number): Promise<Artifact[]> {
  const { api, repo } = github;
  return newestFirst(
    await github.call(LIST, () =>
      api.paginate(api.actions.listWorkflowRunArtifacts, { ...repo, run_id: run, per_page: 100 }),
    ),
  );
}

/** Whether this repository's own code made the artifact. A fork's run also uploads here, under any name. */
export function isOwn({ workflow_run: run }: Artifact): boolean {
  return run?.repository_id !== undefined && run.head_repository_id === run.repository_id;
}

function download(github: GitHub, { id, digest }: Artifact): Promise<Uint8Array> {
  return github.call({ what: `download artifact ${id}`, permission: 'actions: read' }, async () => {
    const { data } = await github.api.actions.downloadArtifact({
      ...github.repo,
      artifact_id: id,
      archive_format: 'zip',
      request: { signal: AbortSignal.timeout(DOWNLOAD_MS) },
    });
    const archive = new Uint8Array(data as ArrayBuffer);
    if (digest && digest !== `sha256:${createHash('sha256').update(archive).digest('hex')}`)
      throw Object.assign(new Error('it does not match its digest'), { status: 502 });
    return archive;
  });
}

/** Nothing is written to disk, and no more is unpacked than the archive declares. */
export async function readArtifact(github: GitHub, artifact: Artifact, limit = OWN_LIMIT): Promise<Results> {
  const source = `Artifact ${artifact.id}`;
  const tooLarge = (bytes: number): Error =>
    new UsageError(`${source} is over the limit of ${mebibytes(bytes)}. Evaluate fewer cases at a time.`);
  if (artifact.size_in_bytes > limit.archive) throw tooLarge(limit.archive);
  const [archive, { unzipSync }] = await Promise.all([download(github, artifact), import('fflate')]);
  let found = 0;
  const files = unzipSync(archive, {
    filter({ name, originalSize }) {
      if (name !== OUTPUT_FILES.results) return false;
      if (originalSize > limit.results) throw tooLarge(limit.results);
      return found++ === 0;
    },
  });
  return readResults(files[OUTPUT_FILES.results] ?? new Uint8Array(), source);
}
