import { API_KEY, fakeModel } from './support/fake-model.mjs';
import { ask, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const PATCH = '--- a/bot/prompt.md\n+++ b/bot/prompt.md\n@@ -1 +1 @@\n-Be curt.\n+Say please.';

async function afterRegression() {
  const model = await fakeModel({ agent: ({ system }) => system });
  const cases = ['a', 'b'].map((id) => ask(id, id, { assert: [{ contains: 'please' }] }));
  const repo = repository(promptAgent('Say please.\n', cases, { watch: ['*.txt'] }), model.env);
  repo.branch('curt', {
    'bot/prompt.md': 'Be curt.\n',
    'bot/notes.txt': `key: ${API_KEY}`,
    'README.md': 'Unrelated words.',
  });
  await repo.run(['--base', 'main']);
  return { model, repo };
}

test("analyze gives a model the failures, base's answers and the footprint's diff, and changes nothing", async () => {
  const { model, repo } = await afterRegression();
  const stored = repo.read('.greenroom/latest/results.json');
  const group = {
    cases: ['bot/main/a', 'bot/main/b'],
    cause: 'The prompt lost its manners.',
    blame: 'agent',
    fix: 'Put them back.',
    patch: PATCH,
  };
  model.judge = () => JSON.stringify({ groups: [group] });
  const { code, stdout } = await repo.greenroom(['analyze']);

  expect(code).toBe(0);
  expect(stdout).toMatch(
    /A suggestion[\s\S]*The agent looks wrong: bot\/main\/a, bot\/main\/b[\s\S]*\+Say please\.[\s\S]*git apply/,
  );
  const sent = JSON.parse(model.calls.at(-1).input);
  expect(sent.failures[0].turns[0]).toMatchObject({
    answer: 'Be curt.\n',
    baseAnswer: 'Say please.\n',
    broke: [expect.stringContaining('contains: please')],
  });
  expect(sent.diff).toMatch(/\+key: \*\*\*[\s\S]*\+Be curt\./);
  expect(sent.diff).not.toContain('Unrelated');
  expect(repo.read('.greenroom/latest/results.json')).toBe(stored);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('an analysis about cases that do not exist is an error', async () => {
  const { model, repo } = await afterRegression();
  model.judge = () =>
    JSON.stringify({ groups: [{ cases: ['other'], cause: '', blame: 'test', fix: '', patch: null }] });
  const { code, stderr } = await repo.greenroom(['analyze']);

  expect(code).toBe(3);
  expect(stderr).toContain('no usable analysis');
});

test('analyze sends no file of variables, whatever it is called', async () => {
  const model = await fakeModel({ judge: () => '{}' });
  const repo = repository(
    {
      'greenroom.yaml': { judge: { model: 'judge-model' } },
      'bot/greenroom.agent.yaml': { command: 'sh agent.sh prod.env settings' },
      'bot/agent.sh': 'echo Go away.',
      'bot/prod.env': 'REGION=north-pole',
      'bot/settings': '# Live\nexport TENANT=south-pole\n',
      'bot/evals/main.yaml': { confirm: false, cases: [ask('a', 'a', { assert: [{ contains: 'please' }] })] },
    },
    model.env,
  );
  repo.branch('change', { 'bot/prod.env': 'REGION=west-pole' });
  await repo.run(['--base', 'main']);

  await repo.greenroom(['analyze']);

  expect(model.calls[0].input).toContain('Go away.');
  expect(model.calls[0].input).not.toContain('-pole');
});
