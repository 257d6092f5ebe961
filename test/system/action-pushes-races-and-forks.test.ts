import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { REFUSAL } from '../support/fake-github.mjs';
import { storeArtifact } from '../support/fake-github-artifacts.mjs';
import { asked, BAD, bot, DOCS, GOOD, holdModel, hosted, MANY_JOBS_MS, NO_COMMIT } from '../support/hosted.mjs';
import { CLEAN_ENV, PROJECT_ROOT } from '../support/repository.mjs';
import { readYaml } from '../support/runner.mjs';
import { serve } from '../support/server.mjs';

jest.setTimeout(MANY_JOBS_MS);

describe('pushes', () => {
  test.each([
    ['a first push', NO_COMMIT],
    ['a force-push', 'f'.repeat(40)],
  ])('%s evaluates everything, and stores a baseline', async (_, before) => {
    const hub = await hosted();
    const pushed = hub.event('push', hub.tip(), 'main', { before });
    const job = await hub.run(pushed);
    expect([job.code, hub.state(pushed), asked(job)]).toEqual([0, 'success', ['order', 'refund']]);
    expect(hub.github.artifacts.map(({ name }) => name)).toEqual(['greenroom-branch-main']);
  });

  test('a branch is compared with main, not with its own last push, and its failure carries into a pull request', async () => {
    const hub = await hosted(bot({ failOn: 'regression' }));
    hub.push(BAD, 'topic/ü');
    const pushed = hub.push(DOCS, 'topic/ü');
    expect((await hub.run(pushed)).cases.refund.change).toBe('regressed');

    hub.model.agent = () => 'ok';
    const opened = hub.open({}, { head: pushed.sha, branch: 'topic/ü' });
    await hub.run(opened);
    expect([hub.state(opened), ...hub.comments(opened)]).toEqual(['failure', expect.stringContaining('1 regression')]);
  });

  test('a deleted branch, a closed pull request and pull_request_target set nothing', async () => {
    const hub = await hosted();
    const { pull } = hub.open(BAD);
    const privileged = await hub.run({ ...hub.pullEvent(pull, 'opened'), name: 'pull_request_target' });
    expect([privileged.code, privileged.output]).toEqual([1, expect.stringContaining('Use "pull_request"')]);
    const deleted = await hub.run(hub.event('push', hub.tip(), 'old', { deleted: true }));
    const closed = await hub.run(hub.retitle({ pull: Object.assign(pull, { state: 'closed' }) }));
    expect([deleted.code, closed.code, hub.github.requests, hub.model.calls]).toEqual([0, 0, [], []]);
  });
});

describe('a failure cannot be washed away', () => {
  test('by a manual run, or by another pull request with nothing to run', async () => {
    const hub = await hosted();
    const opened = hub.open(BAD);
    await hub.run(opened);
    hub.model.agent = () => 'ok';
    await hub.run(hub.event('workflow_dispatch', opened.headSha, 'change-1'));
    expect(hub.state(opened)).toBe('failure');

    hub.origin.git('update-ref', 'refs/heads/twin', hub.commitOn(hub.tip(), BAD));
    await hub.run(hub.open({}, { head: opened.headSha, base: 'twin' }));
    expect(hub.state(opened)).toBe('failure');
  });

  test('by a re-run that can read neither the status nor the artifact', async () => {
    const hub = await hosted();
    hub.github.onRerun = 'vanish';
    const opened = hub.open(BAD);
    const red = await hub.run(opened);
    hub.model.agent = () => 'ok';
    hub.github.intercept = ({ route }) => (route === 'GET /commits/{ref}/statuses' ? REFUSAL : undefined);
    expect([(await hub.rerun(red)).code, hub.state(opened)]).toEqual([1, 'error']);
    hub.github.intercept = undefined;
    expect([(await hub.rerun(red)).code, hub.state(opened)]).toEqual([1, 'failure']);
  });

  test('but an error is tried afresh', async () => {
    const hub = await hosted();
    const { agent } = hub.model;
    hub.model.agent = (call) => (call.input === 'refund' ? { status: 400, body: { error: { message: 'No.' } } } : 'ok');
    const broken = await hub.run(hub.open(GOOD));
    hub.model.agent = agent;
    const again = await hub.rerun(broken);
    expect([broken.outputs.verdict, again.outputs.verdict]).toEqual(['error', 'passed']);
    expect(asked(again)).toEqual(['refund', 'refund']);
  });
});

