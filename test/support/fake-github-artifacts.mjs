import { createHash } from 'node:crypto';

/** The runner's artifact service and its blob storage, as `@actions/artifact` speaks to them. */

const TWIRP = '/twirp/github.actions.results.api.v1.ArtifactService/';

export function runtimeToken(run) {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  return `${part({ alg: 'none' })}.${part({ scp: `Actions.Results:${run.id}:job` })}.`;
}

/** Also plants an artifact that no run of the Action made. */
export function storeArtifact(github, run, name, zip) {
  const digest = `sha256:${createHash('sha256').update(zip).digest('hex')}`;
  // GitHub's ids need not follow time. Here they run against it, and each artifact is a second later than the last.
  const count = github.nextId();
  const createdAt = new Date(Date.UTC(2027, 0, 1) + count * 1000).toISOString();
  const artifact = { id: 1_000_000 - count, createdAt, name, zip, digest, run, attempt: run.attempt, expired: false };
  github.artifacts.push(artifact);
  return artifact;
}

export function artifactService(github) {
  const blocks = new Map();
  const uploads = new Map();
  const ofRun = (run, name) => github.artifacts.filter((one) => one.run === run && (!name || one.name === name));

  const methods = {
    CreateArtifact(run, { name }) {
      if (github.storageIsFull)
        return [403, { code: 'resource_exhausted', msg: 'insufficient usage to create artifact' }];
      const taken = ofRun(run, name).some(({ attempt }) => attempt === run.attempt || github.onRerun === 'conflict');
      if (taken)
        return [409, { code: 'already_exists', msg: 'an artifact with this name already exists on the workflow run' }];
      return [
        200,
        { ok: true, signed_upload_url: `${github.url}/account/uploads/${run.id}-${name}.zip?sig=signature` },
      ];
    },
    FinalizeArtifact(run, { name }) {
      const { id } = storeArtifact(github, run, name, uploads.get(`/account/uploads/${run.id}-${name}.zip`));
      return [200, { ok: true, artifact_id: String(id) }];
    },
    ListArtifacts(run, { name_filter, id_filter }) {
      const artifacts = ofRun(run, name_filter)
        .filter(({ id }) => !id_filter || id === Number(id_filter))
        .map(({ id, name, zip, createdAt }) => ({
          workflow_run_backend_id: String(run.id),
          workflow_job_run_backend_id: `job-${id}`,
          database_id: String(id),
          name,
          created_at: createdAt,
          size: String(zip.length),
        }));
      return [200, { artifacts }];
    },
    GetSignedArtifactURL(run, { name }) {
      return [200, { signed_url: `${github.url}/account/downloads/${ofRun(run, name).at(-1).id}.zip` }];
    },
    DeleteArtifact(run, { name }) {
      const artifact = ofRun(run, name).at(-1);
      github.artifacts.splice(github.artifacts.indexOf(artifact), 1);
      return [200, { ok: true, artifact_id: String(artifact.id) }];
    },
  };

  /** Returns `[status, body, headers]`, or nothing for a request that is not this service's. */
  return ({ method, path, query, headers, raw }) => {
    if (path.startsWith(TWIRP)) {
      const run = github.runs.find((one) => headers.authorization === `Bearer ${runtimeToken(one)}`);
      if (!run) return [401, { code: 'unauthenticated', msg: 'invalid token' }];
      return methods[path.slice(TWIRP.length)](run, JSON.parse(raw));
    }
    if (!path.startsWith('/account/')) return undefined;
    if (method === 'GET') {
      const { zip } = github.artifacts.find(({ id }) => path === `/account/downloads/${id}.zip`);
      return [200, zip, { 'content-type': 'application/zip' }];
    }
    if (query.get('comp') === 'block') blocks.set(query.get('blockid'), raw);
    else {
      const ids = Array.from(String(raw).matchAll(/<Latest>(.*?)</g), ([, id]) => id);
      uploads.set(path, Buffer.concat(ids.map((id) => blocks.get(id))));
    }
    return [201, Buffer.alloc(0)];
  };
}
