import type { Response, ResponseCreateParams, ResponseInput } from 'openai/resources/responses/responses';
import { type Dialect, unusable } from './dialect.js';

export const responses: Dialect = {
  path: '/responses',

  body: (fixed, { items, tools, schema }): ResponseCreateParams => ({
    ...fixed,
    input: items as ResponseInput,
    ...(tools?.length && { tools: tools.map((tool) => ({ type: 'function', strict: false, ...tool })) }),
    ...(schema && { text: { format: { type: 'json_schema', name: 'verdict', strict: true, schema } } }),
  }),

  read(body) {
    const { output, status, incomplete_details: incomplete } = body as Partial<Response>;
    if (status && status !== 'completed') return unusable(`did not finish (${incomplete?.reason ?? status})`);
    if (!Array.isArray(output)) return unusable('sent a reply with no output in it');
    const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
    const refusal = parts.find((part) => part.type === 'refusal');
    if (refusal) return unusable(`refused (${refusal.refusal})`);
    return {
      text: parts.map((part) => (part.type === 'output_text' ? part.text : '')).join(''),
      calls: output.flatMap((item) =>
        item.type === 'function_call' ? [{ id: item.call_id, name: item.name, arguments: item.arguments }] : [],
      ),
      items: output,
    };
  },

  toolResult: ({ id }, output) => ({ type: 'function_call_output', call_id: id, output }),
};
