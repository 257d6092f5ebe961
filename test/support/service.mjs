import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { onCleanup } from './cleanup.mjs';

export const TOKEN = 'token-for-the-tests';

/** Asks again and again, until `probe` gives something. */
export async function until(probe) {
  for (;;) {
    const found = await probe();
    if (found) return found;
    await sleep(30);
  }
}

/** `greenroom serve` on a free port. `call(path, body)` gives a reply's status and body; with a body, it posts. */
export async function serveProject(repo, { env = { GREENROOM_TOKEN: TOKEN }, args = [] } = {}) {
  const process = repo.start(['serve', '--port', '0', ...args], { env });
  onCleanup(() => process.child.kill() && process.finished);
  const [link, origin, printed] = await until(() => {
    if (process.child.exitCode !== null) throw new Error(process.printed());
    return /(http:[^\s]+?)\/(?:#token=(\S+))?(?=\s)/.exec(process.printed());
  });
  const token = printed ?? TOKEN;
  const project = basename(repo.root);

  async function call(path, body, headers) {
    const response = await fetch(`${origin}/api/${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      // On a busy machine, the server closes an idle connection just as it is used again.
      headers: { authorization: `Bearer ${token}`, connection: 'close', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }
  const status = (runId, query) =>
    call(`agent/case/evaluation-status?${new URLSearchParams({ luName: project, agentName: 'bot', runId, ...query })}`);
  return {
    ...process,
    link,
    origin,
    token,
    project,
    call,
    status,
    evaluate: (body = {}) => call(`agent/${project}/bot/evaluate`, body),
    /** The run's rows, once it has ended. */
    async ended(runId) {
      await until(async () => (await call(`runs/${runId}`)).body.process_status !== 'running');
      return (await status(runId)).body;
    },
  };
}
