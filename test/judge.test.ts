import { API_KEY, fakeModel, verdictFor } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const judged = { expected: 'A good answer.' };
const judge = { judge: { model: 'judge-model' } };
const many = (count, turn = judged) =>
  Array.from({ length: count }, (_, index) => ask(`c${index}`, `question ${index}`, turn));

async function runJudged(options, cases = [ask('a', 'hi', judged)], settings = {}) {
  const model = await fakeModel(options);
  const ran = await repository(moduleAgent(ECHO, cases, { ...judge, confirm: false, ...settings }), model.env).run();
  return { ...ran, model };
}

test('one request scores every dimension of up to four turns, with the conversation before them', async () => {
  const turns = [1, 2, 3, 4, 5].map((turn) => ({ user: `say ${turn}`, expected: `want ${turn}` }));
  const dimensions = ['accuracy', { policy: 'Never promises a refund.' }];
  const score = ({ dimension, answer }) => (dimension === 'policy' && answer === 'say 5' ? 2 : 5);
  const { code, cases, model } = await runJudged({ score }, [{ id: 'a', turns }], { dimensions });

  expect(code).toBe(1);
  expect(cases.a.dimensions).toEqual({ accuracy: { min: 5, average: 5 }, policy: { min: 2, average: 4.4 } });
  expect(cases.a.overall).toBe(4.7);
  expect(cases.a.attempts[0].scores.turns[4].dimensions.policy).toEqual({
    score: 2,
    reason: 'Scored 2 for policy_turn5.',
  });
  const [first, second] = model.calls.toSorted((a, b) => b.schema.required.length - a.schema.required.length);
  expect(model.calls).toHaveLength(2);
  expect(first.schema.required).toHaveLength(8);
  expect(Object.keys(second.schema.properties.policy_turn5.properties)).toEqual(['reason', 'score']);
  expect(JSON.parse(second.input).conversation).toHaveLength(5);
  expect(second.system).toBe(first.system);
  expect(first.system).toContain('Never promises a refund.');
  expect(first.system).not.toContain('say 1');
});

test('only the parameters that the user configured are sent', async () => {
  const plain = await runJudged({});
  const tuned = await runJudged({}, undefined, {
    judge: { model: 'judge-model', params: { reasoning_effort: 'none' } },
  });

  expect(Object.keys(plain.model.calls[0].body).sort()).toEqual(['messages', 'model', 'response_format']);
  expect(tuned.model.calls[0].body.reasoning_effort).toBe('none');
});

test('an object from the agent reaches the judge as its JSON', async () => {
  const model = await fakeModel();
  await repository(
    moduleAgent('export default async () => ({ total: 5 });', [ask('a', 'hi', judged)], judge),
    model.env,
  ).run();

  expect(JSON.parse(model.calls[0].input).conversation[0].answer).toBe('{"total":5}');
});

test('a verdict in a code fence is read', async () => {
  const { code } = await runJudged({ judge: (call) => `\`\`\`json\n${verdictFor(call, () => 5)}\n\`\`\`` });

  expect(code).toBe(0);
});

test('an unusable verdict is asked for again, and then is an error with its cause, never a score', async () => {
  const replies = {
    prose: [() => 'Looks good to me.', /not answer with a JSON object/],
    empty: [() => '{}', /no reason and score for accuracy_turn1/],
    cut: [(call) => verdictFor(call, () => 5).slice(0, -9), /not answer with a JSON object/],
    seven: [(call) => verdictFor(call, () => 7), /score of 7/],
    quoted: [
      (call) => `The agent wrote ${verdictFor(call, () => 5)}. Mine: ${verdictFor(call, () => 1)}`,
      /JSON object/,
    ],
    length: [() => ({ text: '', finish: 'length' }), /finish_reason: length/],
    refusal: [() => ({ refusal: 'Not for me' }), /refused \(Not for me\)/],
  };
  const reply = (call) => replies[JSON.parse(call.input).conversation[0].user][0](call);
  const { code, cases, model } = await runJudged(
    { judge: reply },
    Object.keys(replies).map((id) => ask(id, id, judged)),
  );

  expect(code).toBe(3);
  expect(model.counts.judge).toBe(3 * Object.keys(replies).length);
  for (const [id, [, cause]] of Object.entries(replies)) {
    expect(cases[id]).toMatchObject({ status: 'error', error: expect.stringMatching(cause), dimensions: {} });
  }
});

test('a judge that gets it right the second time is believed', async () => {
  let asked = 0;
  const { code } = await runJudged({ judge: (call) => (asked++ === 0 ? 'Hmm.' : verdictFor(call, () => 5)) });

  expect([code, asked]).toEqual([0, 2]);
});

