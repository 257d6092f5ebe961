import { Agent, assistant, run, setTracingDisabled, tool, user } from '@openai/agents';
import { z } from 'zod';

// By default the SDK uploads a trace of every run.
setTracingDisabled(true);

const MODEL = 'gpt-6-luna';
const ORDERS = { 1077: 'On its way. It should arrive on 3 March.' };

const support = new Agent({
  name: 'Support',
  model: MODEL,
  instructions: 'You answer questions about orders. Look an order up before you say anything about it.',
  tools: [
    tool({
      name: 'find_order',
      description: 'Returns the status of an order.',
      parameters: z.object({ number: z.string() }),
      execute: ({ number }) => ORDERS[number] ?? 'There is no such order.',
    }),
  ],
});

export default async function answer({ messages }) {
  const history = messages.map(({ role, content }) => (role === 'user' ? user(content) : assistant(content)));
  const result = await run(support, history);
  const { inputTokens, outputTokens } = result.runContext.usage;
  return {
    answer: result.finalOutput,
    toolCalls: result.newItems
      .filter(({ type }) => type === 'tool_call_item')
      .map(({ rawItem }) => ({ name: rawItem.name, arguments: rawItem.arguments })),
    usage: { inputTokens, outputTokens, model: MODEL },
  };
}
