import { fakeModel } from './support/fake-model.mjs';
import { ask } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const step = (file, rest = {}) => ({ prompt: { file, model: 'm' }, ...rest });

test('independent steps run together, later ones read their answers, and an assertion may name a step', async () => {
  const waiting = [];
  // Neither first step is answered until both have been asked.
  const together = () => new Promise((resolve) => waiting.push(resolve) === 2 && waiting.map((release) => release()));
  const model = await fakeModel({
    agent: async ({ system, input }) =>
      system === 'Topic.' || system === 'Mood.'
        ? together().then(() => `{"is":"${system} of ${input}"}`)
        : `${system} ${input}`,
  });
  const assert = [
    { equals: 'Mood. of hi', step: 'mood', path: 'is' },
    { equals: 'Sign for shop. Topic. of hi, {"is":"Mood. of hi"}' },
  ];
  const { code, cases, results } = await repository(
    {
      'flow/greenroom.agent.yaml': {
        steps: {
          reply: { agent: 'writer', input: '{{steps.topic.is}}, {{steps.mood}}', params: { team: '{{owner}}' } },
          topic: step('topic.md'),
          mood: step('mood.md'),
        },
        output: 'reply',
      },
      'flow/topic.md': 'Topic.',
      'flow/mood.md': 'Mood.',
      'flow/evals/main.yaml': { cases: [ask('a', 'hi', { assert }, { params: { owner: 'shop' } })] },
      'writer/greenroom.agent.yaml': step('prompt.md'),
      'writer/prompt.md': 'Sign for {{team}}.',
    },
    model.env,
  ).run();

  expect(code).toBe(0);
  expect(cases.a.attempts[0].turns[0].steps.map(({ name }) => name)).toEqual(['topic', 'mood', 'reply']);
  expect(results.agents[0].use.tokens).toBe(
    model.calls.reduce((total, { usage }) => total + usage.input + usage.output, 0),
  );
});

test('a step that fails is named in the error', async () => {
  const { cases } = await repository({
    'flow/greenroom.agent.yaml': {
      steps: { first: { command: 'echo plain' }, second: { command: 'echo never', input: '{{steps.first.topic}}' } },
    },
    'flow/evals/main.yaml': { cases: [ask('a', 'hi', { assert: [{ notContains: 'x' }] })] },
  }).run();

  expect(cases.a.error).toBe('Step "second": {{steps.first.topic}} has no value in this answer: plain');
});

test('cycles and unknown steps are configuration errors', async () => {
  const reads = (name) => ({ command: 'cat', input: `{{steps.${name}}}` });
  const configs = {
    loop: { steps: { a: reads('b'), b: reads('a') } },
    typo: { steps: { first: { command: 'cat' }, second: reads('frist') } },
    ping: { steps: { a: { agent: 'pong' } } },
    pong: { steps: { a: { agent: 'ping' } } },
    plain: { command: 'cat' },
  };
  const suite = { cases: [ask('a', 'hi', { assert: [{ contains: 'x', step: 'a' }] })] };
  const files = Object.entries(configs).flatMap(([name, config]) => [
    [`${name}/greenroom.agent.yaml`, config],
    [`${name}/evals/main.yaml`, suite],
  ]);
  const { code, stderr } = await repository(Object.fromEntries(files)).run();

  expect(code).toBe(2);
  expect(stderr).toContain('wait for each other in a cycle: a, b');
  expect(stderr).toContain('There is no step "frist". Did you mean "first"?');
  expect(stderr).toContain('ping → pong → ping');
  expect(stderr).toContain('plain/evals/main.yaml:7: The agent has no step "a"');
});
