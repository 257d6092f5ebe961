import type {
  ChatCompletion,
  ChatCompletionCreateParams,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import { asText } from '../common/json.js';
import { type Dialect, unusable } from './dialect.js';

export const chat: Dialect = {
  path: '/chat/completions',

  body: (fixed, { items, tools, schema }): ChatCompletionCreateParams => ({
    ...fixed,
    messages: items as ChatCompletionMessageParam[],
    ...(tools?.length && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    ...(schema && { response_format: { type: 'json_schema', json_schema: { name: 'verdict', strict: true, schema } } }),
  }),

  read(body) {
    const choice = (body as Partial<ChatCompletion>).choices?.[0];
    if (!choice?.message) return unusable('sent a reply with no message in it');
    const { message, finish_reason: finish } = choice;
    if (message.refusal) return unusable(`refused (${message.refusal})`);
    if (finish === 'length') return unusable('was cut off by its token limit (finish_reason: length)');
    if (['content_filter', 'error'].includes(finish)) return unusable(`did not finish (finish_reason: ${finish})`);
    const calls = (message.tool_calls ?? []).flatMap((call) =>
      'function' in call ? [{ id: call.id, name: call.function.name, arguments: asText(call.function.arguments) }] : [],
    );
    return { text: asText(message.content ?? ''), calls, items: [message] };
  },

  toolResult: ({ id }, output) => ({ role: 'tool', tool_call_id: id, content: output }),
};
