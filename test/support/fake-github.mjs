import { artifactService } from './fake-github-artifacts.mjs';
import { REPOSITORY, routes } from './fake-github-routes.mjs';
import { serve } from './server.mjs';

export const BOT = { login: 'github-actions[bot]', type: 'Bot' };
export const REFUSAL = [403, { message: 'Resource not accessible by integration' }];

function patternOf(route) {
  return new RegExp(`^${route.replace(' ', ` /repos/${REPOSITORY.full_name}`).replace(/\{\w+\}/g, '([^/]+)')}$`);
}

function allows(permissions, needed) {
  const [scope, level] = needed?.split(': ') ?? [];
  return !scope || [level, 'write'].includes(permissions[scope]);
}

/**
 * GitHub's API and artifact storage for one repository, whose git side is `origin`. Its state is open to tests.
 * - `intercept(request, handle)` may answer in the route's place: `[status, body, headers]`, or `'drop'` to cut the
 *   connection, or `'cut'` to break off in the body. `handle()` gives the route's own answer, and has its effect.
 * - `onRerun` is what becomes of a run's artifacts when it is run again: `coexist`, `conflict` or `vanish`.
 */
export async function fakeGitHub(origin) {
  let lastId = 100;
  const tokens = new Map();
  const github = {
    origin,
    statuses: [],
    comments: [],
    checkRuns: [],
    artifacts: [],
    runs: [],
    reruns: [],
    pulls: [],
    /** REST requests, each with its `route`. */
    requests: [],
    access: { maintainer: 'write' },
    onRerun: 'coexist',
    storageIsFull: false,
    intercept: undefined,
    nextId: () => ++lastId,
    newToken(permissions, user = BOT) {
      const token = `ghs_test${String(github.nextId()).padStart(32, '0')}`;
      tokens.set(`token ${token}`, { permissions, user });
      return token;
    },
    addComment(pull, user, body) {
      const comment = { id: github.nextId(), pull, user, body };
      github.comments.push(comment);
      return comment;
    },
    restart(run) {
      Object.assign(run, { attempt: run.attempt + 1, status: 'queued', conclusion: null });
      if (github.onRerun === 'vanish') github.artifacts = github.artifacts.filter((one) => one.run !== run);
      return run;
    },
  };
  const storage = artifactService(github);
  const table = routes(github).map(([route, ...rest]) => [route, patternOf(route), ...rest]);

  async function answer(request) {
    const caller = tokens.get(request.headers.authorization);
    if (!caller) return [401, { message: 'Bad credentials' }];
    if (request.path === '/graphql') return [200, { data: { viewer: { login: caller.user.login } } }];
    for (const [route, pattern, permission, handler] of table) {
      const match = pattern.exec(`${request.method} ${request.path}`);
      if (!match) continue;
      Object.assign(request, {
        route,
        user: caller.user,
        body: request.raw.length > 0 ? JSON.parse(request.raw) : undefined,
      });
      github.requests.push(request);
      const handle = () =>
        allows(caller.permissions, permission) ? handler(request, ...match.slice(1).map(decodeURIComponent)) : REFUSAL;
      return (await github.intercept?.(request, handle)) ?? handle();
    }
    return [404, { message: 'Not Found' }];
  }

  github.url = await serve(async ({ method, url: address, headers }, response, raw) => {
    const url = new URL(address, github.url);
    const request = { method, url, path: url.pathname, query: url.searchParams, headers, raw };
    request.reply = storage(request) ?? (await answer(request));
    if (request.reply === 'drop') return response.destroy();
    if (request.reply === 'cut')
      return response.writeHead(200, { 'content-type': 'application/json' }).write('[{"id":', () => response.destroy());
    const [status, body, extra] = request.reply;
    const isJson = !ArrayBuffer.isView(body);
    response.writeHead(status, { ...(isJson && { 'content-type': 'application/json; charset=utf-8' }), ...extra });
    response.end(isJson ? JSON.stringify(body) : body);
  });
  return github;
}
