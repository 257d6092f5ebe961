import { setTimeout as sleep } from 'node:timers/promises';
import { fakeModel } from './support/fake-model.mjs';
import { ask, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const ok = { assert: [{ contains: 'ok' }] };
const harmless = { assert: [{ notContains: 'secret' }] };

function commandAgent(source, cases, settings = {}) {
  return { ...moduleAgent(source, cases), 'bot/greenroom.agent.yaml': { command: 'node agent.mjs', ...settings } };
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe.each(['chat', 'responses'])('a prompt agent on the %s API', (api) => {
  const tools = `export const lookUp = {
    description: 'Finds an order.',
    parameters: { type: 'object', properties: { id: { type: 'number' } } },
    run: ({ id }, { params }) => { if (id === 0) throw new Error('no such order'); return { id, owner: params.name }; },
  };`;

  test('fills its prompt, runs the tool loop, remembers earlier turns and is judged', async () => {
    const model = await fakeModel({
      agent: ({ input, toolResults }) =>
        toolResults.length > 0
          ? `ok ${toolResults}`
          : { toolCalls: [{ name: 'lookUp', arguments: { id: Number(input) } }] },
    });
    const turns = [
      { user: '7', expected: 'Order 7' },
      { user: '0', ...ok },
    ];
    const files = promptAgent('Help {{name}}.', [{ id: 'a', params: { name: 'customer 1' }, turns }], {
      prompt: { api, tools: 'tools.mjs' },
      judge: { api },
    });
    const { code, cases } = await repository({ ...files, 'bot/tools.mjs': tools }, model.env).run();

    expect(code).toBe(0);
    expect(cases.a.turns.map(({ answer }) => answer)).toEqual([
      'ok {"id":7,"owner":"customer 1"}',
      'ok {"error":"no such order"}',
    ]);
    const agentCalls = model.calls.filter(({ role }) => role === 'agent');
    expect(model.calls.map((call) => call.api)).toEqual(Array(5).fill(api));
    expect(agentCalls[0].system).toBe('Help customer 1.');
    expect(JSON.stringify(agentCalls[3].messages)).toContain('owner');
    expect(cases.a.attempts[0].turns[0].usage.inputTokens).toBe(agentCalls[0].usage.input + agentCalls[1].usage.input);
  });

  test.each([
    [{ text: '', finish: 'length' }, /length|max_output_tokens/],
    [{ refusal: 'I cannot help' }, /refused \(I cannot help\)/],
    [{ text: '' }, /empty answer/],
    [{ status: 200, body: { error: { message: 'Provider down', code: 400 } } }, /Provider down/],
  ])('%j is an error that names the cause', async (reply, cause) => {
    const model = await fakeModel({ agent: () => reply });
    const { code, cases } = await repository(
      promptAgent('Help.', [ask('a', 'hi', harmless)], { prompt: { api } }),
      model.env,
    ).run();

    expect(code).toBe(3);
    expect(cases.a.error).toMatch(cause);
  });
});

test('a model that calls tools for ever ends its case', async () => {
  const model = await fakeModel({ agent: () => ({ toolCalls: [{ name: 'again' }] }) });
  const { cases } = await repository(promptAgent('Help.', [ask('a', 'hi', ok)]), model.env).run();

  expect(cases.a.error).toContain('after 100 rounds');
});

describe('a module agent', () => {
  test('receives the conversation, its params, a new session id and the pinned date', async () => {
    const turns = [{ user: 'one' }, { user: 'two', assert: ['isJson'] }];
    const source = "export default async (request) => (request.input === 'one' ? 'first' : request);";
    const { cases } = await repository(
      moduleAgent(source, [{ id: 'a', params: { n: 1 }, now: '2026-03-01', repeat: 2, turns }]),
    ).run();

    const [first, second] = cases.a.attempts.map((attempt) => JSON.parse(attempt.turns[1].answer));
    expect(first).toEqual({
      input: 'two',
      messages: [
        { role: 'user', content: 'one' },
        { role: 'assistant', content: 'first' },
        { role: 'user', content: 'two' },
      ],
      params: { n: 1 },
      now: '2026-03-01T00:00:00.000Z',
      sessionId: cases.a.attempts[0].sessionId,
    });
    expect(second.sessionId).not.toBe(first.sessionId);
  });

  test('may be TypeScript, with enums, tsconfig paths and .js for .ts', async () => {
    const { code } = await repository({
      'tsconfig.json': '{ /* a comment */ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
      'lib/mood.ts':
        "import { word } from './word.js';\nexport enum Mood { Fine = 1 }\nexport const say = (mood: Mood): string => word + mood;",
      'lib/word.ts': "export const word: string = 'ok';",
      'bot/greenroom.agent.yaml': { module: 'agent.ts' },
      'bot/agent.ts':
        "import { Mood, say } from '@lib/mood';\nexport default async (): Promise<string> => say(Mood.Fine);",
      'bot/evals/main.yaml': { cases: [ask('a', 'hi', { assert: [{ equals: 'ok1' }] })] },
    }).run();

    expect(code).toBe(0);
  });

  test('that throws, exits, spins or says nothing costs its own case, and no later turn is sent', async () => {
    const source = `import { appendFileSync } from 'node:fs';
      export default async ({ input }) => {
        appendFileSync('heard.log', input + '\\n');
        if (input === 'throw') throw new Error('boom');
        if (input === 'exit') process.exit(0);
        while (input === 'spin');
        if (input !== 'nothing') return 'ok';
      };`;
    const broken = ['throw', 'exit', 'spin', 'nothing'].map((id) => ({
      id,
      timeout: id === 'spin' ? 1 : 60,
      turns: [{ user: 'hello', ...ok }, { user: id }, { user: 'never sent' }],
    }));
    const repo = repository(moduleAgent(source, [...broken, ask('fine', 'hello', ok)]));
    const { code, cases } = await repo.run();

    expect(code).toBe(3);
    expect(cases.throw).toMatchObject({
      status: 'error',
      error: expect.stringMatching(/^The agent threw: boom \(at agent.mjs:\d+\)$/),
      dimensions: {},
    });
    expect(cases.exit.error).toContain('exited before it answered');
    expect(cases.spin.error).toContain('timed out after 1 s');
    expect(cases.nothing.error).toContain('gave no answer');
    expect(cases.fine.status).toBe('passed');
    expect(repo.read('bot/heard.log')).not.toContain('never sent');
  });

  test('that does not load is an error with the cause', async () => {
    const { code, cases } = await repository(moduleAgent("import 'not-installed';", [ask('a', 'hi', harmless)])).run();

    expect(code).toBe(3);
    expect(cases.a.error).toMatch(/could not be loaded.*not-installed/);
  });
});

describe('a command agent', () => {
  test('replies in text or JSON, and a stray print never corrupts the JSON', async () => {
    const source = `import { readFileSync } from 'node:fs';
      const { input } = JSON.parse(readFileSync(0, 'utf8'));
      const reply = { answer: 'ok', usage: { inputTokens: 3, outputTokens: 4 } };
      process.stdout.write({
        text: 'ok\\n',
        around: 'loading\\n{"debug": 1}\\n' + JSON.stringify(reply) + '\\nbye\\n',
        unended: 'loading…' + JSON.stringify(reply),
        indented: 'loading\\r\\n' + JSON.stringify(reply, null, 2).replaceAll('\\n', '\\r\\n'),
      }[input]);`;
    const forms = ['text', 'around', 'unended', 'indented'];
    const { code, cases } = await repository(
      commandAgent(
        source,
        forms.map((id) => ask(id, id, { assert: [{ equals: 'ok' }] })),
      ),
    ).run();

    expect(code).toBe(0);
    expect(cases.around.attempts[0].turns[0].usage).toEqual({ inputTokens: 3, outputTokens: 4 });
  });

  test.each([
    ['process.exit(1)', /exited with code 1/],
    ["console.log('half'); console.error('Traceback: boom'); process.exit(2)", /code 2:\nTraceback: boom/],
    ['', /gave no answer/],
    ["setInterval(() => console.log('x'.repeat(1e6)))", /larger than the limit of 4 MiB/],
  ])('that does `%s` is an error, even under notContains', async (source, cause) => {
    const { code, cases } = await repository(commandAgent(source, [ask('a', 'hi', harmless)])).run();

    expect(code).toBe(3);
    expect(cases.a.error).toMatch(cause);
  });

  test('with keepAlive keeps an attempt on one process', async () => {
    const source = `import { createInterface } from 'node:readline';
      const turns = new Map();
      for await (const line of createInterface({ input: process.stdin })) {
        const { sessionId } = JSON.parse(line);
        turns.set(sessionId, (turns.get(sessionId) ?? 0) + 1);
        console.log('thinking');
        await new Promise((done) => setTimeout(done, 30));
        console.log(JSON.stringify({ answer: turns.get(sessionId) }));
      }`;
    const turns = [1, 2, 3].map((count) => ({ user: 'next', assert: [{ equals: count }] }));
    const { code, results } = await repository(
      commandAgent(
        source,
        ['a', 'b', 'c', 'd'].map((id) => ({ id, turns })),
        { keepAlive: true },
      ),
    ).run();

    expect(results.cases.map(({ flaky }) => flaky)).toEqual([false, false, false, false]);
    expect(code).toBe(0);
  });

  test('that times out loses its whole process tree', async () => {
    const source = `import { spawn } from 'node:child_process';
      import { writeFileSync } from 'node:fs';
      const idle = (detached) => spawn(process.execPath, ['-e', 'setTimeout(() => {}, 50000)'], { detached, stdio: 'ignore' }).pid;
      writeFileSync('pids.json', JSON.stringify([process.pid, idle(false), idle(true)]));`;
    const repo = repository(commandAgent(source, [ask('a', 'hi', harmless)], { timeout: 3 }));
    const { cases } = await repo.run();

    expect(cases.a.error).toContain('timed out');
    const pids = JSON.parse(repo.read('bot/pids.json'));
    for (let waited = 0; waited < 100 && pids.some(isRunning); waited++) await sleep(100);
    expect(pids.filter(isRunning)).toEqual([]);
  });
});

test('no process receives the GitHub token or the artifact token, under any name', async () => {
  const token = 'ghs_0123456789abcdef';
  const source = "export default async () => Object.keys(process.env).join(' ');";
  const env = {
    GITHUB_TOKEN: token,
    ALIAS: `x-access-token:${token}`,
    ACTIONS_RUNTIME_TOKEN: 'runtime-token',
    KEPT: 'yes',
  };
  const { cases } = await repository(
    moduleAgent(source, [ask('a', 'hi', harmless)], { env: { ADDED: '${KEPT}' } }),
    env,
  ).run();

  const names = cases.a.turns[0].answer.split(' ');
  expect(names).toEqual(expect.arrayContaining(['KEPT', 'ADDED']));
  expect(names.filter((name) => /TOKEN|ALIAS/.test(name))).toEqual([]);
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

test("a command's error is no answer, whatever it logs around it", async () => {
  const outputs = {
    after: 'Loading…\n{"error": "no index"}',
    glued: 'Loading… {"error": "no index"}',
    detailed: 'Loading…\n{\n  "code": 7,\n  "error": "no index"\n}',
    before: '{"error": "no index"}\nShutting down.',
    coded: '{"error": "no index", "code": 500}\nShutting down.',
    flushed: '{"answer": "Hello."}\n{"level": "warn", "error": "flush failed"}',
    recovered: '{"error": "retrying"}\n{"answer": "Hello."}',
    logged: '{"level": "warn", "error": "slow"}\nHello.',
    quoted: 'The API replies:\n```json\n{"error": "no index"}\n```',
  };
  const { results } = await repository({
    'bot/greenroom.agent.yaml': { command: 'node print.cjs' },
    'bot/print.cjs': "console.log(JSON.parse(require('fs').readFileSync(0, 'utf8')).input);",
    'bot/evals/main.yaml': { assert: ['notEmpty'], cases: Object.entries(outputs).map(([id, text]) => ask(id, text)) },
  }).run();

  expect(results.cases.map(({ error, status }) => error ?? status)).toEqual([
    ...Array(5).fill('The agent reported an error: no index'),
    ...Array(4).fill('passed'),
  ]);
});
