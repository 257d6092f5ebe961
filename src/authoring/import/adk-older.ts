import * as z from 'zod';
import { recordedCallsOf } from '../record/conversation.js';
import { hasKey, type ImportFormat, startsWithKey } from './format.js';

const values = z.record(z.string(), z.unknown()).nullish();
const toolUse = z.object({
  tool_name: z.string().min(1),
  tool_input: values,
  mock_tool_output: z.unknown().optional(),
});
const queries = z.array(
  z.object({ query: z.string(), reference: z.string().nullish(), expected_tool_use: z.array(toolUse).nullish() }),
);
const session = z.object({ data: queries, initial_session: z.object({ state: values }).nullish() });

/** The Agent Development Kit's older form: a list of queries, alone or under `data`. */
export const adkOlder: ImportFormat = {
  recognises: (record) => startsWithKey(hasKey(record, 'data') ? record.data : record, 'query'),
  read(record) {
    const read: z.infer<typeof session> = Array.isArray(record)
      ? { data: queries.parse(record) }
      : session.parse(record);
    const turns = read.data.map(({ query, reference, expected_tool_use }) => ({
      user: query,
      answer: reference ?? undefined,
      calls: (expected_tool_use ?? []).map((use) => ({
        name: use.tool_name,
        arguments: use.tool_input ?? {},
        result: use.mock_tool_output ?? undefined,
      })),
    }));
    const params = read.initial_session?.state ?? undefined;
    return { turns, params, toolsRunLive: recordedCallsOf({ turns }).length === 0 };
  },
};
