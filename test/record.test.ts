import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import { API_KEY, fakeModel } from './support/fake-model.mjs';
import { ask, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository, scratchFolder } from './support/repository.mjs';
import { KINDS, toolAgent } from './support/tool-agents.mjs';

const SUITE = 'bot/evals/main.yaml';
const SIMILAR = { dimensions: ['similarity'] };
const STOCK = `export default async ({ input }, { tool }) => {
  if (input === 'crash') throw new Error('broken');
  const count = await tool('count', { item: input }, () => Number(process.env.STOCK));
  return { answer: count + ' ' + input, usage: { inputTokens: count, outputTokens: 1 } };
};`;
const casesOf = (repo) => parse(repo.read(SUITE)).cases;
const record = (repo, args, input, env) => repo.greenroom(['record', ...args], { input, env });
const stockroom = (files) => repository({ ...moduleAgent(STOCK, [], SIMILAR), ...files }, { STOCK: '9' });

test.each(KINDS)("a %s agent's first suite is recorded, and replays with no live call", async (kind) => {
  const log = join(scratchFolder(), 'live');
  const { files, env } = await toolAgent(kind, log);
  const repo = repository(files, env);
  expect(await record(repo, ['bot/main'], 'a b\r\n\r\nc')).toMatchObject({ code: 0, stderr: '' });
  const [{ turns, now }] = casesOf(repo);
  expect(turns.map(({ expected }) => expected)).toEqual(['live a, live b', 'live c']);
  expect(turns[1].assert).toEqual([{ toolCalled: { name: 'find', arguments: { id: 'c' } } }]);
  expect([turns[0].baseline.ms, now]).toEqual([expect.any(Number), expect.stringMatching(/^\d{4}-.*Z$/)]);

  expect((await repo.run()).code).toBe(0);
  expect(readFileSync(log, 'utf8')).toBe('a\nb\nc\n');
});

test('params, the date, corrections and baselines are saved', async () => {
  const model = await fakeModel({
    agent: ({ system, input }) => ({ text: `${system} ${input}`, usage: { input: 30, output: 12 } }),
  });
  const repo = repository(promptAgent('{{id}} {{now}}', []), model.env);
  const refused = await record(repo, ['bot/main'], 'Hi\n');
  expect([refused.code, model.calls]).toEqual([2, []]);
  expect(refused.stderr).toContain('--param');

  const input = 'One\n/fix Better,\\\nin two lines.\n//two\nThree\n/skip\n/save\nNot sent\n';
  await record(repo, ['bot/main/mine', '--param', 'id=215', '--now', '2026-03-01'], input);
  const [saved] = casesOf(repo);
  expect(saved).toMatchObject({ id: 'mine', params: { id: 215 }, now: '2026-03-01T00:00:00.000Z' });
  expect(saved.turns.map(({ user, expected, baseline }) => [user, expected, baseline.tokens])).toEqual([
    ['One', 'Better,\nin two lines.', 42],
    ['/two', '215 2026-03-01T00:00:00.000Z /two', 42],
    ['Three', undefined, 42],
  ]);
});

test('secrets are neither shown nor saved, and the case replays after they are rotated', async () => {
  const source = `export default async ({ input }, { tool }) => {
    const key = process.env.OPENAI_API_KEY;
    return input + ' ' + await tool('call', { key, page: 1 }, () => 'used ' + key);
  };`;
  const repo = repository(moduleAgent(source, [], SIMILAR), { OPENAI_API_KEY: API_KEY });
  const { output } = await record(repo, ['bot/main/a'], `Use ${API_KEY}\n`);
  const written = output + repo.read(SUITE) + repo.read('bot/evals/snapshots/main/a.json');
  expect(written).toContain('used ***');
  expect(written).not.toContain(API_KEY);
  expect((await repo.run([], { env: { OPENAI_API_KEY: 'sk-another-0123456789' } })).code).toBe(0);
});