describe('races', () => {
  test('an edited title waits for the run in progress', async () => {
    const hub = await hosted();
    const opened = hub.open(BAD);
    const held = holdModel(hub.model);
    const first = hub.start(opened);
    await held.reached;
    hub.github.intercept = ({ route }) => void (route === 'GET /actions/runs/{run_id}' && held.release());
    const edit = await hub.run(hub.retitle(opened));
    await first.finished;
    expect([edit.outputs.verdict, edit.results]).toEqual(['failed', undefined]);
    expect(hub.statuses(opened).map(({ state }) => state)).toEqual(['pending', 'failure']);
  });

  test('a run against the old base neither overwrites the new verdict nor gives its own', async () => {
    const hub = await hosted(bot({ failOn: 'regression' }));
    hub.push(BAD, 'stacked');
    const opened = hub.open({ 'bot/prompt.md': 'Fail at: refund, politely' }, { base: 'stacked' });
    const held = holdModel(hub.model);
    const old = hub.start(opened);
    await held.reached;
    await hub.run(hub.retarget(opened, 'main'));
    held.release();
    const ended = await old.finished;
    expect([ended.results.verdict, ended.code, hub.state(opened)]).toEqual(['passed', 1, 'failure']);
    expect(hub.comments(opened)).toEqual([expect.stringContaining('1 regression')]);
  });

  test("a re-run of an old commit leaves the newer commit's comment", async () => {
    const hub = await hosted();
    const opened = hub.open(BAD);
    const red = await hub.run(opened);
    await hub.run(hub.update(opened, GOOD));
    await hub.rerun(red);
    expect(hub.comments(opened)).toEqual([expect.stringContaining('all 2 cases passed')]);
  });
});

test.each([
  ['a list that breaks off', () => 'cut'],
  [
    'a spent hourly limit',
    () => {
      const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000)) };
      return [403, { message: 'API rate limit exceeded' }, headers];
    },
  ],
])('%s is asked for again, and the comment is found', async (_, reply) => {
  const hub = await hosted();
  const opened = hub.open(BAD);
  await hub.run(opened);
  const faults = [reply];
  hub.github.intercept = ({ route }) => (/^GET .*comments/.test(route) ? faults.pop()?.() : undefined);
  await hub.run(hub.update(opened, GOOD));
  expect([faults, hub.comments(opened)]).toEqual([[], [expect.stringContaining('all 2 cases passed')]]);
});

test("the merge queue reuses its pull request's results, and main does not", async () => {
  const hub = await hosted();
  const opened = hub.open(GOOD);
  await hub.run(opened);
  const queued = hub.enqueue(opened);
  const queue = await hub.run(queued);
  expect([queue.code, queue.calls]).toEqual([0, []]);
  const merged = await hub.run(hub.event('push', queued.sha, 'main', { before: hub.tip() }));
  expect([merged.code, merged.results.reusedRuns]).toEqual([0, []]);
});

test("a fork's decoy into a branch that watches less earns its commit no green", async () => {
  const hub = await hosted(bot({ watch: ['/README.md'] }));
  const { head } = hub.open(DOCS, { fork: true }).pull;
  hub.push(bot(), 'release');
  const decoy = hub.open({}, { fork: true, base: 'release', head: head.sha });
  await hub.relay({ run: hub.newRun(decoy) });
  expect(hub.state(decoy)).toBe('error');
});

