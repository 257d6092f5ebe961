import { canonicalJson } from '../common/json.js';
import type { ToolCall } from '../results/evidence.js';

export function callSignature({ name, arguments: args }: Pick<ToolCall, 'name' | 'arguments'>): string {
  return `${name}(${canonicalJson(args ?? {})})`;
}

/** Joins the calls that ran through Greenroom with those that the agent reported, without counting any twice. */
export function combineCalls(served: ToolCall[] | undefined, reported: ToolCall[] | undefined): ToolCall[] | undefined {
  if (!served || !reported) return served ?? reported;
  const unmatched = [...served];
  const combined = reported.map((call) => {
    const index = unmatched.findIndex((other) => callSignature(other) === callSignature(call));
    return index < 0 ? call : { ...call, ...unmatched.splice(index, 1)[0] };
  });
  return [...combined, ...unmatched];
}
