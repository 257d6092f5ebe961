import type { ArtifactClient } from '@actions/artifact';
import { messageOf } from '../common/errors.js';
import { runUrl, THIS_RUN } from './runs.js';

/** The artifacts of this run. The runner's own service needs no permission, and costs no REST request. */

async function client(): Promise<ArtifactClient> {
  return (await import('@actions/artifact')).default;
}

/** Returns the artifact's address. */
export async function uploadArtifact(name: string, files: string[], folder: string): Promise<string> {
  const artifacts = await client();
  const { id } = await artifacts.uploadArtifact(name, files, folder).catch(async (error) => {
    if (!messageOf(error).includes('(409)')) throw error;
    if (THIS_RUN.attempt === 1)
      throw new Error(`This run already has an artifact "${name}". Give each use of Greenroom its own "key".`);
    // The existing artifact is from an earlier attempt of this run, and its results have been carried over.
    await artifacts.deleteArtifact(name);
    return artifacts.uploadArtifact(name, files, folder);
  });
  return runUrl(THIS_RUN.id, 'artifacts', String(id));
}

export async function listRunArtifacts(): Promise<{ id: number; name: string }[]> {
  return (await (await client()).listArtifacts()).artifacts;
}

export async function unpackArtifact(id: number, folder: string): Promise<void> {
  await (await client()).downloadArtifact(id, { path: folder });
}
