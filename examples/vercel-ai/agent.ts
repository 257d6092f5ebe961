import { openai } from '@ai-sdk/openai';
import { generateText, isStepCount, type ModelMessage, tool } from 'ai';
import { z } from 'zod';

const MODEL = 'gpt-6-luna';
const ORDERS: Record<string, string> = { 1077: 'On its way. It should arrive on 3 March.' };

const findOrder = tool({
  description: 'Returns the status of an order.',
  inputSchema: z.object({ number: z.string() }),
  execute: ({ number }) => ORDERS[number] ?? 'There is no such order.',
});

export default async function answer({ messages }: { messages: ModelMessage[] }): Promise<object> {
  const { text, steps, usage } = await generateText({
    model: openai(MODEL),
    instructions: 'You answer questions about orders. Look an order up before you say anything about it.',
    messages,
    tools: { find_order: findOrder },
    stopWhen: isStepCount(10),
    telemetry: { isEnabled: false },
  });
  return {
    answer: text,
    toolCalls: steps
      .flatMap((step) => step.toolCalls)
      .map(({ toolName, input }) => ({ name: toolName, arguments: input })),
    usage: { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens, model: MODEL },
  };
}
