import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ask, ECHO, moduleAgent } from './support/projects.mjs';
import { repository, scratchFolder } from './support/repository.mjs';

const ok = { assert: [{ contains: 'ok' }] };
const note = (text) => `echo ${text} >> "$LOG"`;
const NOTING = Object.fromEntries(
  ['beforeSuite', 'beforeAttempt', 'afterAttempt', 'afterSuite'].map((name) => [name, note(name)]),
);

function withLog(files) {
  const LOG = join(scratchFolder(), 'log');
  const log = () => (existsSync(LOG) ? readFileSync(LOG, 'utf8').trim().split('\n') : []);
  return { repo: repository(files, { LOG }), log };
}

test("hooks run in order, in the suite's folder, and can seed the attempt's own files", async () => {
  const seed = `import { writeFileSync } from 'node:fs';
    const { env } = process;
    writeFileSync(JSON.parse(env.GREENROOM_FILES).db, [env.GREENROOM_CASE, env.GREENROOM_PARAMS, env.GREENROOM_NOW, env.GREENROOM_SESSION_ID].join(' '));`;
  const agent = `import { readFileSync } from 'node:fs';
    export default ({ files, sessionId }) => readFileSync(files.db, 'utf8').replace(sessionId, 'ok');`;
  const own = { params: { n: 1 }, now: '2026-03-01', hooks: { beforeAttempt: `node seed.mjs && ${note('seeded')}` } };
  const suite = { hooks: NOTING, snapshot: { files: { db: 'db' } }, cases: [ask('a', 'Hi', ok, own)] };
  const { repo, log } = withLog({ ...moduleAgent(agent, suite), 'bot/evals/seed.mjs': seed, 'bot/evals/db': '' });
  const { cases } = await repo.run();
  expect(cases.a.turns[0].answer).toBe('a {"n":1} 2026-03-01T00:00:00.000Z ok');
  expect(log()).toEqual(['beforeSuite', 'seeded', 'afterAttempt', 'afterSuite']);
});

test.each([
  ['beforeSuite', ['afterSuite']],
  ['beforeAttempt', ['beforeSuite', 'afterAttempt', 'afterSuite']],
  ['afterAttempt', ['beforeSuite', 'beforeAttempt', 'afterSuite']],
  ['afterSuite', ['beforeSuite', 'beforeAttempt', 'afterAttempt']],
])('a failed %s is an error that shows its output, and after-hooks still run', async (name, ran) => {
  const hooks = { ...NOTING, [name]: 'echo no room for $MY_TOKEN; exit 4' };
  const { repo, log } = withLog(moduleAgent(ECHO, { hooks, cases: [ask('a', 'ok', ok)] }));
  const { code, file } = await repo.run([], { env: { MY_TOKEN: 'hidden-0123456789' } });
  expect([code, log()]).toEqual([3, ran]);
  expect(file('results.json')).toContain(
    `The ${name} hook of bot/evals/main.yaml exited with code 4:\\nno room for ***`,
  );
});

test('after-hooks run when the agent crashes, and when the run is stopped', async () => {
  const agent = `import { appendFileSync } from 'node:fs';
    export default ({ input }) => input === 'crash' ? process.exit(1) : new Promise(() => appendFileSync(process.env.LOG, 'waiting\\n'));`;
  const cases = [ask('crash', 'crash', ok), ask('wait', 'wait', ok)];
  const { repo, log } = withLog(moduleAgent(agent, { hooks: NOTING, cases }));
  expect((await repo.run(['bot/main/crash'])).code).toBe(3);
  expect(log()).toEqual(Object.keys(NOTING));

  const { child, finished } = repo.start(['run', 'bot/main/wait']);
  while (!log().includes('waiting')) await sleep(50);
  child.kill('SIGINT');
  expect((await finished).code).toBe(3);
  expect(log().slice(-3)).toEqual(['waiting', 'afterAttempt', 'afterSuite']);
});

test('a hook that hangs is ended', async () => {
  const { repo } = withLog(
    moduleAgent(ECHO, { timeout: 0.3, hooks: { beforeSuite: 'sleep 600' }, cases: [ask('a', 'ok', ok)] }),
  );
  expect((await repo.run()).cases.a.error).toContain('beforeSuite hook of bot/evals/main.yaml timed out');
});

test('suites and sides take turns with a service on one port', async () => {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();
  const service = `import { readFileSync, writeFileSync } from 'node:fs';
    import { createServer } from 'node:http';
    createServer((_, response) => response.end(readFileSync('../answer')))
      .listen(${port}, '127.0.0.1', () => writeFileSync(process.env.LOG + '.up', ''));`;
  const hooks = {
    beforeSuite: `node ../agent.mjs & ${note('$!')}; until [ -e "$LOG.up" ]; do sleep 0.05; done`,
    afterSuite: 'rm "$LOG.up"',
  };
  const suite = { hooks, confirm: false, timeout: 30, cases: [ask('a', 'a', ok), ask('b', 'b', ok)] };
  const url = `http://127.0.0.1:${port}`;
  const { repo, log } = withLog({
    ...moduleAgent(service, suite),
    'bot/greenroom.agent.yaml': { http: { url, baseline: url } },
    'bot/evals/other.yaml': suite,
    'bot/answer': 'ok',
  });
  expect((await repo.run()).code).toBe(0);
  expect(log()).toHaveLength(2);

  repo.branch('change', { 'bot/answer': 'wrong' });
  const { code, results } = await repo.run(['--base', 'main']);
  expect([code, results.errors]).toEqual([1, []]);
  expect(results.cases.map(({ change }) => change)).toEqual(Array(4).fill('regressed'));
  expect(existsSync(`${repo.env.LOG}.up`)).toBe(false);
  const isRunning = (pid) =>
    /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim());
  expect(log().filter(isRunning)).toEqual([]);
});

test("a hook that fails on base alone leaves head's verdict standing", async () => {
  const { repo } = withLog(moduleAgent(ECHO, [ask('a', 'ok', ok)]));
  const hooks = { beforeSuite: 'sh new.sh', afterSuite: 'test $GREENROOM_SIDE = head' };
  repo.branch('change', {
    ...moduleAgent(`${ECHO}\n`, { hooks, cases: [ask('a', 'ok', ok)] }),
    'bot/evals/new.sh': '',
  });
  const { code, cases } = await repo.run(['--base', 'main']);
  expect([code, cases.a.change]).toEqual([0, 'unknown']);
});