test("the relay leaves alone a fork's old commit, and keeps the evidence after an edited title", async () => {
  const hub = await hosted();
  const opened = hub.open(BAD, { fork: true });
  const old = await hub.run(opened);
  const newer = hub.update(opened, GOOD);
  await hub.relay(old);
  expect([hub.github.statuses, hub.github.comments]).toEqual([[], []]);

  await hub.relay(await hub.run(newer));
  const shown = hub.comments(opened);
  await hub.relay(await hub.run(hub.retitle(opened)));
  expect(hub.comments(opened)).toEqual(shown);

  await hub.say(opened, '/greenroom explain `main / order`');
  expect(hub.comments(opened)[1]).toMatch(/own code[\s\S]*OPENAI_API_KEY is not set/);
  await hub.say(opened, '/greenroom');
  expect(hub.comments(opened)[2]).toContain('/greenroom explain CASE');
});

test("the example passes as the repository's own workflow runs it", async () => {
  const hub = await hosted(DOCS);
  cpSync(join(PROJECT_ROOT, 'examples/support'), hub.origin.path('examples/support'), { recursive: true });
  const pushed = hub.push();
  const inputs = readYaml('.github/workflows/examples.yml').jobs.evaluate.steps.at(-1).with;
  const { code, results } = await hub.run(pushed, { inputs, env: { OPENAI_API_KEY: '' } });
  expect([code, hub.state(pushed, 'greenroom/examples'), results.cases.length > 0]).toEqual([0, 'success', true]);
});

describe('the matrix', () => {
  test('is not used on Enterprise Server, where the planning job evaluates and says why', async () => {
    const hub = await hosted();
    const opened = hub.open(BAD);
    const { outputs } = await hub.run(opened, { inputs: { mode: 'plan' }, env: { GITHUB_SERVER_URL: hub.github.url } });
    expect([outputs.shards, hub.state(opened)]).toEqual(['0', 'failure']);
    expect(hub.comments(opened)[0]).toMatch(/could not be stored as an artifact.*GHES/);
  });

  test('refuses no shards, a repeated shard and a shard of another commit', async () => {
    const hub = await hosted();
    const other = await hub.run(hub.open(GOOD), { inputs: { mode: 'evaluate', shard: '1/1' } });
    const [foreign] = hub.github.artifacts;
    const opened = hub.open(GOOD);
    const run = hub.newRun(opened);
    const report = async () => {
      await hub.run(opened, { run, inputs: { mode: 'report' } });
      return `${hub.state(opened)} ${hub.comments(opened)}`;
    };
    expect(other.code).toBe(0);
    expect(await report()).toMatch(/^error [\s\S]*No shard stored/);

    storeArtifact(hub.github, run, foreign.name, foreign.zip);
    expect(await report()).toMatch(/^error [\s\S]*from another commit/);

    hub.github.artifacts = [];
    await hub.run(opened, { run, inputs: { mode: 'evaluate', shard: '1/1' } });
    storeArtifact(hub.github, run, foreign.name, hub.github.artifacts[0].zip);
    expect(await report()).toMatch(/^error [\s\S]*more than once/);
  });
});

test.each([false, true])('base is fetched from a private repository (credentials kept: %s)', async (kept) => {
  const hub = await hosted();
  const sent = [];
  const server = await serve((request, response, input) => {
    sent.push(request.headersDistinct.authorization);
    const url = new URL(request.url, server);
    const env = {
      ...CLEAN_ENV,
      GIT_PROJECT_ROOT: hub.origin.root,
      GIT_HTTP_EXPORT_ALL: '1',
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
    };
    const { stdout } = spawnSync('git', ['http-backend'], { env, input });
    const type = /^Content-Type: (.*)\r$/m.exec(stdout)[1];
    response.writeHead(200, { 'content-type': type }).end(stdout.subarray(stdout.indexOf('\r\n\r\n') + 4));
  });
  const prepare = (checkout) => {
    checkout.git('remote', 'set-url', 'origin', `${server}/.git`);
    if (kept) checkout.git('config', `http.${server}/.extraheader`, 'AUTHORIZATION: basic a2VwdA==');
  };
  const { cases, token } = await hub.run(hub.open(BAD), { prepare, env: { GITHUB_SERVER_URL: server } });
  expect(cases.refund.change).toBe('regressed');
  expect([...new Set(sent.map(String))]).toEqual([`basic ${btoa(`x-access-token:${token}`)}`]);
});
