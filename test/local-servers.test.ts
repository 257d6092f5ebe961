import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { WholePrompt } from '../src/model/whole-prompt.js';
import { fakeModel, verdictFor } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

/** What Ollama and llama.cpp do that hosted models do not. `npm run test:model` meets the real ones. */

const judge = { judge: { model: 'judge-model' }, confirm: false };
const cases = (count, turn) => Array.from({ length: count }, (_, index) => ask(`c${index}`, `q${index}`, turn));
const long = (words) => ask('a', 'word '.repeat(words), { expected: 'Hello' });

/** Accepts every request, and answers one at a time. */
function oneSlot(ms, answer) {
  let queue = Promise.resolve();
  return (call) => {
    queue = queue.then(() => sleep(ms));
    return queue.then(() => answer(call));
  };
}

describe("time in a server's own queue does not count", () => {
  const viaFetch = `export default async ({ messages }) => {
    const headers = { authorization: 'Bearer ' + process.env.OPENAI_API_KEY };
    const reply = await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', headers, body: JSON.stringify({ messages }) });
    return (await reply.json()).choices[0].message.content;
  };`;

  test.each([
    ['a prompt agent', promptAgent('Help.', cases(12, { assert: ['notEmpty'] }), { timeout: 4 })],
    ['a module', moduleAgent(viaFetch, cases(12, { assert: ['notEmpty'] }), { timeout: 4 })],
    ['the judge', moduleAgent(ECHO, cases(12, { expected: 'Hi' }), { ...judge, timeout: 4 })],
  ])('against %s', async (_, files) => {
    const model = await fakeModel({
      agent: oneSlot(700, () => 'ok'),
      judge: oneSlot(700, (call) => verdictFor(call, () => 5)),
    });

    expect(await repository(files, model.env).run()).toMatchObject({ code: 0 });
    expect(model.calls).toHaveLength(12);
  });

  test('and a request that is never answered still times out', async () => {
    const model = await fakeModel({ agent: ({ input }) => (input === 'q0' ? new Promise(() => {}) : 'ok') });
    const ran = await repository(
      promptAgent('Help.', cases(3, { assert: ['notEmpty'] }), { timeout: 2 }),
      model.env,
    ).run();

    expect([ran.cases.c0.error, ran.cases.c1.status]).toEqual([
      expect.stringContaining('timed out after 2 s'),
      'passed',
    ]);
  });
});

describe('a judge with a short context', () => {
  const tokensOf = ({ messages }) => JSON.stringify(messages).split(/\W+/).length;
  /** It keeps what fits, says nothing, and gives full marks. */
  const cutting = (context) => (call) => ({
    text: verdictFor(call, () => 5),
    usage: { input: Math.min(context, tokensOf(call)), output: 100 },
  });

  test.each([
    ['half of the prompt', 700, 1_000],
    ['a twentieth of the prompt', 2_048, 1_000],
    ['the start of the prompt while it wrote its reply', 4_096, 1_940],
  ])('gives no score when it silently dropped %s', async (_, context, words) => {
    const model = await fakeModel({ judge: cutting(context) });
    const { code, cases } = await repository(moduleAgent(ECHO, [long(words)], judge), model.env).run();

    expect([code, cases.a.dimensions.accuracy]).toEqual([3, undefined]);
    expect(cases.a.error).toContain(`has room for ${context} tokens`);
  });

  test('is believed when there was room, at the cost of one more call however many cases there are', async () => {
    const model = await fakeModel({ judge: cutting(8_192) });
    const suite = ['a', 'b', 'c'].map((id) => ({ ...long(1_940), id }));

    expect((await repository(moduleAgent(ECHO, suite, judge), model.env).run()).code).toBe(0);
    expect(model.counts.judge).toBe(4);
  });

  test('that refuses a long prompt is believed on one that just fits, and its refusal says what to do', async () => {
    const refusal = { status: 400, body: { error: { message: 'request exceeds the available context size' } } };
    const model = await fakeModel({ judge: (call) => (tokensOf(call) > 4_300 ? refusal : cutting(4_300)(call)) });
    const ran = await repository(moduleAgent(ECHO, [long(1_940), { ...long(3_000), id: 'b' }], judge), model.env).run();

    expect([ran.cases.a.status, ran.cases.b.error]).toEqual(['passed', expect.stringContaining('a longer context')]);
  });
});

test('a verdict whose reason is only dots is not a score', async () => {
  const model = await fakeModel({ score: () => ({ reason: '...', score: 5 }) });
  const { cases } = await repository(moduleAgent(ECHO, [long(1)], judge), model.env).run();

  expect(cases.a.error).toContain('gave no reason');
});

test('whatever came before, an Ollama verdict is used exactly when its prompt and reply fit the context', async () => {
  const calls = fc.array(
    fc.record({ words: fc.integer({ min: 300, max: 6_000 }), output: fc.integer({ min: 1, max: 400 }) }),
    { maxLength: 8 },
  );
  const property = fc.asyncProperty(fc.integer({ min: 512, max: 5_000 }), calls, async (context, asked) => {
    const wholePrompt = new WholePrompt();
    for (const { words, output } of asked) {
      const send = async ({ items: [{ content }] }) => ({
        server: 'fp_ollama',
        usage: { inputTokens: Math.min(context, content.trim().split(/\s+/).length), outputTokens: output },
      });
      const request = { items: [{ role: 'system', content: 'ab '.repeat(words) }] };
      const isUsed = await wholePrompt.check(request, await send(request), send).then(
        () => true,
        () => false,
      );

      expect(isUsed).toBe(words + output <= context);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