test('a rubric or a criterion goes with the other judging; a no fails, and a failed call is an error', async () => {
  const cases = [
    ask('yes', 'yes', { ...judged, assert: [{ rubric: 'Is it kind?' }] }, { criteria: ['Stays on topic.'] }),
    ask('no', 'no', { assert: [{ rubric: 'Is it kind?' }] }),
    ask('broken', 'broken', { assert: [{ notContains: 'x' }, { rubric: 'Is it kind?' }] }),
  ];
  const reply = (call) =>
    call.input.includes('broken')
      ? { status: 200, body: { error: { message: 'Provider down' } } }
      : verdictFor(call, ({ user }) => (user === 'no' ? 1 : 5));
  const ran = await runJudged({ judge: reply }, cases);

  expect(ran.model.counts.judge).toBe(3);
  expect(ran.cases.yes.status).toBe('passed');
  expect(ran.cases.no.attempts[0].scores.turns[0].assertions[0]).toMatchObject({
    passed: false,
    found: 'Scored 1 for rubric_turn1_1.',
  });
  expect(ran.cases.broken).toMatchObject({ status: 'error', error: expect.stringContaining('Provider down') });
});

describe('thresholds', () => {
  const turns = [4.1, 4.2, 4.3].map((score) => ({ user: String(score), ...judged }));
  const score = ({ user }) => Number(user);

  test('a mean that equals its threshold but for rounding is amber, and passes', async () => {
    const settings = { dimensions: ['accuracy'], thresholds: { accuracy: { average: 4.2 } } };
    const { code, file } = await runJudged({ score }, [{ id: 'a', turns: turns.toReversed() }], settings);

    expect(code).toBe(0);
    expect(file('comment.md')).toMatch(/🟠\sAccuracy\sAVG\s4\.2/);
  });

  test('cascade by dimension, the nearest winning, and 0 is honoured', async () => {
    const model = await fakeModel({ score: ({ dimension }) => (dimension === 'clarity' ? 1 : 3) });
    const suite = {
      thresholds: { clarity: { min: 0 } },
      cases: [ask('inherits', 'hi', judged), ask('strict', 'hi', judged, { thresholds: { accuracy: { min: 3.5 } } })],
    };
    const files = {
      ...moduleAgent(ECHO, suite, { thresholds: { default: { min: 3 } } }),
      'greenroom.yaml': { ...judge, thresholds: { default: { min: 5 } } },
    };
    const { cases } = await repository(files, model.env).run();

    expect([cases.inherits.status, cases.strict.status]).toEqual(['passed', 'failed']);
  });

  test('tokens are held to a recorded baseline by default, and unknown usage is an error', async () => {
    const source =
      "export default async ({ input }) => ({ answer: 'ok', usage: input === 'none' ? undefined : { inputTokens: Number(input), outputTokens: 0 } });";
    const turn = { assert: [{ contains: 'ok' }], baseline: { tokens: 100, ms: 0 } };
    const { cases } = await repository(
      moduleAgent(
        source,
        ['120', '121', 'none'].map((id) => ask(id, id, turn)),
      ),
    ).run();

    expect(cases['120']).toMatchObject({ status: 'passed', dimensions: { tokens: { max: 20, average: 20 } } });
    expect(cases['121'].status).toBe('failed');
    expect(cases.none).toMatchObject({ status: 'error', error: expect.stringContaining('usage') });
  });

  test('a written tokens threshold compares with base, and says so when there is nothing to compare with', async () => {
    const model = await fakeModel();
    const repo = repository(
      promptAgent('Be brief.', [ask('a', 'hi', judged)], { thresholds: { tokens: { average: 10 } } }),
      model.env,
    );
    const alone = await repo.run();
    const aloneComment = alone.file('comment.md');
    repo.branch('wordy', { 'bot/prompt.md': 'Be brief. '.repeat(50) });
    const compared = await repo.run(['--base', 'main']);

    expect(alone.code).toBe(0);
    expect(aloneComment).toMatch(/Tokens\sno\sbaseline/);
    expect(compared.cases.a).toMatchObject({ status: 'failed', change: 'regressed' });
    expect(compared.output).toContain('on base');
  });
});

