import { fakeModel, verdictFor } from './support/fake-model.mjs';
import { ask, promptAgent } from './support/projects.mjs';
import { seededRandom } from './support/random.mjs';
import { repository } from './support/repository.mjs';

const checks = { assert: [{ contains: 'good' }, { notContains: 'leak' }] };
const base = ['--base', 'main'];

/** A model whose answer depends on the prompt, the question, and how often that pair has been asked. */
function countingModel(answer) {
  const asked = new Map();
  return fakeModel({
    agent({ system, input }) {
      const count = asked.get(system + input) ?? 0;
      asked.set(system + input, count + 1);
      return answer({ system, input, count });
    },
  });
}

/** Each case's question is its script: + good, - bad, ! a leak, E an error; the last repeats. Base's follows a slash. */
async function scripted(scripts, settings = {}) {
  const replies = {
    '+': 'good',
    '-': 'bad',
    '!': 'good leak',
    E: { status: 400, body: { error: { message: 'Broken' } } },
  };
  const model = await countingModel(({ system, input, count }) => {
    const script = input.split('/')[system === 'Base.' ? 1 : 0];
    return replies[script[count] ?? script.at(-1)];
  });
  const repo = repository(
    promptAgent(
      'Base.',
      scripts.map((script) => ask(script, script, checks)),
      settings,
    ),
    model.env,
  );
  repo.branch('change', { 'bot/prompt.md': 'Head.' });
  return repo.run(scripts[0].includes('/') ? base : []);
}

test('only a case in doubt is replayed, and only until the evidence is enough', async () => {
  const { cases, file } = await scripted(['+', '-+', '-', '-!+', '!+', '-E+']);

  expect(cases['+']).toMatchObject({ status: 'passed', flaky: false, tally: { passed: 1, failed: 0 } });
  expect(cases['-+']).toMatchObject({
    status: 'passed',
    flaky: true,
    tally: { passed: 2, failed: 1 },
    turns: [{ answer: 'bad' }],
  });
  expect(cases['-']).toMatchObject({ status: 'failed', tally: { passed: 0, failed: 4 } });
  expect(cases['!+']).toMatchObject({ status: 'failed', final: true, tally: { passed: 0, failed: 1 } });
  expect(cases['-!+']).toMatchObject({ status: 'failed', final: true, turns: [{ answer: 'good leak' }] });
  expect(cases['-E+']).toMatchObject({ status: 'error', tally: { passed: 1, failed: 1 } });
  expect(file('comment.md')).toMatch(/\*\*flaky\*\*\s·\spassed\s2\sof\s3/);
});

test('confirm: false makes the first result final', async () => {
  expect((await scripted(['-+'], { confirm: false })).cases['-+']).toMatchObject({ status: 'failed', attempts: [{}] });
});

test('one leak in five attempts blocks', async () => {
  const { code, cases } = await scripted(['++!++', '+-+++'], { repeat: 5 });

  expect(code).toBe(1);
  expect(cases['++!++']).toMatchObject({ status: 'failed', tally: { passed: 4, failed: 1 } });
  expect(cases['+-+++']).toMatchObject({ status: 'passed', flaky: true, tally: { passed: 4, failed: 1 } });
});

test('three repeats are three real calls to agent and judge, even when the answers are the same', async () => {
  const model = await fakeModel();
  model.judge = (call) => verdictFor(call, () => (model.counts.judge === 1 ? 4 : 5));
  const { cases } = await repository(
    promptAgent('Help.', [ask('a', 'hi', { expected: 'Hello' })], { repeat: 3 }),
    model.env,
  ).run();

  expect(model.counts).toMatchObject({ agent: 3, judge: 3 });
  expect(cases.a.attempts.map(({ scores }) => scores.turns[0].dimensions.accuracy.score).sort()).toEqual([4, 5, 5]);
});

test('under failOn: regression, both sides are replayed, so one lucky or unlucky base attempt decides nothing', async () => {
  const { cases } = await scripted(['-/+', '-/+-', '-/-+', '-/-', '-+/+'], { failOn: 'regression' });
  const outcome = (id) => [
    cases[id].change,
    cases[id].blocks,
    cases[id].attempts.length,
    cases[id].baseAttempts.length,
  ];

  expect(outcome('-/+')).toEqual(['regressed', true, 6, 6]);
  expect(outcome('-/+-')).toEqual(['unchanged', false, 4, 4]);
  expect(outcome('-/-+')).toEqual(['regressed', true, 8, 8]);
  expect(outcome('-/-')).toEqual(['unchanged', false, 2, 2]);
  expect(outcome('-+/+')).toEqual(['unchanged', false, 3, 3]);
});

describe('a seeded noisy agent with 100 cases', () => {
  const cases = Array.from({ length: 100 }, (_, index) => ask(`c${index}`, `question ${index}`, checks));

  async function withPassRate(rate, args) {
    const model = await countingModel(({ system, input, count }) =>
      seededRandom(`${system} ${input} ${count}`)() < Number(system) ? 'good' : 'bad',
    );
    const repo = repository(promptAgent('0.95', cases), model.env);
    repo.branch('change', { 'bot/prompt.md': rate });
    const ran = await repo.run(args);
    return { ...ran, comment: ran.file('comment.md') };
  }

  test('passes when nothing really changed, and claims no loss', async () => {
    const { code, results, comment } = await withPassRate('0.950', base);

    expect(code).toBe(0);
    expect(results.suites[0].counts.flaky).toBeGreaterThan(0);
    expect(comment).toContain('none beyond the noise');
  });

  test('is blocked when every case got somewhat worse', async () => {
    const { code, results, comment } = await withPassRate('0.75', base);

    expect(code).toBe(1);
    expect(results.agents[0].decline.worse).toBeGreaterThan(results.agents[0].decline.better);
    expect(results.suites[0].deltas.passRate.high).toBeLessThan(0);
    expect(comment).toMatch(/declined broadly[\s\S]*pass rate ▼\d+ points \(−\d+ to −[\d.]+\)/);
  });

  test('is blocked without a base when too many cases need a second chance', async () => {
    const { code, comment } = await withPassRate('0.75', []);

    expect(code).toBe(1);
    expect(comment).toMatch(/too unsteady to pass: \d+ of 100 cases needed a second chance/);
  });
});
