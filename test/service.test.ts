import { once } from 'node:events';
import { get, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fakeModel } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';
import { serveProject, TOKEN, until } from './support/service.mjs';

const ok = { assert: [{ contains: 'ok' }] };
const NEVER = new Promise(() => {});
const statusesOf = (rows) =>
  Object.fromEntries(rows.map((row) => [row.id, [row.process_status, row.evaluation_result]]));

const model = await fakeModel({
  agent: ({ input }) =>
    input === 'hang' ? NEVER : input === 'crash' ? { status: 400, body: { error: { message: 'No.' } } } : input,
  score: ({ answer, dimension }) => (answer === 'poor' && dimension === 'accuracy' ? 2 : 5),
});
const numbered = Array.from({ length: 20 }, (_, n) => ask(`case-${n}`, n % 2 ? `ok ${n}` : `no ${n}`, ok));
const files = {
  ...promptAgent('Help.', [
    ask('good', 'ok', ok),
    ask('bad', 'poor', { expected: 'rich', baseline: { tokens: 100 } }),
    ask('broken', 'crash', ok),
    ask('off', 'ok', ok, { enabled: false }),
  ]),
  'bot/evals/many.yaml': { cases: numbered },
  'bot/evals/slow.yaml': { cases: [ask('quick', 'ok', ok), ask('stuck', 'hang', ok)] },
};
const repo = repository(files, model.env);
const service = await serveProject(repo);
const description = await (await fetch(`${service.origin}/openapi.json`)).json();

function expectToFit(name, value) {
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(description, 'api');
  ajv.validate(`api#/components/schemas/${name}`, value);
  expect(ajv.errors).toBeNull();
}

async function startSlowRun(running) {
  const { runId } = (await running.evaluate({ suiteName: 'slow' })).body;
  await until(async () => (await running.status(runId, { id: 'quick' })).body[0].process_status === 'completed');
  return runId;
}

