import { groupBy } from '../common/collections.js';
import { canonicalJson } from '../common/json.js';
import type { ToolCall } from '../results/transcript.js';
import { readArguments } from './reply.js';

export function callSignature({ name, arguments: args }: Pick<ToolCall, 'name' | 'arguments'>): string {
  return `${name}(${canonicalJson(readArguments(args))})`;
}

/** Joins the calls that ran through Greenroom with those that the agent reported, without counting any twice. */
export function combineCalls(served: ToolCall[] | undefined, reported: ToolCall[] | undefined): ToolCall[] | undefined {
  if (!served || !reported) return served ?? reported;
  const unmatched = groupBy(served, callSignature);
  const twins = reported.map((call) => unmatched.get(callSignature(call))?.shift());
  const combined = reported.map((call, index) => ({ ...call, ...twins[index] }));
  if (twins.filter(Boolean).length === served.length) return combined;
  // The agent reported only some of the served calls, so the order in which they were served is used.
  const joined = new Map(twins.map((twin, index) => [twin, combined[index]]));
  return [...served.map((call) => joined.get(call) ?? call), ...combined.filter((_, index) => !twins[index])];
}
