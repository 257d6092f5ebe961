import { readdirSync } from 'node:fs';
import { ask } from './support/projects.mjs';
import { repository } from './support/repository.mjs';
import { sendJson, serve } from './support/server.mjs';

const harmless = { assert: [{ notContains: 'secret' }] };
const hello = { assert: [{ equals: 'Hello there' }] };

function httpAgent(http, cases, settings = {}) {
  return {
    'bot/greenroom.agent.yaml': { http, ...settings },
    'bot/server.txt': 'one',
    'bot/evals/main.yaml': { cases },
  };
}

function stream(response, ...events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join('\n\n'));
}

test('headers, a body template and an answer path fit an existing service', async () => {
  const received = [];
  const url = await serve((request, response, body) => {
    received.push({ tenant: request.headers['x-tenant'], body: JSON.parse(body) });
    sendJson(response, 200, { choices: [{ text: 'Hello there' }], usage: { prompt_tokens: 2, completion_tokens: 3 } });
  });
  const http = {
    url: '${SERVICE}/chat',
    headers: { 'x-tenant': '${TENANT:-shop}' },
    body: { q: 'Asked: {{input}}', history: '{{messages}}', user: '{{customerId}}' },
    answer: 'choices[0].text',
  };
  const user = 'a "quote", ${HOME} and {{customerId}}';
  const { code, results } = await repository(httpAgent(http, [ask('a', user, hello, { params: { customerId: 7 } })]), {
    SERVICE: url,
  }).run();

  expect(code).toBe(0);
  expect(received).toEqual([
    { tenant: 'shop', body: { q: `Asked: ${user}`, history: [{ role: 'user', content: user }], user: 7 } },
  ]);
  expect(results.agents[0].use.tokens).toBe(5);
});

