/** The REST routes that the Action uses. Replies hold a subset of GitHub's fields, and GitHub's limits are enforced. */

export const REPOSITORY = { id: 1, name: 'agents', full_name: 'acme/agents', owner: { login: 'acme' } };
export const FORK = { id: 2, name: 'agents', full_name: 'outsider/agents', owner: { login: 'outsider' } };

const NOT_FOUND = [404, { message: 'Not Found' }];
const invalid = (message) => [422, { message: 'Validation Failed', errors: [{ code: 'custom', message }] }];

function page({ query, url }, items, key) {
  const size = Math.min(100, Number(query.get('per_page') ?? 30));
  const number = Number(query.get('page') ?? 1);
  const shown = items.slice((number - 1) * size, number * size);
  const next = new URL(url);
  next.searchParams.set('page', number + 1);
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return [200, key ? { total_count: items.length, [key]: shown } : shown, headers];
}

export function pullBody(github, { number, state, head, base }) {
  const comments = github.comments.filter(({ pull }) => pull === number).length;
  return structuredClone({ number, state, head, base, comments });
}

export function runBody({ id, attempt, status, conclusion, event }) {
  return {
    id,
    run_attempt: attempt,
    status,
    conclusion,
    event: event.name,
    head_sha: event.headSha,
    head_branch: event.branch,
    head_repository: event.repository,
    actor: { login: event.actor },
  };
}

function artifactBody({ id, name, zip, size = zip.length, digest, expired, createdAt, run }) {
  const { repository, branch, headSha } = run.event;
  const ids = { id: run.id, repository_id: REPOSITORY.id, head_repository_id: repository.id };
  const workflow_run = { ...ids, head_branch: branch, head_sha: headSha };
  return { id, name, size_in_bytes: size, digest, expired, created_at: createdAt, workflow_run };
}

function checkRunFault({ output: { title, summary, annotations = [] } }) {
  if (!title || !summary) return 'title and summary are required';
  if (Buffer.byteLength(summary) > 65_535) return 'summary exceeds a maximum bytesize of 65535';
  if (annotations.length > 50) return 'no more than 50 annotations';
  const isFaulty = (one) => one.title.length > 255 || !one.message || Buffer.byteLength(one.message) > 65_536;
  return annotations.some((one) => isFaulty(one) || one.start_line < 1) && 'an annotation is invalid';
}

/** Each is `[route, permission, handle(request, ...parameters)]`, and answers `[status, body, headers]`. */
export function routes(github) {
  const find = (items, id, key = 'id') => items.find((one) => one[key] === Number(id));
  const commentBody = ({ id, body, user }) => ({ id, body, user });
  const tooLong = ({ body }) => body.length > 65_536 && invalid('Body is too long (maximum is 65536 characters)');
  const listArtifacts = (request, matches) =>
    page(request, github.artifacts.filter(matches).toReversed().map(artifactBody), 'artifacts');

  const rerun = (jobs) => (_, id) => {
    const run = find(github.runs, id);
    if (run.status !== 'completed') return [403, { message: 'This workflow is already running' }];
    github.reruns.push({ id: run.id, jobs });
    github.restart(run);
    return [201, {}];
  };

  return [
    [
      'POST /statuses/{sha}',
      'statuses: write',
      ({ body }, sha) => {
        if (body.description.length > 140) return invalid('description is too long (maximum is 140 characters)');
        if (/[\u{10000}-\u{10FFFF}]/u.test(body.description))
          return invalid("description doesn't accept 4-byte Unicode");
        github.statuses.push({ sha, ...body });
        return [201, body];
      },
    ],
    [
      'GET /commits/{ref}/statuses',
      'statuses: read',
      (request, ref) =>
        page(request, github.statuses.flatMap(({ sha, ...status }) => (sha === ref ? [status] : [])).toReversed()),
    ],
    [
      'GET /issues/{issue_number}/comments',
      'pull-requests: read',
      (request, number) =>
        page(request, github.comments.filter(({ pull }) => pull === Number(number)).map(commentBody)),
    ],
    [
      'POST /issues/{issue_number}/comments',
      'pull-requests: write',
      ({ body, user }, number) =>
        tooLong(body) || [201, commentBody(github.addComment(Number(number), user, body.body))],
    ],
    [
      'PATCH /issues/comments/{comment_id}',
      'pull-requests: write',
      ({ body }, id) => tooLong(body) || [200, commentBody(Object.assign(find(github.comments, id), body))],
    ],
    [
      'DELETE /issues/comments/{comment_id}',
      'pull-requests: write',
      (_, id) => {
        github.comments.splice(github.comments.indexOf(find(github.comments, id)), 1);
        return [204, Buffer.alloc(0)];
      },
    ],
    [
      'POST /check-runs',
      'checks: write',
      ({ body }) => {
        if (checkRunFault(body)) return invalid(checkRunFault(body));
        return [201, { id: github.checkRuns.push(body), name: body.name }];
      },
    ],
    [
      'GET /commits/{ref}/check-runs',
      'checks: read',
      (request, ref) => {
        const found = github.checkRuns.filter(
          (one) => one.head_sha === ref && one.name === request.query.get('check_name'),
        );
        return page(
          request,
          found.slice(-1).map(({ name, external_id }) => ({ name, external_id })),
          'check_runs',
        );
      },
    ],
    [
      'GET /pulls',
      'pull-requests: read',
      (request) => {
        const isAsked = ({ state, head }) =>
          state === request.query.get('state') && `${head.repo.owner.login}:${head.ref}` === request.query.get('head');
        return page(
          request,
          github.pulls.filter(isAsked).map(({ number, state, head, base }) => ({ number, state, head, base })),
        );
      },
    ],
    [
      'GET /pulls/{pull_number}',
      'pull-requests: read',
      (_, number) => [200, pullBody(github, find(github.pulls, number, 'number'))],
    ],
    [
      'GET /compare/{basehead}',
      'contents: read',
      (_, range) => {
        const [base, head] = range.split('...');
        const commit = (...args) => ({ sha: github.origin.git(...args) });
        return [200, { base_commit: commit('rev-parse', base), merge_base_commit: commit('merge-base', base, head) }];
      },
    ],
    [
      'GET /collaborators/{username}/permission',
      undefined,
      (_, login) => [200, { permission: github.access[login] ?? 'read' }],
    ],
    [
      'GET /actions/artifacts',
      'actions: read',
      (request) => listArtifacts(request, ({ name }) => name === (request.query.get('name') ?? name)),
    ],
    [
      'GET /actions/runs/{run_id}/artifacts',
      'actions: read',
      (request, id) => listArtifacts(request, ({ run }) => run.id === Number(id)),
    ],
    [
      'GET /actions/artifacts/{artifact_id}/{archive_format}',
      'actions: read',
      (_, id) => {
        const artifact = find(github.artifacts, id);
        if (!artifact) return NOT_FOUND;
        if (artifact.expired) return [410, { message: 'Artifact has expired' }];
        return [302, Buffer.alloc(0), { location: `${github.url}/account/downloads/${id}.zip` }];
      },
    ],
    [
      'GET /actions/runs/{run_id}',
      'actions: read',
      (_, id) => (find(github.runs, id) ? [200, runBody(find(github.runs, id))] : NOT_FOUND),
    ],
    ['POST /actions/runs/{run_id}/rerun', 'actions: write', rerun('all')],
    ['POST /actions/runs/{run_id}/rerun-failed-jobs', 'actions: write', rerun('failed')],
  ];
}
