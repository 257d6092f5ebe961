import { readdirSync } from 'node:fs';
import { parse } from 'yaml';
import { API_KEY, fakeModel } from './support/fake-model.mjs';
import { ECHO, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';
import { asks, assistant, jsonLines, returns, user } from './support/transcripts.mjs';

const SUITE = 'bot/evals/logs.yaml';
const BARE = { 'bot/greenroom.agent.yaml': { module: 'agent.mjs' }, 'bot/agent.mjs': ECHO };
const JUDGED = { ...BARE, 'greenroom.yaml': { judge: { model: 'judge-model' } } };
const chat = (text) => [user(text), assistant('Noted.')];

const importInto = (repo, ...args) => repo.greenroom(['import', ...args, '--into', 'bot/logs']);
const casesOf = (repo) => parse(repo.read(SUITE)).cases;
const snapshotOf = (repo, { snapshot }) => JSON.parse(repo.read(`bot/evals/${snapshot.tools}`));
const untracked = (repo) => repo.git('status', '--porcelain', '--untracked-files=all');

async function imported(files, ...args) {
  const repo = repository({ ...JUDGED, ...files });
  const ended = await importInto(repo, ...Object.keys(files).filter((file) => /\.jsonl?$/.test(file)), ...args);
  expect(ended).toMatchObject({ code: 0, stderr: '' });
  return { repo, output: ended.output, cases: casesOf(repo) };
}

test('awkward transcripts import with distinct ids, replay with no live call, and catch a dropped call', async () => {
  const rounds = Array.from({ length: 26 }, (_, page) => [asks('search', { page }), returns({ page })]).flat();
  const opening = [{ role: 'system', content: 'Be brief.' }, user('Hello'), assistant('Hello. How can I help?')];
  const transcripts = [
    [...opening, user('Find a flight'), ...rounds, assistant('Found one.'), user('Thanks')],
    [...opening, user('Book for ann@shop.test'), asks('book', { email: 'ann@shop.test' }), returns('Booked')],
  ];
  const tools = `const live = { run() { throw new Error('ran live'); } };\nexport default { search: live, book: live };`;
  let books = true;
  const model = await fakeModel({
    agent({ input, toolResults }) {
      if (input === 'Hello') return 'Hello. How can I help?';
      const page = toolResults.length;
      if (input === 'Find a flight')
        return page < 26 ? { toolCalls: [{ name: 'search', arguments: { page } }] } : 'Found one.';
      const email = input.split(' ').at(-1);
      return page === 0 && books ? { toolCalls: [{ name: 'book', arguments: { email } }] } : 'Done.';
    },
  });
  const agent = promptAgent('Help.', [], { prompt: { tools: 'tools.mjs' } });
  const repo = repository({ ...agent, 'bot/tools.mjs': tools }, model.env);
  repo.write({ 'bot/evals': null, 'logs.jsonl': jsonLines(transcripts.map((messages) => ({ messages }))) });

  const { code, output } = await importInto(repo, 'logs.jsonl');
  expect(code).toBe(0);
  expect(output).toMatch(/Replaced 1 e-mail address.*Names and addresses that no tool call labels/);
  const [search, booking] = casesOf(repo);
  expect(search.id).not.toBe(booking.id);
  expect(search.turns.map((turn) => turn.user)).toEqual(['Hello', 'Find a flight']);
  expect(booking.turns[1]).not.toHaveProperty('expected');
  expect(snapshotOf(repo, search).map(({ result }) => result.page)).toEqual([...Array(26).keys()]);
  expect(repo.read(SUITE) + JSON.stringify(snapshotOf(repo, booking))).not.toContain('ann@');

  const good = await repo.run();
  expect(good.code).toBe(0);
  const calls = good.results.cases.flatMap(({ attempts }) => attempts[0].turns.flatMap((turn) => turn.toolCalls));
  expect(calls.map(({ source }) => source)).toEqual(Array(27).fill('snapshot'));

  books = false;
  const bad = await repo.run();
  expect([bad.cases[search.id].status, bad.cases[booking.id].status]).toEqual(['passed', 'failed']);
  expect(bad.file('comment.md')).toContain('book was not called');
});

test('turns are made of what a replay can repeat', async () => {
  const parallel = { ...asks('find', { id: 1 }, 'a', 'Let me look.') };
  parallel.tool_calls.push(...asks('find', { id: 2, tags: ['{{tier}}'] }, 'b').tool_calls);
  const why = 'the customer has asked to speak to a person about this order';
  const messages = [
    assistant('Welcome!'),
    user([
      { type: 'text', text: 'Orders 1 and 2' },
      { type: 'image_url', image_url: { url: 'data:,' } },
    ]),
    user('Use {{tier}}\r\nplease'),
    parallel,
    returns([{ id: 2 }], 'b'),
    { role: 'tool', tool_call_id: 'a', content: [{ type: 'text', text: '{"id": 12345678901234567890}' }] },
    assistant('Both are sent.'),
    assistant([{ type: 'text', text: 'Anything else?' }]),
    user('A person'),
    { role: 'assistant', function_call: { name: 'transfer', arguments: JSON.stringify({ queue: 'a', why }) } },
    { role: 'function', name: 'transfer', content: '' },
    { role: 'assistant', content: null, refusal: 'I cannot say more.' },
  ];
  const record = { messages, params: { tier: 'gold' }, created_at: 1772323200 };
  const { repo, cases, output } = await imported({ 'a.json': record }, '--param', 'zip=007', '--param', 'n=2');

  expect(cases[0]).toMatchObject({ params: { tier: 'gold', zip: '007', n: 2 }, now: '2026-03-01T00:00:00.000Z' });
  const finds = [1, 2].map((id) => ({ name: 'find', arguments: { id } }));
  expect(cases[0].turns).toEqual([
    {
      user: 'Orders 1 and 2\n\nUse {{tier}}\nplease',
      expected: 'Both are sent.\n\nAnything else?',
      assert: [{ toolSequence: { order: 'anyOrder', calls: finds } }],
    },
    {
      user: 'A person',
      expected: 'I cannot say more.',
      assert: [{ toolCalled: { name: 'transfer', arguments: { queue: 'a' } } }],
    },
  ]);
  expect(snapshotOf(repo, cases[0]).map(({ result }) => result)).toEqual([
    '{"id": 12345678901234567890}',
    [{ id: 2 }],
    '',
  ]);
  expect(output).toMatch(/Left out: images/);
});

test('every way of holding the same conversation gives one case', async () => {
  const messages = [user('Hi'), asks('find', { id: 1 }), returns('ok'), assistant('Found.')];
  const items = [
    { type: 'message', role: 'user', content: [{ type: 'input_text', text: 'Hi' }] },
    { type: 'reasoning', summary: [] },
    { type: 'function_call', call_id: 'c', name: 'find', arguments: '{"id":1}' },
    { type: 'function_call_output', call_id: 'c', output: 'ok' },
    { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Found.' }] },
  ];
  const { cases, output } = await imported({
    'a.json': messages,
    'b.json': [{ reward: 1, traj: messages }],
    'c.json': { conversations: [messages, { messages, tools: [] }] },
    'd.jsonl': `\uFEFF${jsonLines([messages, { messages }]).replaceAll('\n', '\r\n\r\n')}`,
    'e.jsonl': jsonLines(messages),
    'f.json': items,
  });
  expect(cases).toHaveLength(1);
  expect(output).toContain('7 conversations were there already');
});

test('Agent Development Kit files import in both forms', async () => {
  const text = (value) => ({
    parts: [
      { text: 'Hmm', thought: true },
      { text: value, function_call: null },
    ],
    role: null,
  });
  const roll = { id: null, name: 'roll', args: { numSides: 6 } };
  const events = [{ functionCall: { ...roll, id: 'x' } }, { functionResponse: { id: 'x', response: { value: 4 } } }];
  const { repo, cases, output } = await imported({
    'current.test.json': {
      eval_set_id: 'set',
      eval_cases: [
        {
          eval_id: 'one',
          conversation: [
            {
              user_content: text('Roll'),
              final_response: { parts: [{ text: null }] },
              intermediate_data: { tool_uses: [roll] },
            },
          ],
          session_input: { state: { homeCity: 'Oslo' } },
        },
        {
          evalId: 'two',
          conversation: [
            {
              userContent: text('Again'),
              finalResponse: text('A 4.'),
              intermediateData: { invocationEvents: events.map((part) => ({ content: { parts: [part] } })) },
            },
          ],
        },
      ],
    },
    'older.test.json': [
      { query: 'Hi', expected_tool_use: [], reference: 'Hello.\n' },
      { query: 'Roll', expected_tool_use: [{ tool_name: 'roll', tool_input: roll.args }], reference: 'A 2.' },
    ],
    'test_config.json': { criteria: { tool_trajectory_avg_score: 1 } },
  });
  const assert = [{ toolCalled: { name: 'roll', arguments: roll.args } }];
  expect(cases.map(({ turns }) => turns)).toEqual([
    [{ user: 'Roll', assert }],
    [{ user: 'Again', expected: 'A 4.', assert }],
    [
      { user: 'Hi', expected: 'Hello.' },
      { user: 'Roll', expected: 'A 2.', assert },
    ],
  ]);
  expect(cases[0].params).toEqual({ homeCity: 'Oslo' });
  expect(cases[0].snapshot).toBeUndefined();
  expect(snapshotOf(repo, cases[1])).toEqual([{ name: 'roll', arguments: roll.args, result: { value: 4 } }]);
  expect(output).toMatch(/Skipped test_config.json:1.*2 cases came without tool results/s);
});

test('a suite keeps its bytes, and importing again adds nothing, even after a case is renamed', async () => {
  const before =
    "\uFEFF# Ours\r\ncases:\r\n-   id: 'first'  # keep\r\n    turns: [{user: a, expected: b}]\r\n\r\nrepeat: 2\r\n";
  const { repo } = await imported({ [SUITE]: before, 'a.jsonl': jsonLines([chat('One'), chat('Two')]) });
  const [head, tail] = before.split('\r\n\r\n');
  const after = repo.read(SUITE);
  expect(after.startsWith(head) && after.endsWith(`\r\n\r\n${tail}`)).toBe(true);
  expect(after).not.toMatch(/[^\r]\n/);

  const edited = after.replace(/id: one-\w+/, 'id: renamed').replace(/Noted\.(?!.*Noted)/s, 'Better.');
  repo.write({ [SUITE]: edited });
  expect((await importInto(repo, 'a.jsonl')).output).toContain('Nothing new');
  expect(repo.read(SUITE)).toBe(edited);
});

test('without a judge, the result is valid, and says how it is scored', async () => {
  const repo = repository({ ...BARE, 'a.json': chat('One'), 'b.json': [chat('Two'), [user('Unanswered')]] });
  expect((await importInto(repo, 'a.json')).output).toContain('No judge is set');
  repo.write({ [SUITE]: { cases: [{ turns: [{ user: 'a', assert: ['notEmpty'] }] }] } });
  expect((await importInto(repo, 'b.json')).output).toMatch(/Skipped b.json:12: it has no answer/);
  expect((await repo.greenroom(['validate'])).output).toContain('2 cases');
});

test('--keep-personal-data keeps it, but never a secret', async () => {
  const repo = repository({ ...JUDGED, 'a.json': chat(`ann@shop.test ${API_KEY}`) }, { OPENAI_API_KEY: API_KEY });
  await importInto(repo, 'a.json', '--keep-personal-data');
  expect(casesOf(repo)[0].turns[0].user).toBe('ann@shop.test ***');
});

test('each bad record is named by its line, and nothing is written', async () => {
  const good = [user('Hi'), asks('find', {}), returns('ok')];
  const files = {
    'cut.jsonl': `${jsonLines([good])}\n{"messages": [\n`,
    'first.jsonl': `{"messages": [{"ro\n${jsonLines([good])}`,
    'shapes.jsonl': jsonLines([good, { text: 'Hi' }, [user('Hi'), returns('ok')], [user(5)], [{ role: 'robot' }]]),
    'pretty.json': [good, { messages: [user([{ type: 'tool_result' }])] }],
    'empty.json': '',
    'latin.json': Buffer.from('[{"role":"user","content":"caf\xe9"}]', 'latin1'),
    'deep.json': `[{"role":"user","content":"a"},${JSON.stringify(asks('a', 0)).replace('"0"', `${'['.repeat(1e4)}${']'.repeat(1e4)}`)}]`,
  };
  const repo = repository({ ...JUDGED, ...files });
  const { code, stderr } = await importInto(repo, ...Object.keys(files), 'absent.json');
  expect(code).toBe(2);
  expect(stderr.match(/^\S+:\d+/gm)).toEqual([
    'cut.jsonl:3',
    'first.jsonl:1',
    ...[2, 3, 4, 5].map((line) => `shapes.jsonl:${line}`),
    'pretty.json:33',
    'empty.json:1',
    'latin.json:1',
    'deep.json:1',
    'absent.json:1',
  ]);
  expect(untracked(repo)).toBe('');
});

test.each([
  ['a param that the agent needs', { 'bot/prompt.md': 'Help {{name}}.' }, 'bot/logs', /\{\{name\}\}.*--param/],
  ['a suite that does not parse', { [SUITE]: 'cases:\n  - a: [\n' }, 'bot/logs', /logs.yaml:\d/],
  ['a suite with an unknown key', { [SUITE]: 'repeet: 2\n' }, 'bot/logs', /logs.yaml:1: Unknown key/],
  ['a suite that is being written', { [`${SUITE}.lock`]: '' }, 'bot/logs', /Another command/],
  ['an unknown agent', {}, 'bat/logs', /Did you mean "bot"/],
  ['a name that is a path', {}, 'bot/..', /cannot name a new suite/],
])('%s stops the import, and nothing is written', async (_, files, into, message) => {
  const records = { 'a.json': [user('Hi'), asks('find', {}), returns('ok')] };
  const repo = repository({ ...promptAgent('Help.', []), ...records, ...files });
  const { code, stderr } = await repo.greenroom(['import', 'a.json', '--into', into]);
  expect([code, untracked(repo)]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});

test('imports at the same time lose no case', async () => {
  const names = ['a', 'b', 'c'];
  const files = names.map((name) => [`${name}.json`, [user(name), asks('find', {}), returns(name)]]);
  const repo = repository({ ...JUDGED, ...Object.fromEntries(files) });
  const ended = await Promise.all(names.map((name) => importInto(repo, `${name}.json`)));
  const saved = names.filter((_, index) => ended[index].code === 0);
  expect(
    casesOf(repo)
      .map(({ turns }) => turns[0].user)
      .sort(),
  ).toEqual(saved);
  expect(readdirSync(repo.path('bot/evals/snapshots/logs'))).toHaveLength(saved.length);
});