test('replies are read in each form, and a broken one is an error even under notContains', async () => {
  const good = {
    text: (response) => response.end('Hello there'),
    json: (response) => sendJson(response, 200, { answer: 'Hello there' }),
    events: (response) => stream(response, 'data: Hello', ': ping', 'data:  there', 'data: [DONE]'),
    chunks: (response) =>
      stream(
        response,
        ...['Hello', ' there'].map((content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}`),
      ),
  };
  const bad = {
    errorEvent: (response) => stream(response, 'data: Hello', 'event: error\ndata: overloaded'),
    errorData: (response) => stream(response, 'data: {"delta":"Hello"}', 'data: {"error":{"message":"overloaded"}}'),
    emptyStream: (response) => stream(response, 'data: [DONE]'),
    dropped: (response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: Hel\n\n', () => response.destroy()),
    errorBody: (response) => sendJson(response, 200, { error: 'overloaded' }),
    empty: (response) => response.end(),
    crashed: (response) => sendJson(response, 500, { answer: 'Hello there' }),
    redirected: (response) => response.writeHead(302, { location: '/sign-in' }).end(),
  };
  const url = await serve((_, response, body) => ({ ...good, ...bad })[JSON.parse(body).input](response));
  const cases = [
    ...Object.keys(good).map((id) => ask(id, id, hello)),
    ...Object.keys(bad).map((id) => ask(id, id, harmless)),
  ];
  const { results } = await repository(httpAgent({ url }, cases)).run();

  expect(results.cases.map(({ id, status }) => [id, status])).toEqual(
    cases.map(({ id }) => [id, id in good ? 'passed' : 'error']),
  );
});

test('a token that an error page echoes is in no output', async () => {
  const token = 'tok/en+0123456789';
  const url = await serve(({ headers }, response) =>
    response.writeHead(403).end(`${headers.authorization} ${encodeURIComponent(token)} ${'x'.repeat(1925)}${token}`),
  );
  const repo = repository(
    httpAgent({ url, headers: { authorization: 'Bearer ${SHOP}' } }, [ask('a', 'hi', harmless)]),
    { SHOP: token },
  );
  const { output, file, cases } = await repo.run();

  expect(cases.a.error).toContain('403: Bearer *** ***');
  for (const text of [output, ...readdirSync(repo.path('.greenroom/latest')).map(file)])
    expect(text).not.toMatch(/tok(\/|%2F)en/);
});

describe('when testing a change', () => {
  async function deployment(state) {
    return serve((request, response) => {
      state.requests.push(request.url);
      response.end(
        request.url === '/version'
          ? JSON.stringify({ commit: state.commit?.slice(0, 9) })
          : (state[request.url] ?? 'Hello there'),
      );
    });
  }

  test('a remote url needs "ready"', async () => {
    const repo = repository(httpAgent({ url: 'https://preview.invalid/chat' }, [ask('a', 'hi', hello)]));
    repo.branch('edit', { 'bot/server.txt': 'two' });
    const { code, stderr } = await repo.greenroom(['plan', '--base', 'main']);

    expect(code).toBe(2);
    expect(stderr).toMatch(/greenroom.agent.yaml:2: .*Add "ready"/);
  });

  test('a preview that still serves the previous commit is waited for, and then is an error', async () => {
    const state = { requests: [] };
    const url = await deployment(state);
    const repo = repository(httpAgent({ url, ready: '/version', readyTimeout: 2 }, [ask('a', 'hi', hello)]));
    state.commit = repo.git('rev-parse', 'HEAD');
    const head = repo.branch('edit', { 'bot/server.txt': 'two' });
    const stale = await repo.run(['--base', 'main']);

    expect(stale.cases.a.error).toContain(`did not report commit ${head.slice(0, 7)}`);
    expect(new Set(state.requests)).toEqual(new Set(['/version']));
    expect(state.requests.length).toBeGreaterThan(1);

    state.commit = head;
    expect((await repo.run(['--base', 'main'])).cases.a).toMatchObject({ status: 'passed', change: 'unknown' });
    state.requests = [];
    expect((await repo.run(['--base', 'main', '--reuse'])).code).toBe(0);
    expect(state.requests).toEqual([]);
  });

  test('the live endpoint is never base: deltas come from "baseline" or a stored run, and a redeployment is called again', async () => {
    const state = { requests: [] };
    const url = await deployment(state);
    const repo = repository(httpAgent({ url: `${url}/head` }, [ask('a', 'hi', hello)]));
    await repo.run();
    repo.branch('edit', { 'bot/server.txt': 'two' });
    expect((await repo.run(['--base', 'main', '--reuse'])).cases.a).toMatchObject({
      status: 'passed',
      change: 'unchanged',
    });

    state['/head'] = 'Go away';
    expect((await repo.run(['--base', 'main', '--reuse'])).cases.a).toMatchObject({
      status: 'failed',
      change: 'regressed',
    });
    const unstored = await repo.run(['--base', 'main']);
    expect(unstored.cases.a).toMatchObject({ status: 'failed', change: 'unknown' });
    expect(unstored.output).toContain('A live HTTP endpoint is not base');

    repo.commit({ 'bot/greenroom.agent.yaml': { http: { url: `${url}/head`, baseline: `${url}/base` } } });
    expect((await repo.run(['--base', 'main'])).cases.a.change).toBe('regressed');
  });
});

test('neither thoughts, a cut-off stream nor a sign-in page pass for an answer', async () => {
  const events = (...all) => ['text/event-stream', all.map((one) => `data: ${JSON.stringify(one)}\n\n`).join('')];
  const replies = {
    thoughts: events({ type: 'reasoning-delta', delta: 'Perhaps a refund?' }, { type: 'text-delta', delta: 'No.' }),
    recap: events(
      { type: 'response.output_text.delta', delta: 'A refund.' },
      { type: 'response.output_text.done', text: 'A refund.' },
    ),
    cut: events(
      { choices: [{ delta: { content: 'A refund is' } }] },
      { choices: [{ delta: {}, finish_reason: 'length' }] },
    ),
    page: ['text/html', '<!DOCTYPE html><title>Sign in to see your refund</title>'],
    text: ['text/html', 'A <b>refund</b>.'],
  };
  const url = await serve((_, response, body) => {
    const [type, text] = replies[JSON.parse(body).input];
    response.writeHead(200, { 'content-type': type }).end(text);
  });

  const { cases } = await repository({
    'bot/greenroom.agent.yaml': { http: { url } },
    'bot/evals/main.yaml': { assert: [{ contains: 'refund' }], cases: Object.keys(replies).map((id) => ask(id, id)) },
  }).run();

  expect(cases).toMatchObject({
    thoughts: { status: 'failed', turns: [{ answer: 'No.' }] },
    recap: { turns: [{ answer: 'A refund.' }] },
    cut: { status: 'error', error: expect.stringContaining('cut short') },
    page: { status: 'error', error: expect.stringContaining('web page') },
    text: { status: 'passed' },
  });
});

test('a deployment whose address is a secret must be tied to the commit too', async () => {
  const repo = repository({
    'bot/greenroom.agent.yaml': { http: { url: '${URL_SECRET}' } },
    'bot/evals/main.yaml': { cases: [ask('hi', 'Hi', { assert: ['notEmpty'] })] },
  });

  repo.branch('change', { 'bot/notes.md': 'New.' });
  const env = { URL_SECRET: 'https://agent.invalid/chat' };
  const { code, output } = await repo.greenroom(['plan', '--base', 'main'], { env });

  expect(output).toContain('Nothing shows that ${URL_SECRET} serves the change under test');
  expect(code).toBe(2);
});