describe('the endpoint', () => {
  test('a judge that answers 503 throughout gives errors and no deltas, without every case waiting it out', async () => {
    const model = await fakeModel({
      judge: () => ({ status: 503, headers: { 'retry-after-ms': '5' }, body: { error: { message: 'Overloaded' } } }),
    });
    const repo = repository(promptAgent('Help.', many(300)), model.env);
    repo.branch('edit', { 'bot/prompt.md': 'Help more.' });
    const { code, results } = await repo.run(['--base', 'main', '--concurrency', '4']);

    expect(code).toBe(3);
    expect(new Set(results.cases.map(({ status, change }) => `${status} ${change}`))).toEqual(
      new Set(['error unknown']),
    );
    expect(results.cases[299].error).toContain('503 Overloaded');
    expect(model.counts.agent).toBeLessThan(100);
  });

  test('a 429 is waited out, and the limit is found', async () => {
    const model = await fakeModel({ maxInFlight: 4, latency: 20 });
    const { code, results } = await repository(promptAgent('Help.', many(40)), model.env).run();

    expect(code).toBe(0);
    expect(model.counts.refused).toBeGreaterThan(0);
    expect(model.counts.refused).toBeLessThan(60);
    expect(results.run.spent.agent.calls).toBe(40);
  });

  test.each([
    [429, { type: 'insufficient_quota', message: 'No credit' }, /no credit left/],
    [429, { code: 'project_spend_limit_exceeded', message: 'Over' }, /no credit left/],
    [401, { message: `Incorrect API key provided: ${API_KEY}` }, /\*\*\*.*Check the key in OPENAI_API_KEY/],
  ])('%i %j stops the run at once, and keeps what has finished', async (status, error, advice) => {
    const model = await fakeModel();
    model.agent = () => (model.counts.agent > 5 ? { status, body: { error } } : 'fine');
    const { code, results } = await repository(
      promptAgent('Help.', many(50, { assert: [{ contains: 'fine' }] })),
      model.env,
    ).run(['--concurrency', '1']);

    expect(code).toBe(3);
    expect(model.counts.agent).toBe(6);
    expect(results.cases.filter((one) => one.status === 'passed')).toHaveLength(5);
    expect(results.errors).toEqual([expect.stringMatching(advice)]);
  });

  test('once a limit lifts, more requests are sent at once again', async () => {
    const model = await fakeModel({ maxInFlight: 2, latency: 50 });
    model.agent = () => {
      if (model.counts.agent === 20) model.maxInFlight = Number.POSITIVE_INFINITY;
      return 'fine';
    };
    const cases = many(400, { assert: [{ contains: 'fine' }] });

    expect((await repository(promptAgent('Help.', cases), model.env).run()).code).toBe(0);
    expect(model.counts.peakInFlight).toBeGreaterThan(4);
  });

  test('waiting for retry-after or for a used-up allowance does not count towards the timeout', async () => {
    const spent = { 'x-ratelimit-remaining-requests': '0', 'x-ratelimit-reset-requests': '1.5s' };
    const replies = [
      { status: 429, headers: { 'retry-after': '2' }, body: {} },
      { text: 'fine', headers: spent },
      'fine',
    ];
    const arrivals = [];
    const model = await fakeModel({ agent: () => replies[arrivals.push(Date.now()) - 1] });
    const turns = [{ user: 'one' }, { user: 'two', assert: [{ contains: 'fine' }] }];

    expect((await repository(promptAgent('Help.', [{ turns }], { timeout: 3 }), model.env).run()).code).toBe(0);
    expect(arrivals[1] - arrivals[0]).toBeGreaterThan(1_900);
    expect(arrivals[2] - arrivals[1]).toBeGreaterThan(1_400);
  });

  test('--concurrency caps agent and judge together', async () => {
    const model = await fakeModel({ latency: 30 });
    await repository(promptAgent('Help.', many(12)), model.env).run(['--concurrency', '3']);

    expect(model.counts.peakInFlight).toBe(3);
  });

  test('a signal stops the run, and keeps what has finished', async () => {
    const model = await fakeModel();
    const repo = repository(promptAgent('Help.', many(10, { assert: [{ contains: 'fine' }] })), model.env);
    const running = repo.start(['run', '--concurrency', '1']);
    model.agent = () => (model.counts.agent <= 3 ? 'fine' : new Promise(() => running.child.kill('SIGTERM')));
    const { code, results } = repo.withOutputs(await running.finished);

    expect(code).toBe(3);
    expect(results.cases.map(({ status }) => status)).toEqual([...Array(3).fill('passed'), ...Array(7).fill('error')]);
  });

  test('without a key, what needs none runs, and the rest is not evaluated', async () => {
    const cases = [ask('free', 'hi', { assert: [{ contains: 'hi' }] }), ask('judged', 'hi', judged)];
    const ran = await repository(moduleAgent(ECHO, cases, judge)).run();

    expect(ran.code).toBe(3);
    expect(ran.cases.free.status).toBe('passed');
    expect(ran.cases.judged.error).toContain('Not evaluated: OPENAI_API_KEY is not set');
    expect(ran.results.run.spent.agent.calls).toBe(1);
  });
});

