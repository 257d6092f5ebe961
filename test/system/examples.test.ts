import { once } from 'node:events';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { exampleRepository } from '../support/examples.mjs';
import { fakeModel } from '../support/fake-model.mjs';
import { PROJECT_ROOT } from '../support/repository.mjs';
import { sendJson, serve } from '../support/server.mjs';

// `.ci/install-examples` installs their libraries.
const PATH = [join(PROJECT_ROOT, '.ci/tools/python/bin'), process.env.PATH].join(delimiter);
const RULE = 'Look an order up before you say anything about it.';
const STATUS = 'On its way. It should arrive on 3 March.';

/** A model that looks an order up only when it is told to. */
function agent({ body, input, toolResults }) {
  const [number] = /\d{4}/.exec(JSON.stringify(input)) ?? [];
  if (toolResults.length > 0) return JSON.stringify(toolResults).includes(STATUS) ? STATUS : 'I found nothing.';
  if (!number) return 'You are welcome.';
  const isTold = JSON.stringify(body).includes(RULE);
  return isTold ? { toolCalls: [{ name: 'find_order', arguments: { number } }] } : 'It has probably been sent.';
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}

describe.each([
  ['openai-agents', 'agent.mjs'],
  ['vercel-ai', 'agent.ts'],
  ['langgraph', 'agent.py'],
  ['streaming-http', 'server.mjs'],
])('%s', (name, file) => {
  async function setUp() {
    const model = await fakeModel({ agent });
    const traces = [];
    const collector = await serve((request, response) => {
      traces.push(request.url);
      sendJson(response, 200, {});
    });
    const tracing = { LANGSMITH_TRACING: 'true', LANGSMITH_ENDPOINT: collector, LANGSMITH_API_KEY: 'placeholder' };
    return { model, traces, repo: exampleRepository(name, { ...model.env, ...tracing, PATH, PORT: await freePort() }) };
  }

  test('passes, and reports the tool call and every token that the model counted', async () => {
    const { model, repo, traces } = await setUp();

    const { code, output, cases } = await repo.run();

    expect({ code, output }).toMatchObject({ code: 0 });
    const [first, second] = cases['parcel-on-its-way'].attempts[0].turns;
    const [lookUp, reply, farewell] = model.calls.filter(({ role }) => role === 'agent');
    expect(first).toMatchObject({
      answer: STATUS,
      toolCalls: [{ name: 'find_order', arguments: { number: '1077' } }],
      usage: {
        inputTokens: lookUp.usage.input + reply.usage.input,
        outputTokens: lookUp.usage.output + reply.usage.output,
      },
    });
    expect(first.cost).toBeGreaterThan(0);
    expect(second).toMatchObject({ toolCalls: [], usage: { inputTokens: farewell.usage.input } });
    expect(JSON.stringify(farewell.messages)).toContain(STATUS);
    expect(traces).toEqual([]);
  });

  test('with --base, shows a weaker prompt as a regression', async () => {
    const { repo } = await setUp();
    repo.branch('guess', { [file]: repo.read(file).replace(RULE, 'Be quick.') });

    const { code, cases, results } = await repo.run(['--base', 'main']);

    expect(results.agents[0].baseUnavailable).toBeUndefined();
    expect(cases['parcel-on-its-way']).toMatchObject({ change: 'regressed', baseTally: { passed: 1, failed: 0 } });
    expect(code).toBe(1);
  });
});