test('a run is started, polled and read, as the OpenAPI file describes', async () => {
  const started = await service.evaluate({ suiteName: 'main' });
  const rows = await service.ended(started.body.runId);
  const { sessionid } = rows.find(({ id }) => id === 'bad');
  const { body } = await service.call(`case/conversation?sessionid=${sessionid}`);
  const run = (await service.call(`runs/${started.body.runId}`)).body;

  expect(statusesOf(rows)).toEqual({
    good: ['completed', 'passed'],
    bad: ['completed', 'failed'],
    broken: ['fail', null],
  });
  expect(body).toMatchObject({
    overall: 4.25,
    aggregates: { accuracy: { min: 2, thresholds: { min: 4 }, level: 'red' } },
    conversation: [
      {
        answer: 'poor',
        expected: 'rich',
        ratings: { accuracy: { score: 2, reason: expect.stringContaining('Scored 2') } },
        performance: { tokens: { actual: expect.any(Number), baseline: 100, limit: 20 } },
      },
    ],
  });
  expect(run).toMatchObject({ process_status: 'completed', verdict: 'failed' });
  expectToFit('Started', started.body);
  for (const row of rows) expectToFit('CaseStatus', row);
  expectToFit('Conversation', body);
  expectToFit('Run', run);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('twenty runs at once do not mix', async () => {
  const started = await Promise.all(numbered.map(({ id }) => service.evaluate({ suiteName: 'many', id })));

  expect(new Set(started.map(({ body }) => body.runId)).size).toBe(20);
  for (const [n, { body }] of started.entries()) {
    const rows = await service.ended(body.runId);
    expect(statusesOf(rows)).toEqual({ [`case-${n}`]: ['completed', n % 2 ? 'passed' : 'failed'] });
    expect((await service.call(`case/conversation?sessionid=${rows[0].sessionid}`)).body).toMatchObject({
      runId: body.runId,
      conversation: [{ answer: numbered[n].turns[0].user }],
    });
  }
});

test('a request to evaluate needs no body, and no length', async () => {
  const headers = { authorization: `Bearer ${TOKEN}`, 'transfer-encoding': 'chunked' };
  const sent = request(`${service.origin}/api/agent/${service.project}/bot/evaluate`, {
    method: 'POST',
    headers,
    agent: false,
  });
  const { runId } = await json((await once(sent.end(), 'response'))[0]);

  expect((await service.status(runId, { id: '' })).body).toHaveLength(25);
});

test('stopping one run keeps what it finished, and leaves another running', async () => {
  const [first, second] = [await startSlowRun(service), await startSlowRun(service)];

  expect((await service.call(`runs/${first}/stop`, {})).body).toMatchObject({
    process_status: 'stopped',
    verdict: 'error',
  });
  expect(statusesOf(await service.ended(first))).toEqual({ quick: ['completed', 'passed'], stuck: ['stopped', null] });
  expect(statusesOf((await service.status(second)).body).stuck).toEqual(['running', null]);
});

test.each(['SIGKILL', 'SIGTERM'])(
  'after %s, finished work is still there and the rest reads stopped',
  async (signal) => {
    const own = repository(files, model.env);
    const before = await serveProject(own);
    const finished = (await before.evaluate({ suiteName: 'main' })).body.runId;
    const rows = await before.ended(finished);
    const interrupted = await startSlowRun(before);
    before.child.kill(signal);
    await before.finished;

    const after = await serveProject(own);
    const cut = await after.ended(interrupted);
    expect(await after.ended(finished)).toEqual(rows);
    expect(statusesOf(cut)).toEqual({ quick: ['completed', 'passed'], stuck: ['stopped', null] });
    expect((await after.call(`runs/${interrupted}`)).body.verdict).toBe('error');
    for (const { sessionid } of [rows[0], cut[0]])
      expect((await after.call(`case/conversation?sessionid=${sessionid}`)).body.conversation[0].answer).toBe('ok');
  },
);

describe('bad requests', () => {
  const evaluate = `agent/${service.project}/bot/evaluate`;
  const status = `agent/case/evaluation-status?luName=${service.project}&agentName=bot`;

  test.each([
    ['another project', 'agent/other/bot/evaluate', {}, 404, 'no project "other"'],
    ['a misspelt agent', `agent/${service.project}/bott/evaluate`, {}, 404, 'Did you mean "bot"?'],
    ['a misspelt suite', evaluate, { suiteName: 'mian' }, 404, 'Did you mean "main"?'],
    ['a misspelt key', evaluate, { suit: 'main' }, 400, 'may have "suiteName" and "id"'],
    ['a case without its suite', evaluate, { id: 'good' }, 400, '"id" needs "suiteName"'],
    ['a disabled case', evaluate, { suiteName: 'main', id: 'off' }, 422, 'is disabled'],
    ['a body that is not JSON', evaluate, 'suite=main', 400, 'not JSON'],
    ['a body over the limit', evaluate, ' '.repeat(33 * 2 ** 20), 413, '32 MiB'],
    ['no runId', status, undefined, 400, 'runId'],
    ['a path for a runId', `${status}&runId=../latest`, undefined, 404, 'no run'],
    ['a path for a batch', 'studio/batches/..%2Flatest', undefined, 404, 'no batch'],
    ['an unknown session', 'case/conversation?sessionid=none', undefined, 404, 'no conversation'],
    ['an unknown request', 'nothing', undefined, 404, '/openapi.json'],
  ])('%s', async (_, path, body, code, message) => {
    expect(await service.call(path, body)).toEqual({
      status: code,
      body: { message: expect.stringContaining(message) },
    });
  });

  test.each(['', 'Bearer wrong', TOKEN])(
    'the authorization "%s" gets 401, and starts nothing',
    async (authorization) => {
      const calls = model.calls.length;
      for (const [path, body] of [[evaluate, {}], ['studio/project'], ['nothing']])
        expect((await service.call(path, body, { authorization })).status).toBe(401);
      expect(model.calls).toHaveLength(calls);
    },
  );

  test('other origins and host names are refused', async () => {
    const asHost = async (host) =>
      (await once(get(service.origin, { headers: { host }, agent: false }), 'response'))[0].resume().statusCode;

    expect((await service.call('studio/batches', undefined, { origin: 'http://localhost:1' })).status).toBe(403);
    expect((await service.call('studio/batches', undefined, { origin: service.origin })).status).toBe(200);
    expect([await asHost('other.example'), await asHost('localhost')]).toEqual([403, 200]);
  });

  test('a port that is taken is a usage error', async () => {
    const { code, stderr } = await repo.greenroom(['serve', '--port', new URL(service.origin).port]);

    expect([code, stderr]).toEqual([2, expect.stringContaining('Choose another with --host or --port')]);
  });
});

test('a given token is never printed and reaches no agent; a project that breaks gets 422 until it is mended', async () => {
  const own = repository(
    moduleAgent('export default () => JSON.stringify(process.env);', [
      ask('a', 'hi', { assert: [{ notContains: TOKEN }] }),
    ]),
  );
  const running = await serveProject(own);

  own.write({ 'bot/evals/new.yaml': 'casess: []' });
  expect(await running.evaluate()).toMatchObject({
    status: 422,
    body: { message: expect.stringContaining('new.yaml:1') },
  });
  own.write({ 'bot/evals/new.yaml': null });
  const [row] = await running.ended((await running.evaluate()).body.runId);
  const { body } = await running.call(`case/conversation?sessionid=${row.sessionid}`);
  expect(body.conversation[0].answer).toContain('PATH');
  expect(body.conversation[0].answer).not.toContain('GREENROOM_TOKEN');
  expect(running.printed()).not.toContain(TOKEN);
});

test('without GREENROOM_TOKEN, the printed link holds a token that works', async () => {
  const running = await serveProject(repository(moduleAgent(ECHO, [ask('a', 'ok', ok)])), { env: {} });

  expect(running.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  expect((await running.call('studio/batches')).status).toBe(200);
});