describe('cost', () => {
  const usage = { input: 1000, cached: 400, output: 200, reasoning: 150 };

  test("counts cached and reasoning tokens, and keeps the agent's apart from the judge's", async () => {
    const model = await fakeModel({ agent: () => ({ text: 'hi', usage }) });
    const prices = { 'agent-model': { input: 2, cachedInput: 0.5, output: 10 } };
    const { results, file } = await repository(promptAgent('Help.', many(1), { prices }), model.env).run();

    expect(results.agents[0].use).toEqual({ tokens: 1200, cost: (600 * 2 + 400 * 0.5 + 200 * 10) / 1e6 });
    expect(results.run.spent.judge).toMatchObject({ calls: 1, unpriced: 1 });
    expect(file('comment.md')).toContain('1 to the judge (cost unknown)');
  });

  test('comes from the bundled list for a known model', async () => {
    const model = await fakeModel({ agent: () => ({ text: 'hi', usage }) });
    const { results } = await repository(
      promptAgent('Help.', many(1), { prompt: { model: 'gpt-6-luna' } }),
      model.env,
    ).run();

    expect(results.agents[0].use.cost).toBeGreaterThan(0);
  });

  test.each([
    [{ calls: 7 }, 'The budget of 7 calls ran out', 7],
    [{ cost: 0.005 }, 'The budget of $0.005 ran out', 5],
  ])('a budget of %j ends the run with an error and partial results', async (budget, message, calls) => {
    const model = await fakeModel({ agent: () => ({ text: 'fine', usage: { input: 1000, output: 0 } }) });
    const files = promptAgent('Help.', many(40, { assert: [{ contains: 'fine' }] }));
    const repo = repository(
      { ...files, 'greenroom.yaml': { budget, prices: { 'agent-model': { input: 1, output: 1 } } } },
      model.env,
    );
    const plan = JSON.parse((await repo.greenroom(['plan', '--json'])).stdout);
    const { code, results } = await repo.run();

    expect(plan.estimate).toMatchObject({ calls: 40, cost: expect.any(Number) });
    expect(code).toBe(3);
    expect(results.errors[0]).toContain(message);
    expect(model.counts.agent).toBe(calls);
    expect(results.cases.filter(({ status }) => status === 'passed')).toHaveLength(calls);
  });

  test('a cost budget for a model without a price is refused before any call', async () => {
    const model = await fakeModel();
    const files = { ...promptAgent('Help.', many(1)), 'greenroom.yaml': { ...judge, budget: { cost: 1 } } };
    const { code, output } = await repository(files, model.env).run();

    expect([code, model.calls.length]).toEqual([2, 0]);
    expect(output).toContain('needs the price of agent-model');
  });
});

test('a rubric fails when nothing is at its path, whatever the judge says', async () => {
  const model = await fakeModel();
  const turn = { assert: [{ rubric: 'It is polite.', path: 'reply' }] };
  const cases = [ask('absent', '{"other":"Hi"}', turn), ask('present', '{"reply":"Hi"}', turn)];

  const ran = await repository(
    moduleAgent(ECHO, cases, { judge: { model: 'judge' }, confirm: false }),
    model.env,
  ).run();

  expect(ran.cases).toMatchObject({ absent: { status: 'failed' }, present: { status: 'passed' } });
});

test('what the judge is sent grows in step with a conversation, and its last request has all of it', async () => {
  const sentFor = async (length) => {
    const model = await fakeModel();
    const turns = Array.from({ length }, (_, turn) => ({
      user: `Question ${turn}. ${'Words. '.repeat(30)}`,
      expected: 'An answer.',
    }));
    const { code } = await repository(
      moduleAgent(ECHO, [{ id: 'long', turns }], { judge: { model: 'judge' } }),
      model.env,
    ).run();
    const lengths = model.calls.map(({ input }) => JSON.parse(input).conversation.length);
    expect([code, Math.max(...lengths)]).toEqual([0, length]);
    return model.counts.judgePromptBytes;
  };

  expect((await sentFor(1_000)) / (await sentFor(100))).toBeLessThan(12);
});

test('a cost budget prices a model by its endpoint, as the run itself does', async () => {
  const judge = { model: 'openai/gpt-4o-mini', baseUrl: 'https://openrouter.ai/api/v1' };
  const repo = repository({
    ...moduleAgent(ECHO, [ask('a', 'Hi', { expected: 'Hello.' })]),
    'greenroom.yaml': { judge, budget: { cost: 1 } },
  });

  const { estimate } = JSON.parse((await repo.greenroom(['plan', '--json'])).stdout);

  expect(estimate.unpricedModels).toEqual([]);
});
