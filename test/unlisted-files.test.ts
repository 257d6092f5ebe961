import { chmodSync } from 'node:fs';
import { ask, moduleAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const reads = (path) =>
  `import { readFileSync } from 'node:fs';\nexport default () => readFileSync('${path}', 'utf8');`;
const isKind = { confirm: false, cases: [ask('a', 'Hi', { assert: [{ contains: 'kind' }] })] };

test('dropping the executable bit of a command makes its stored passes stale', async () => {
  const repo = repository({
    'bot/greenroom.agent.yaml': { command: './agent.sh' },
    'bot/agent.sh': '#!/bin/sh\necho kind',
    'bot/evals/main.yaml': isKind,
  });
  chmodSync(repo.path('bot/agent.sh'), 0o755);
  repo.commit();
  expect((await repo.run()).code).toBe(0);

  chmodSync(repo.path('bot/agent.sh'), 0o644);
  expect((await repo.run(['--reuse'])).code).toBe(3);
  repo.branch('change');
  expect((await repo.run(['--base', 'main', '--reuse'])).code).toBe(3);
});

test.each(['/generated', '/generated/**', '/**/*.txt'])(
  'an agent that watches the ignored %s runs, and is reused only while that is the same',
  async (glob) => {
    const repo = repository({
      ...moduleAgent(reads('../generated/tone.txt'), isKind, { watch: [glob] }),
      '.gitignore': 'generated\n',
      'notes.txt': '',
    });
    repo.branch('change', { 'templates/tone.md': 'The source of the generated file.' });
    const run = (tone) => repo.write({ 'generated/tone.txt': tone }).run(['--base', 'main', '--reuse']);

    expect((await run('kind')).results.agents[0].reason).toBe('git cannot tell whether generated/tone.txt changed');
    expect((await run('kind')).cases.a.attempts).toMatchObject([{ from: expect.any(String) }]);
    expect((await run('rude')).code).toBe(1);
  },
);

test('an ignored file makes stored passes stale for an agent without "watch", unless it is a log or is listed with "!"', async () => {
  const files = { ...moduleAgent(reads('../data/tone.txt'), isKind), '.gitignore': 'data\n*.log\n' };
  const repo = repository(files).write({ 'data/tone.txt': 'kind' });
  const isReused = async (edits) => (await repo.write(edits).run(['--reuse'])).cases.a.attempts[0].from !== undefined;
  await repo.run();

  expect(await isReused({ 'debug.log': 'Words.' })).toBe(true);
  expect(await isReused({ 'data/tone.txt': 'very kind' })).toBe(false);
  await isReused({ 'bot/greenroom.agent.yaml': { module: 'agent.mjs', watch: ['/**', '!/data/memory.db'] } });
  expect(await isReused({ 'data/memory.db': 'Rows.' })).toBe(true);
});

test('an agent that watches a folder in a submodule runs when the submodule moves', async () => {
  const shared = repository({ 'prompts/tone.txt': 'kind' });
  const repo = repository(moduleAgent(reads('../shared/prompts/tone.txt'), isKind, { watch: ['/shared/prompts/**'] }));
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', shared.root, 'shared');
  repo.commit();
  await repo.run();
  shared.commit({ 'prompts/tone.txt': 'rude' });
  repo.git('-C', 'shared', 'pull', '--quiet');
  repo.branch('change');

  const { code, cases } = await repo.run(['--base', 'main', '--reuse']);

  expect([code, cases.a.change]).toEqual([1, 'regressed']);
  expect(cases.a.baseAttempts[0].from).toBeDefined();
});
