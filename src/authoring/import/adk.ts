import * as z from 'zod';
import type { RecordedCall } from '../../agents/contract.js';
import { isRecord } from '../../common/collections.js';
import { type Exchange, recordedCallsOf } from '../record/conversation.js';
import { ATTACHMENTS, hasKey, type ImportFormat } from './format.js';
import { OpenCalls } from './open-calls.js';

/** The kit writes its keys in snake case or in camel case, and `null` for what is absent. */
function model<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> {
  const tidy = (given: unknown): unknown => {
    if (!isRecord(given)) return given;
    const present = Object.entries(given).filter(([, value]) => value !== null);
    return Object.fromEntries(present.map(([key, value]) => [key.replace(/[A-Z]/g, '_$&').toLowerCase(), value]));
  };
  return z.preprocess(tidy, z.object(shape));
}

const anything = z.unknown().optional();
const id = z.string().optional();
const call = model({ id, name: z.string().min(1), args: z.record(z.string(), z.unknown()).default({}) });
const response = model({ id, name: z.string().optional(), response: anything });
const part = model({
  text: z.string().optional(),
  thought: anything,
  function_call: call.optional(),
  function_response: response.optional(),
  inline_data: anything,
  file_data: anything,
});
const content = model({ parts: z.array(part).default([]) });
const invocation = model({
  user_content: content,
  final_response: content.optional(),
  intermediate_data: model({
    tool_uses: z.array(call).optional(),
    tool_responses: z.array(response).optional(),
    invocation_events: z.array(model({ content: content.optional() })).optional(),
  }).optional(),
  rubrics: z.array(z.unknown()).default([]),
});
const evalCase = model({
  conversation: z.array(invocation),
  session_input: model({ state: z.record(z.string(), z.unknown()).optional() }).optional(),
  rubrics: z.array(z.unknown()).default([]),
});

function textOf(given: z.infer<typeof content> | undefined): string {
  return (given?.parts ?? []).flatMap(({ text, thought }) => (text && !thought ? text : [])).join('\n');
}

function exchangeOf({ user_content, final_response, intermediate_data }: z.infer<typeof invocation>): Exchange {
  const { tool_uses = [], tool_responses = [], invocation_events = [] } = intermediate_data ?? {};
  const steps: Pick<z.infer<typeof part>, 'function_call' | 'function_response'>[] = [
    ...tool_uses.map((made) => ({ function_call: made })),
    ...tool_responses.map((given) => ({ function_response: given })),
    ...invocation_events.flatMap((event) => event.content?.parts ?? []),
  ];
  const calls: RecordedCall[] = [];
  const open = new OpenCalls();
  for (const { function_call: made, function_response: given } of steps) {
    if (given) open.answer(given, given.response ?? null);
    if (!made) continue;
    const recorded = { name: made.name, arguments: made.args };
    calls.push(recorded);
    open.add(made.id, recorded);
  }
  return { user: textOf(user_content), answer: textOf(final_response), calls };
}

/** An eval case of Google's Agent Development Kit. Its session state becomes the params. */
export const adk: ImportFormat = {
  recognises: (record) =>
    hasKey(record, 'eval_id', 'evalId') || (hasKey(record, 'criteria') && isRecord(record.criteria)),
  read(record) {
    if (!hasKey(record, 'eval_id', 'evalId')) return "it holds the kit's settings, not a conversation";
    if (record.conversation_scenario || record.conversationScenario)
      return 'it is a scenario for a simulated user, not a conversation';
    const { conversation, session_input, rubrics } = evalCase.parse(record);
    const turns = conversation.map(exchangeOf);
    const said = conversation.flatMap(({ user_content }) => user_content.parts);
    const leftOut = [
      ...said.filter(({ inline_data, file_data }) => inline_data || file_data).map(() => ATTACHMENTS),
      ...[...rubrics, ...conversation.flatMap((one) => one.rubrics)].map(
        () => 'rubrics, which can be written as "criteria"',
      ),
    ];
    return { turns, leftOut, params: session_input?.state, toolsRunLive: recordedCallsOf({ turns }).length === 0 };
  },
};