test.each([
  ['/quit', 'nuts\n/quit\n', 0],
  ['no input', '', 0],
  ['a crash', 'nuts\ncrash\n', 3],
  ['a mistyped command', 'nuts\n/fxi 3 nuts\n', 3],
])('after %s, nothing is saved', async (_, input, code) => {
  const repo = stockroom();
  expect(await record(repo, ['bot/main'], input)).toMatchObject({
    code,
    stdout: expect.stringContaining('Nothing was saved'),
  });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.each([
  ['an edit made meanwhile is kept', '# Edited\n', (repo) => repo.read(SUITE), /^# Edited\ncases:.*9 nuts/s],
  ['a suite broken meanwhile costs no turn', 'cases: [\n', (_, { stderr }) => stderr, /to paste.*expected: 9 nuts/s],
])('%s', async (_, text, result, expected) => {
  const repo = stockroom();
  const { child, printed, finished } = repo.start(['record', 'bot/main'], { input: null });
  child.stdin.write('nuts\n');
  while (!printed().includes('agent> ')) await sleep(50);
  repo.write({ [SUITE]: text });
  child.stdin.end();
  const ended = await finished;
  expect(result(repo, ended)).toMatch(expected);
});

test.each([[{}], [{ live: ['add'] }]])(
  'a tool that writes to a file snapshot still runs on replay, with %j',
  async (more) => {
    const source = `import { appendFileSync, readFileSync } from 'node:fs';
    export default async ({ input, files }, { tool }) => {
      await tool('add', { input }, () => appendFileSync(files.list, input));
      return await tool('greet', {}, () => 'Now') + ' ' + readFileSync(files.list, 'utf8');
    };`;
    const suite = { snapshot: { files: { list: 'list' }, ...more }, assert: [{ contains: 'nuts' }] };
    const repo = repository({ ...moduleAgent(source, suite, SIMILAR), 'bot/evals/list': '' });
    const { stdout } = await record(repo, ['bot/main'], 'nuts\n');
    expect(stdout).toContain(more.live ? '1 tool result' : 'will run live');
    expect((await repo.run()).code).toBe(0);
  },
);

describe('refreshing', () => {
  const BEFORE = `# Stock
snapshot: { tools: shared.json }
cases:
  - id: own   # its own file
    snapshot: { tools: own.json }
    turns:
      - user: nuts
        expected: '1 nuts'
        baseline: { tokens: 2, ms: 5 }  # measured

  - id: sharing
    turns:
      - { user: bolts, assert: [notEmpty] }
  - { id: off, enabled: false, turns: [{ user: crash }] }
`;
  const count = (item, result) => [{ name: 'count', arguments: { item }, result }];
  const files = { [SUITE]: BEFORE, 'bot/evals/own.json': count('nuts', 1), 'bot/evals/shared.json': count('bolts', 3) };
  const timeless = (repo) => repo.read(SUITE).replace(/ms: \d+/g, 'ms: 5');
  const json = (repo, file) => JSON.parse(repo.read(`bot/evals/${file}`));

  test('renews baselines and snapshots, and leaves every other byte', async () => {
    const repo = stockroom({ ...files, 'bot/evals/own.json': 'not JSON' });
    expect((await record(repo, ['bot', '--refresh'])).code).toBe(0);
    expect(timeless(repo)).toBe(
      BEFORE.replace('tokens: 2', 'tokens: 10').replace(
        '[notEmpty] }',
        '[notEmpty], baseline: { tokens: 10, ms: 5 } }\n    snapshot: { tools: snapshots/main/sharing.json }',
      ),
    );
    expect(['own.json', 'shared.json', 'snapshots/main/sharing.json'].map((file) => json(repo, file))).toEqual([
      count('nuts', 9),
      count('bolts', 3),
      count('bolts', 9),
    ]);
  });

  test('replaces expected answers only when asked, and can keep to the snapshot', async () => {
    const repo = stockroom({ ...files, 'bot/evals/own.json': count('nuts', 4) });
    await record(repo, ['bot/main/own', '--expected', '--keep-snapshots']);
    expect(timeless(repo)).toBe(BEFORE.replace("'1 nuts'", "'4 nuts'").replace('tokens: 2', 'tokens: 5'));
    expect(json(repo, 'own.json')).toEqual(count('nuts', 4));
  });

  test('leaves a case that fails as it was, and refreshes the rest', async () => {
    const cases = ['crash', 'nuts'].map((id) => ask(id, id, { expected: 'old' }));
    const repo = stockroom({ [SUITE]: { cases } });
    const { code, stderr } = await record(repo, ['bot/main/crash', 'bot/main/nuts']);
    expect([code, stderr]).toEqual([3, expect.stringContaining('bot/main/crash is left as it was')]);
    expect(casesOf(repo)[0]).toEqual(cases[0]);
    expect(casesOf(repo)[1].turns[0]).toMatchObject({ expected: 'old', baseline: { tokens: 10 } });
  });

  test('writes nothing over a suite that changed meanwhile', async () => {
    const suite = `hooks: { afterAttempt: 'echo "# Edited" >> main.yaml' }\n${BEFORE}`;
    const repo = stockroom({ ...files, [SUITE]: suite });
    const { code, stderr } = await record(repo, ['bot/main/own']);
    expect([code, stderr]).toEqual([3, expect.stringContaining('has changed since it was read')]);
    expect([repo.read(SUITE), json(repo, 'own.json')]).toEqual([`${suite}# Edited\n`, count('nuts', 1)]);
  });
});
