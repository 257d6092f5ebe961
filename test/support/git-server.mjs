import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, Repository, scratchFolder, start } from './repository.mjs';
import { SERVER_URL } from './runner.mjs';
import { sendJson, serve } from './server.mjs';

/** A private repository over HTTP, by git's own backend, with Git LFS. `downloads` lists the LFS objects fetched. */
export async function gitServer(origin) {
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const server = { downloads: [] };
  server.url = await serve((request, response, body) => {
    const { pathname, search } = new URL(request.url, server.url);
    const [, oid] = /^\/objects\/(\w+)$/.exec(pathname) ?? [];
    if (oid) {
      const content = readFileSync(join(origin.root, '.git/lfs/objects', oid.slice(0, 2), oid.slice(2, 4), oid));
      server.downloads.push(String(content));
      return response.end(content);
    }
    const credentials = atob(request.headers.authorization?.split(' ')[1] ?? '');
    if (!credentials.startsWith('x-access-token:ghs_')) return response.writeHead(401).end();
    if (pathname.endsWith('/objects/batch')) {
      const download = (one) => ({ ...one, actions: { download: { href: `${server.url}/objects/${one.oid}` } } });
      const objects = JSON.parse(body).objects.map(download);
      return sendJson(response, 200, { objects }, { 'content-type': 'application/vnd.git-lfs+json' });
    }
    const env = {
      ...CLEAN_ENV,
      GIT_PROJECT_ROOT: origin.root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      PATH_INFO: pathname.replace('/repo.git', ''),
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    };
    const { stdout } = spawnSync('git', ['http-backend'], { env, input: body });
    const end = stdout.indexOf('\r\n\r\n');
    const headers = String(stdout.subarray(0, end)).split('\r\n');
    response.writeHead(200, Object.fromEntries(headers.map((line) => line.split(': ')))).end(stdout.subarray(end + 4));
  });
  return server;
}

/** As `actions/checkout` with `persist-credentials: false`. `sparse` lists folders, and `lfs` the files to fill in. */
export async function privateCheckout({ url }, commit, { filter, sparse, lfs } = {}) {
  const checkout = new Repository(scratchFolder());
  const git = async (...args) => {
    const credentials = `http.extraheader=AUTHORIZATION: basic ${btoa('x-access-token:ghs_checkout')}`;
    const options = { cwd: checkout.root, env: { GIT_LFS_SKIP_SMUDGE: '1' } };
    const { code, output } = await start('git', ['-c', credentials, ...args], options).finished;
    if (code !== 0) throw new Error(output);
  };
  await git('init', '--quiet');
  // The job's credentials go only to the server that the runner names, which is reached through this proxy.
  await git('remote', 'add', 'origin', `${SERVER_URL}/repo.git`);
  await git('config', 'http.proxy', url);
  if (lfs) await git('lfs', 'install', '--local');
  await git('fetch', '--depth=1', ...(filter ? ['--filter=blob:none'] : []), 'origin', `${commit}:refs/remotes/it`);
  if (sparse) await git('sparse-checkout', 'set', '--cone', ...sparse);
  await git('checkout', '--detach', commit);
  if (lfs?.length > 0) await git('lfs', 'pull', '--include', lfs.join());
  return checkout;
}

/** Runs the Action in such a checkout. */
export async function runInPrivateCheckout(hub, server, event, options) {
  const checkout = await privateCheckout(server, event.sha, options);
  server.downloads.length = 0;
  return hub.run(event, { checkOut: () => checkout });
}
