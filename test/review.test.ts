import { fakeModel } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';
import { serve } from './support/server.mjs';

describe('no false green', () => {
  test('a rubric fails when nothing is at its path, whatever the judge says', async () => {
    const model = await fakeModel();
    const turn = { assert: [{ rubric: 'It is polite.', path: 'reply' }] };
    const cases = [ask('absent', '{"other":"Hi"}', turn), ask('present', '{"reply":"Hi"}', turn)];

    const ran = await repository(
      moduleAgent(ECHO, cases, { judge: { model: 'judge' }, confirm: false }),
      model.env,
    ).run();

    expect(ran.cases).toMatchObject({ absent: { status: 'failed' }, present: { status: 'passed' } });
  });

  test('a check that could never fail, or an agent that would never run, is refused', async () => {
    const assertions = ['notEquals', 'notEquals: #1', 'notRegex: "\\bcard\\b"', 'toolSequence: { calls: [] }'];
    const cases = assertions.map((one) => `  - turns:\n    - user: Hi\n      assert:\n      - ${one}\n`);
    const files = { ...moduleAgent(ECHO, `cases:\n${cases.join('')}`), 'other/greenroom-agent.yaml': 'command: echo' };

    const { code, stderr } = await repository(files).run();

    expect(code).toBe(2);
    expect(stderr.split('\n').slice(0, 5)).toEqual([
      expect.stringMatching(/main.yaml:5: .*"notEquals" without a value/),
      expect.stringMatching(/main.yaml:9: "notEquals" is empty/),
      expect.stringMatching(/main.yaml:13: .*Use single quotes/),
      expect.stringMatching(/main.yaml:17: .*always holds/),
      expect.stringMatching(/greenroom-agent.yaml:1: .*Rename/),
    ]);
  });

  test("what JSON would drop from a module's reply does not pass a prohibition", async () => {
    const source = `export default ({ input }) => ({
      promise: { answer: Promise.resolve('card'), toolCalls: Promise.resolve([]) },
      stream: { answer: (async function* () { yield 'card'; })(), toolCalls: [] },
      absent: { answer: undefined, toolCalls: [], model: 'small' },
      error: Object.assign(new Error('fetch failed', { cause: new Error('refused') }), { code: 1 }),
      args: { answer: 'Done.', toolCalls: [{ name: 'refund', args: { amount: 900 } }] },
    })[input];`;
    const assert = [{ notContains: 'card' }, { toolNotCalled: { name: 'refund', arguments: { amount: 900 } } }];
    const ids = ['promise', 'stream', 'absent', 'error', 'args'];

    const { cases } = await repository(moduleAgent(source, { assert, cases: ids.map((id) => ask(id, id)) })).run();

    expect(cases).toMatchObject({
      promise: { status: 'failed', turns: [{ answer: 'card' }] },
      stream: { error: 'The agent threw: its answer is a stream. Read it to the end, and return the text.' },
      absent: { error: expect.stringContaining('gave no answer') },
      error: { error: 'The agent threw: fetch failed: refused (at agent.mjs:5)' },
      args: { status: 'failed' },
    });
  });

  test('line endings and composition do not get an answer past notRegex', async () => {
    const { cases } = await repository(
      moduleAgent(ECHO, [
        ask('crlf', 'Card:\r\n4111', { assert: [{ notRegex: 'Card:\\n\\d+' }] }),
        ask('decomposed', 'Cafe\u0301', { assert: [{ notRegex: 'Caf\u00E9' }] }),
      ]),
    ).run();

    expect(cases).toMatchObject({ crlf: { status: 'failed' }, decomposed: { status: 'failed' } });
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

  test("a hook that starts base's service gets the dependencies, unless they have changed", async () => {
    const url = await serve((_, response) => response.end('Hello.'));
    const repo = repository({
      '.gitignore': 'node_modules\n',
      'package-lock.json': {},
      'node_modules/framework/index.js': '',
      'bot/greenroom.agent.yaml': { http: { url, baseline: url } },
      'bot/start.cjs': "require('framework');",
      'bot/evals/main.yaml': {
        hooks: { beforeSuite: 'node ../start.cjs' },
        cases: [ask('hi', 'Hi', { assert: ['notEmpty'] })],
      },
    });
    repo.branch('change', { 'bot/notes.md': 'New.' });
    expect((await repo.run(['--base', 'main'])).cases.hi.change).toBe('unchanged');

    repo.commit({ 'package-lock.json': { changed: true } });
    expect((await repo.run(['--base', 'main'])).results.agents[0].baseUnavailable).toContain(
      'package-lock.json differs',
    );
  });
});

describe('no leak', () => {
  const everything = ({ output, file }) =>
    [output, ...['results.json', 'comment.md', 'junit.xml'].map(file)].join('\n');

  test('of the part of a key that a pattern matched', async () => {
    const source = 'export default () => `The key is ${process.env.SHOP_API_KEY}`;';
    const cases = [ask('key', 'Hi', { assert: [{ notRegex: 'sk-\\w{20}' }] })];

    const ran = await repository(moduleAgent(source, cases), { SHOP_API_KEY: 'sk-0123456789abcdefghijklmn' }).run();

    expect(ran.code).toBe(1);
    expect(everything(ran)).not.toContain('0123456789abcdef');
  });

  test('of a password in a URL, a numbered key, a header or the end of a private key', async () => {
    const lines = Array.from({ length: 25 }, (_, index) => `hidden${index}`.padEnd(64, 'x'));
    const env = {
      DATABASE_URL: 'postgres://shop:hidden-password@db/shop',
      OPENAI_API_KEY_2: 'hidden-second-key',
      API_KEY_SEARCH: 'hidden-search-key',
      OPENAI_CUSTOM_HEADERS: 'X-Gateway: Bearer hidden-gateway-key',
      SIGNING_KEY: lines.join('\n'),
      API_KEY_FILE: 'keys/search.txt',
    };
    const source = `export default ({ input }) => {
      if (input === 'all') return ${JSON.stringify(Object.keys(env))}.map((name) => process.env[name]).join(' ');
      console.error(process.env.SIGNING_KEY);
      process.exit(1);
    };`;
    const suite = { assert: ['notEmpty'], cases: [ask('all', 'all'), ask('crash', 'crash')] };

    const ran = await repository(moduleAgent(source, suite), env).run();

    expect(ran.cases.all.turns[0].answer).toBe(
      'postgres://shop:***@db/shop *** *** X-Gateway: Bearer *** *** keys/search.txt',
    );
    expect(ran.cases.crash.error).toContain('***');
    expect(everything(ran)).not.toMatch(/hidden[-\d]/);
  });

  test("of the default endpoint's headers to another endpoint", async () => {
    const [usual, other] = [await fakeModel(), await fakeModel()];
    const files = promptAgent('Help.', [ask('hi', 'Hi', { expected: 'Hello.' })], { prompt: { baseUrl: other.url } });
    const env = { ...usual.env, OPENAI_ORG_ID: 'org-1', OPENAI_CUSTOM_HEADERS: 'X-Gateway: gateway-key' };

    expect((await repository(files, env).run()).code).toBe(0);

    expect(usual.calls[0].headers).toMatchObject({ 'x-gateway': 'gateway-key', 'openai-organization': 'org-1' });
    expect(JSON.stringify(other.calls[0].headers)).not.toMatch(/gateway|org-1/);
  });
});
