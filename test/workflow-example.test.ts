import { exampleRepository } from './support/examples.mjs';
import { fakeModel } from './support/fake-model.mjs';

const TEAMS = { charged: 'billing', parcel: 'delivery', password: 'account' };

function agent({ system, input }) {
  if (system.startsWith('Say which team')) return TEAMS[/charged|parcel|password/.exec(input)[0]];
  return system.startsWith('Shorten') ? input.slice(0, 30) : `A long draft from ${system.slice(0, 25)} about: ${input}`;
}

test('the triage example reports the tokens and cost of its marked step alone', async () => {
  const model = await fakeModel({ agent });
  const repo = exampleRepository('triage', model.env);
  const prices = { 'gpt-6.1-sol': { input: 2, output: 10 }, 'gpt-6-luna': { input: 1, output: 3 } };
  repo.write({ 'greenroom.yaml': `${repo.read('greenroom.yaml')}prices: ${JSON.stringify(prices)}\n` });

  const { code, results } = await repo.run();

  expect(code).toBe(0);
  expect(model.counts.agent).toBe(9);
  const drafts = model.calls.filter(({ system }) => system.startsWith('You work in'));
  const costOf = ({ usage }) => (2 * usage.input + 10 * usage.output) / 1e6;
  const total = (measure) => drafts.reduce((sum, call) => sum + measure(call), 0);
  expect(results.cases).toHaveLength(3);
  for (const { script, attempts } of results.cases) {
    const draft = drafts.find(({ input }) => input === script[0].user);
    const [turn] = attempts[0].turns;
    expect(draft.system).toContain(`the ${turn.steps[0].answer} team`);
    expect(turn.answer).toBe(turn.steps[1].answer.slice(0, 30));
    expect(turn.usage).toMatchObject({ inputTokens: draft.usage.input, outputTokens: draft.usage.output });
    expect(turn.cost).toBeCloseTo(costOf(draft), 12);
  }
  expect(results.agents[0].use).toEqual({
    tokens: total(({ usage }) => usage.input + usage.output),
    cost: expect.closeTo(total(costOf), 12),
  });
  expect(results.run.spent.agent.calls).toBe(9);
});
