import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fakeModel } from './support/fake-model.mjs';
import { ask, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository, scratchFolder } from './support/repository.mjs';
import { KINDS, toolAgent } from './support/tool-agents.mjs';

const answers = (answer) => ({ assert: [{ equals: answer }] });
const found = (id, result) => ({ name: 'find', arguments: { id }, result });

test.each(KINDS)(
  'a %s agent reads recorded results on head and on base, and only listed tools run live',
  async (kind) => {
    const log = join(scratchFolder(), 'live');
    const { files, env } = await toolAgent(kind, log);
    const tools = [found('a', 'first'), found('b', 'other'), found('a', 'second'), { ...found('c'), error: 'Gone' }];
    const repo = repository({ ...files, 'bot/evals/main.yaml': { cases: [ask('old', 'a', answers('a'))] } }, env);
    repo.branch('change', {
      'bot/prompt.md': 'Help more.',
      'bot/evals/tools.json': `\uFEFF${JSON.stringify(tools)}\r\n`,
      'bot/evals/main.yaml': {
        confirm: false,
        snapshot: { tools: 'tools.json' },
        cases: [
          {
            id: 'order',
            turns: [
              { user: 'a b', ...answers('first, other') },
              { user: 'a a c', ...answers('second, second, error') },
            ],
          },
          ask('lacking', 'bb', answers('other')),
          ask('listed', 'b z', answers('other, live z'), { snapshot: { live: ['find'] } }),
        ],
      },
    });
    const { cases, file } = await repo.run(['--base', 'main']);

    const tallies = Object.values(cases).map(({ id, status, baseTally }) => [id, status, baseTally?.passed]);
    expect(tallies.sort()).toEqual([
      ['lacking', 'failed', 0],
      ['listed', 'passed', 1],
      ['order', 'passed', 1],
    ]);
    expect(readFileSync(log, 'utf8')).toBe('z\nz\n');
    expect(cases.listed.attempts[0].turns[0].toolCalls).toEqual([
      { ...found('b', 'other'), source: 'snapshot' },
      { ...found('z', 'live z'), source: 'live' },
    ]);
    expect(file('comment.md')).toMatch(
      /not in the snapshot: find\(\{"id":"bb"\}\).*nearest recorded: find\(\{"id":"b"\}\)/,
    );
  },
);

test('an agent that gives up on a missing call, or looks calls up itself, still has the call shown', async () => {
  const source = `export default ({ input }, { tool }) => input === 'throws'
    ? tool('find', { id: 'ab' }, () => 'live')
    : { answer: 'no', toolCalls: [{ name: 'find', arguments: { id: 'ac' } }] };`;
  const cases = [
    ask('throws', 'throws', answers('x')),
    ask('reports', 'reports', answers('x')),
    ask('only-live', 'throws', answers('live'), { snapshot: { live: ['other'] } }),
  ];
  for (const one of cases.slice(0, 2)) one.snapshot = { tools: [found('zzz', 1), found('a', 1)] };
  const run = await repository(moduleAgent(source, { confirm: false, cases })).run();
  expect(run.cases.throws.error).toContain('find({"id":"ab"}); nearest recorded: find({"id":"a"})');
  expect(run.cases.reports.attempts[0].turns[0].toolCalls[0]).toMatchObject({
    source: 'missing',
    nearest: { arguments: { id: 'a' } },
  });
  expect(run.cases['only-live'].error).toContain('Not in the snapshot');
});

test("the protocol refuses a malformed question, and an earlier turn's address", async () => {
  const source = `let first;
    import { createInterface } from 'node:readline';
    for await (const line of createInterface({ input: process.stdin })) {
      first ??= JSON.parse(line).toolUrl;
      const { status } = await fetch(first, { method: 'POST', body: 'find' });
      console.log(JSON.stringify({ answer: String(status) }));
    }`;
  const turns = [
    { user: 'a', ...answers('400') },
    { user: 'b', ...answers('404') },
  ];
  const files = moduleAgent(source, [{ snapshot: { tools: [] }, turns }]);
  const agent = { 'bot/greenroom.agent.yaml': { command: 'node agent.mjs', keepAlive: true } };
  expect((await repository({ ...files, ...agent }).run()).code).toBe(0);
});

test('a faulty snapshot is named by its line', async () => {
  const cases = ['shape', 'syntax', 'absent'].map((id) =>
    ask(id, 'a', answers('a'), { snapshot: { tools: `${id}.json` } }),
  );
  const files = {
    'bot/evals/shape.json': [found('a', 1), { nmae: 'find' }],
    'bot/evals/syntax.json': '[\n\n{ name }]',
  };
  const { code, stderr } = await repository({ ...moduleAgent('', cases), ...files }).run();
  expect(code).toBe(2);
  expect(stderr).toMatch(/main.yaml:\d+: There is no file.*shape.json:9: .*item 2.*syntax.json:3: /s);
});

