import { fakeModel } from './support/fake-model.mjs';
import { ask, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const cases = ['steady', 'wobbly'].map((id) => ask(id, id, { expected: 'Hello' }));

async function calibrating(labels) {
  let gradings = 0;
  const score = ({ user, answer }) => (user === 'wobbly' ? 3 + (gradings++ % 2) : Number(answer) || 5);
  const model = await fakeModel({ score });
  const repo = repository(
    { ...promptAgent('Help.', cases, { dimensions: ['accuracy'] }), 'labels.csv': labels },
    model.env,
  );
  return {
    model,
    calibrate: (...args) => repo.greenroom(['calibrate', '--runs', '4', '--labels', 'labels.csv', ...args]),
  };
}

test("calibrate reports pass rates, the judge's agreement with itself and with labels, and thresholds", async () => {
  const { model, calibrate } = await calibrating(
    'User,Expected,Answer,Accuracy\nq,e,5,5\nq,e,4,5\nq,e,1,1\nq,e,5,2\nq,e,5,\n',
  );
  const figures = JSON.parse((await calibrate('--json')).stdout);

  expect(model.counts).toMatchObject({ agent: 8, judge: 8 + 6 + 4 });
  expect(figures.cases).toEqual([
    { key: 'bot/main/steady', passed: 4, failed: 0 },
    { key: 'bot/main/wobbly', passed: 2, failed: 2 },
  ]);
  expect(figures.judge.accuracy).toMatchObject({ answers: 2, flips: 0.5 });
  expect(figures.labels.accuracy).toEqual({
    answers: 4,
    sameScore: 0.5,
    withinOne: 0.75,
    sameVerdict: 0.75,
    kappa: 0.5,
    wronglyPassed: 1,
    wronglyFailed: 0,
  });
  expect(figures.thresholds.bot).toEqual({ accuracy: { min: 3 }, tokens: { max: 5 } });
  expect((await calibrate()).stdout).toMatch(
    /bot\/main\/wobbly +2 of 4 +50%[\s\S]*thresholds:\n {2}accuracy: \{ min: 3 \}/,
  );
});

test('a faulty label is named by its line before anything is spent', async () => {
  const { model, calibrate } = await calibrating('user,expected,answer,accuracy\nq,e,a,good\n');
  const { code, stderr } = await calibrate();

  expect([code, model.calls.length]).toEqual([2, 0]);
  expect(stderr).toContain('labels.csv:2: "accuracy" must be a score from 1 to 5');
});
