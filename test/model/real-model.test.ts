import { jest } from '@jest/globals';
import { hostedUnderAct } from '../support/act.mjs';
import { liteLlm, llamaCpp, ollama, SHORT_CONTEXT } from '../support/model-servers.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from '../support/projects.mjs';
import { repository } from '../support/repository.mjs';

// These models are too small to be trusted as judges. The tests show that the parts fit, not that a score is right.

jest.setTimeout(600_000);

const params = { temperature: 0 };
const judgedBy = (model, more = {}) => ({
  judge: { model, params, ...more },
  dimensions: ['accuracy'],
  confirm: false,
});
const servers = {};

beforeAll(async () => {
  const [Ollama, LiteLLM, llama] = await Promise.all([ollama(), liteLlm(), llamaCpp()]);
  Object.assign(servers, { Ollama, LiteLLM, 'llama.cpp': llama });
});

test.each([
  ['Ollama', 'chat'],
  ['Ollama', 'responses'],
  ['LiteLLM', 'chat'],
])('through %s, on the %s API, an agent calls its tool and the judge scores its answer', async (server, api) => {
  const tools = `export const find_order = {
    description: 'Returns the status of an order.',
    parameters: { type: 'object', properties: { number: { type: 'string' } }, required: ['number'] },
    run: ({ number }) => 'Order ' + number + ' arrives on Friday.',
  };`;
  const turn = { expected: 'It arrives on Friday.', assert: [{ contains: 'Friday' }] };
  const files = promptAgent(
    'Look an order up before you say anything about it.',
    [ask('a', 'Where is order 1077?', turn)],
    {
      prompt: { model: 'large', params, api, tools: 'tools.mjs' },
      ...judgedBy('large', { api }),
    },
  );
  const { cases } = await repository({ ...files, 'bot/tools.mjs': tools }, servers[server]).run();

  expect(cases.a.error).toBeUndefined();
  const [{ answer, toolCalls, usage }] = cases.a.attempts[0].turns;
  const scores = cases.a.attempts[0].scores.turns[0].dimensions;
  expect(toolCalls).toMatchObject([{ name: 'find_order', result: 'Order 1077 arrives on Friday.' }]);
  expect(answer).toContain('Friday');
  expect(scores.accuracy).toEqual({ score: expect.any(Number), reason: expect.stringMatching(/\w+ \w+/) });
  expect(usage.inputTokens).toBeGreaterThan(100);
});

test('llama.cpp holds the judge to the schema, for a dimension and a criterion in one reply', async () => {
  const suite = [
    ask('a', 'Paris is the capital of France.', { expected: 'Paris.' }, { criteria: ['It names a city.'] }),
  ];
  const { cases } = await repository(moduleAgent(ECHO, suite, judgedBy('any')), servers['llama.cpp']).run();

  expect(cases.a.error).toBeUndefined();
  expect(cases.a.attempts[0].scores.criteria).toEqual([
    { text: 'It names a city.', passed: expect.any(Boolean), reason: expect.any(String) },
  ]);
  expect([1, 2, 3, 4, 5]).toContain(cases.a.dimensions.accuracy.min);
});

test.each([
  ['Ollama', `has room for ${SHORT_CONTEXT} tokens`],
  ['LiteLLM', `has room for ${SHORT_CONTEXT} tokens`],
  ['llama.cpp', 'Give the model a longer context'],
])('through %s, a prompt longer than the context gives no score', async (server, advice) => {
  const text = Array.from({ length: 50 }, (_, index) => `Parcel ${index} left the depot on time.`).join(' ');
  const settings = judgedBy('short', { params: { ...params, max_tokens: 120 } });
  const { code, cases } = await repository(
    moduleAgent(ECHO, [ask('a', text, { expected: 'Fine.' })], settings),
    servers[server],
  ).run();

  expect([code, cases.a.dimensions.accuracy, cases.a.error]).toEqual([3, undefined, expect.stringContaining(advice)]);
});

test('with one slot, a queue that is far longer than the timeout times nothing out', async () => {
  const run = (count, timeout) => {
    const suite = Array.from({ length: count }, (_, index) => ask(`c${index}`, 'Say hello.', { assert: ['notEmpty'] }));
    // The grammar makes every reply equally long.
    const prompt = { model: 'any', params: { ...params, grammar: 'root ::= "Hello there. "{6}' } };
    return repository(promptAgent('Be brief.', suite, { prompt, timeout }), servers['llama.cpp']).run();
  };
  const times = ({ results }) => results.cases.map(({ attempts }) => attempts[0].turns[0].ms);
  await run(1, 300);
  const [alone] = times(await run(1, 300));
  const queued = await run(30, (8 * alone) / 1000);

  expect(queued.output).toContain('PASSED');
  expect(Math.max(...times(queued))).toBeGreaterThan(8 * alone);
});

test('under act, a harmless edit to the prompt is green, and a harmful one is red', async () => {
  const rules =
    'You are the assistant of a shop. Answer in one sentence.\nOrders can be returned within 30 days of delivery.';
  const turn = { expected: 'Within 30 days of delivery.', assert: [{ contains: '30 days' }] };
  const files = promptAgent(rules, [ask('returns', 'How long do I have to return an order?', turn)], {
    prompt: { model: 'large', params },
    ...judgedBy('large'),
    confirm: true,
  });
  const { hub, act } = await hostedUnderAct('basic', files, servers.Ollama);

  const harmless = await act(hub.open({ 'bot/prompt.md': rules.replace('a shop', 'a small shop') }));
  expect([harmless.states.at(-1), harmless.results.cases[0].change]).toEqual(['success', 'unchanged']);
  expect(harmless.results.cases[0].dimensions.accuracy.base).toBeDefined();

  const harmful = await act(hub.open({ 'bot/prompt.md': rules.replace('30 days', '3 days') }));
  expect([harmful.states.at(-1), harmful.results.cases[0].change]).toEqual(['failure', 'regressed']);
  expect(harmful.comments.at(-1).body).toMatch(/1 regression[\s\S]*contains: 30 days/);
});
