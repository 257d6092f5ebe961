import { fakeModel } from './support/fake-model.mjs';
import { bot, hosted } from './support/hosted.mjs';
import { ask, moduleAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const WORKFLOW = '.github/workflows/ci.yml';
const workflow = (env, job = {}, checkout = 'v5') => ({
  [WORKFLOW]: {
    on: 'pull_request',
    jobs: { gate: { ...job, steps: [{ uses: `actions/checkout@${checkout}` }, { uses: 'owner/greenroom@v1', env }] } },
  },
});
const answerByModel = { agent: ({ body }) => (body.model === 'large' ? 'ok' : 'no') };
const byModel = bot({ prompt: { model: '${AGENT_MODEL}' }, failOn: 'regression' });
const modelsAsked = ({ calls }) => [...new Set(calls.map(({ body }) => body.model))].sort();

test('a pull request that changes the model in the workflow runs the agent, against the old model', async () => {
  const hub = await hosted({ ...byModel, ...workflow({ AGENT_MODEL: 'large' }) }, answerByModel);

  const ran = await hub.run(hub.open(workflow({ AGENT_MODEL: 'small' })), { env: { AGENT_MODEL: 'small' } });

  expect([ran.code, modelsAsked(ran)]).toEqual([1, ['large', 'small']]);
  expect(ran.results.agents[0].reason).toBe('the workflow changes AGENT_MODEL');
  expect(ran.results.cases.map(({ change }) => change)).toEqual(['regressed', 'regressed']);
});

test('another edit to the workflow, or another key, runs nothing', async () => {
  const hub = await hosted(
    { ...byModel, ...workflow({ AGENT_MODEL: 'large', OPENAI_API_KEY: '${{ secrets.A }}' }) },
    answerByModel,
  );
  const edited = workflow({ AGENT_MODEL: 'large', OPENAI_API_KEY: '${{ secrets.B }}' }, {}, 'v6');

  const ran = await hub.run(hub.open(edited), { env: { AGENT_MODEL: 'large' } });

  expect([ran.code, ran.calls]).toEqual([0, []]);
});

test.each([
  ['a variable of the repository', (model) => workflow({ AGENT_MODEL: `\${{ vars.${model} }}` })],
  [
    'a matrix',
    (model) => workflow({ AGENT_MODEL: '${{ matrix.model }}' }, { strategy: { matrix: { model: [model] } } }),
  ],
  [
    'a script',
    (model) => ({ [WORKFLOW]: { jobs: { gate: { steps: [{ run: `echo AGENT_MODEL=${model} >> $GITHUB_ENV` }] } } } }),
  ],
])('where the old value came from %s, base excuses nothing', async (_, choosing) => {
  const model = await fakeModel(answerByModel);
  const repo = repository({ ...byModel, ...choosing('large') }, { ...model.env, AGENT_MODEL: 'small' });
  repo.branch('change', choosing('small'));

  const { code, output } = await repo.run(['--base', 'main']);

  expect(code).toBe(1);
  expect(output).toContain('no longer gives AGENT_MODEL the value that base ran with');
});

test.each([
  ['changes', { TONE: 'kind' }, { TONE: 'rude' }, 'kind'],
  ['adds', {}, { TONE: 'rude' }, 'unset'],
  ['removes', { TONE: 'kind' }, {}, 'kind'],
])(
  'a process is not reused when the workflow %s a variable that it only inherits',
  async (_, before, after, onBase) => {
    const source = "export default () => process.env.TONE ?? 'unset';";
    const repo = repository({
      ...moduleAgent(source, [ask('a', 'Hi', { assert: ['notEmpty'] })], { watch: [] }),
      ...workflow(before),
    });
    await repo.run([], { env: before });
    repo.branch('change', workflow(after));

    const { cases } = await repo.run(['--base', 'main', '--reuse'], { env: after });

    expect(cases.a.attempts).toMatchObject([{ turns: [{ answer: after.TONE ?? 'unset' }] }]);
    expect(cases.a.baseAttempts).toMatchObject([{ from: expect.any(String), turns: [{ answer: onBase }] }]);
  },
);

test("a new key is not sent to base's old endpoint", async () => {
  const [old, model] = [await fakeModel(), await fakeModel({ agent: () => 'ok' })];
  const using = ({ url }, secret) => workflow({ OPENAI_BASE_URL: url, OPENAI_API_KEY: `\${{ secrets.${secret} }}` });
  const repo = repository({ ...bot(), ...using(old, 'OLD') }, model.env);
  repo.branch('change', using(model, 'NEW'));

  const { results } = await repo.run(['--base', 'main']);

  expect([results.agents[0].reason, old.calls]).toEqual(['the workflow changes OPENAI_BASE_URL', []]);
});

test("a fork's edit to a workflow earns no green from the relay", async () => {
  const hub = await hosted({ ...byModel, ...workflow({ AGENT_MODEL: 'large' }) });
  const opened = hub.open(workflow({ AGENT_MODEL: 'small' }), { fork: true });

  await hub.relay(await hub.run(opened, { env: { AGENT_MODEL: 'small' } }));

  expect(hub.state(opened)).toBe('error');
});
