// A chat service with its own request and event formats. It knows nothing of Greenroom.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import OpenAI from 'openai';

const MODEL = 'gpt-6-luna';
const INSTRUCTIONS = 'You answer questions about orders. Look an order up before you say anything about it.';
const ORDERS = { 1077: 'On its way. It should arrive on 3 March.' };

const openai = new OpenAI();
const findOrder = {
  name: 'find_order',
  description: 'Returns the status of an order.',
  parameters: { type: 'object', properties: { number: { type: 'string' } }, required: ['number'] },
  parse: JSON.parse,
  function: ({ number }) => ORDERS[number] ?? 'There is no such order.',
};

async function chat({ history }, send) {
  const tools = [];
  const runner = openai.chat.completions
    .runTools({
      model: MODEL,
      reasoning_effort: 'none',
      messages: [{ role: 'system', content: INSTRUCTIONS }, ...history],
      tools: [{ type: 'function', function: findOrder }],
      stream: true,
      stream_options: { include_usage: true },
    })
    .on('content', (token) => send({ token }))
    .on('functionToolCall', (call) => tools.push(call));
  await runner.done();
  send({ tools, usage: { ...(await runner.totalUsage()), model: MODEL } });
}

createServer(async (request, response) => {
  const send = (event) => response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  try {
    await chat(await json(request), send);
  } catch (error) {
    send({ error: error.message });
  }
  response.end();
}).listen(process.env.PORT ?? 8787, '127.0.0.1', () => process.send?.('listening'));
