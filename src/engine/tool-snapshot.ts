import { distance } from 'fastest-levenshtein';
import type { ToolSource } from '../agents/agent.js';
import type { RecordedCall } from '../agents/contract.js';
import { DATE_TOOL } from '../agents/prompt.js';
import { callSignature } from '../agents/tool-calls.js';
import { groupBy } from '../common/collections.js';
import type { Case } from '../project/project.js';
import type { ToolCall } from '../results/evidence.js';

const COMPARED_LENGTH = 2_000;

function nearestTo(call: ToolCall, recorded: RecordedCall[]): ToolCall['nearest'] {
  const namesakes = recorded.filter(({ name }) => name === call.name);
  const outline = (one: RecordedCall): string => callSignature(one).slice(0, COMPARED_LENGTH);
  const ranked = (namesakes.length > 0 ? namesakes : recorded).map((one) => ({
    one,
    gap: distance(outline(one), outline(call)),
  }));
  const nearest = ranked.sort((a, b) => a.gap - b.gap)[0]?.one;
  return nearest && { name: nearest.name, arguments: nearest.arguments };
}

/** One attempt's view of a case's recorded tool results. A repeated call gets them in order, and then the last again. */
export function toolSourceFor({ snapshot, now }: Pick<Case, 'snapshot' | 'now'>): ToolSource {
  const { tools, live = [] } = snapshot ?? {};
  const remaining = groupBy(tools ?? [], callSignature);
  return {
    snapshot: tools && { tools, live },
    answer(name, args) {
      const call = { name, arguments: args ?? {} };
      if (name === DATE_TOOL.name && now) return { ...call, source: 'snapshot', result: now };
      const matches = remaining.get(callSignature(call)) ?? [];
      const recorded = matches.length > 1 ? matches.shift() : matches[0];
      if (recorded) return { ...call, source: 'snapshot', result: recorded.result, error: recorded.error };
      if (!tools || live.includes(name) || name === DATE_TOOL.name) return { ...call, source: 'live' };
      return {
        ...call,
        source: 'missing',
        error: `No result is recorded for this call to ${name}.`,
        nearest: nearestTo(call, tools),
      };
    },
  };
}