test('every attempt, on either side, gets its own writable copy of files and folders', async () => {
  const source = `import { appendFileSync, readFileSync, statSync } from 'node:fs';
    export default ({ input, files }) => [files.db, files.db + '-wal', files.folder + '/in/note'].map((file) => {
      if (!(statSync(file).mode & 0o200)) return 'read-only';
      appendFileSync(file, input);
      return readFileSync(file, 'utf8');
    }).join(' ');`;
  const conversation = (id) => ({
    id,
    turns: [
      { user: id, ...answers(`d${id} w${id} n${id}`) },
      { user: '!', ...answers(`d${id}! w${id}! n${id}!`) },
    ],
  });
  const suite = {
    repeat: 2,
    snapshot: { files: { db: 'link.db', folder: '/data' } },
    cases: ['1', '2'].map(conversation),
  };
  const repo = repository({ ...moduleAgent(source, suite), 'real.db': 'd', 'real.db-wal': 'w', 'data/in/note': 'n' });
  symlinkSync('../../real.db', repo.path('bot/evals/link.db'));
  chmodSync(repo.path('data/in/note'), 0o444);
  repo.branch('change', { 'bot/agent.mjs': `${source}\n` });
  const env = { TMPDIR: scratchFolder() };
  const { code, results } = await repo.run(['--base', 'main'], { env });

  expect(code).toBe(0);
  for (const { tally, baseTally } of results.cases) expect([tally.passed, baseTally.failed]).toEqual([2, 0]);
  const leftBehind = readdirSync(env.TMPDIR).filter((name) => name !== 'node-compile-cache');
  expect([repo.git('status', '--porcelain'), leftBehind]).toEqual(['', []]);
});

test.each(['Pacific/Kiritimati', 'America/Los_Angeles'])(
  'in %s, "now" is the same instant everywhere that it goes',
  async (TZ) => {
    const dates = {
      '2026-03-01': '2026-03-01T00:00:00.000Z',
      '2026-03-01 09:30': '2026-03-01T09:30:00.000Z',
      '2026-03-01T09:30:00+01:00': '2026-03-01T08:30:00.000Z',
    };
    const cases = Object.entries(dates).map(([now, instant]) =>
      ask(now, 'When?', answers(`${instant} ${instant}`), { now }),
    );
    const model = await fakeModel({
      agent: ({ system, toolResults, body }) =>
        toolResults.length > 0
          ? `${system} ${toolResults}`
          : { toolCalls: [{ name: body.tools.at(-1).function.name }] },
    });
    const files = {
      ...promptAgent('{{now}}', cases, { prompt: { tools: 'tools.mjs' } }),
      'bot/tools.mjs': 'export const other = { run() {} };',
      'code/greenroom.agent.yaml': { module: 'agent.mjs' },
      'code/agent.mjs': `export default async ({ now }, { tool }) => now + ' ' + await tool('current_datetime', {});`,
      'code/evals/main.yaml': { cases },
    };
    const { results } = await repository(files, { ...model.env, TZ }).run();
    expect(results.cases.map(({ status }) => status)).toEqual(Array(6).fill('passed'));
  },
);

test('a live result that an agent reports in a case with a snapshot is an error', async () => {
  const calls = {
    other: { name: 'find', arguments: { id: 1 }, result: 'live' },
    unrecorded: { name: 'search', result: 'live' },
    failed: { name: 'find', arguments: { id: 1 }, error: 'The database is down.' },
    same: { name: 'find', arguments: { id: 1 }, result: '{"status":"sent"}' },
    allowed: { name: 'weather', result: 'live' },
  };
  const snapshot = { tools: [{ name: 'find', arguments: { id: 1 }, result: { status: 'sent' } }], live: ['weather'] };
  const cases = Object.entries(calls).map(([id, call]) =>
    ask(id, JSON.stringify({ answer: 'Done.', toolCalls: [call] })),
  );

  const { results } = await repository({
    'bot/greenroom.agent.yaml': { command: 'node print.cjs' },
    'bot/print.cjs': "console.log(JSON.parse(require('fs').readFileSync(0, 'utf8')).input);",
    'bot/evals/main.yaml': { snapshot, assert: ['notEmpty'], cases },
  }).run();

  expect(results.cases.map(({ error, status }) => error ?? status)).toEqual([
    expect.stringContaining('ran find live, although this case has a snapshot'),
    expect.stringContaining('ran search live'),
    expect.stringContaining('ran find live'),
    'passed',
    'passed',
  ]);
});
