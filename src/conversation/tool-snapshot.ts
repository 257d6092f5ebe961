import { escapeRegExp } from 'es-toolkit';
import { distance } from 'fastest-levenshtein';
import type { ToolSource } from '../agents/agent.js';
import type { RecordedCall } from '../agents/contract.js';
import { DATE_TOOL } from '../agents/prompt.js';
import { readArguments } from '../agents/reply.js';
import { callSignature } from '../agents/tool-calls.js';
import { groupBy, isRecord } from '../common/collections.js';
import { canonicalJson, parseJson } from '../common/json.js';
import type { Case } from '../config/project.js';
import type { ToolCall } from '../results/transcript.js';

const COMPARED_LENGTH = 2_000;
const MASKED_SECRET = /(?<!\*)\*{3}(?!\*)/;

function nearestTo(call: ToolCall, recorded: RecordedCall[]): ToolCall['nearest'] {
  const namesakes = recorded.filter(({ name }) => name === call.name);
  const outline = (one: RecordedCall): string => callSignature(one).slice(0, COMPARED_LENGTH);
  const asked = outline(call);
  const ranked = (namesakes.length > 0 ? namesakes : recorded).map((one) => ({
    one,
    gap: distance(outline(one), asked),
  }));
  const nearest = ranked.sort((a, b) => a.gap - b.gap)[0]?.one;
  return nearest && { name: nearest.name, arguments: nearest.arguments };
}

/** A secret was masked when the call was recorded, and may have been rotated since. */
function matchesButForSecrets(recorded: string, asked: string): boolean {
  const parts = recorded.split(MASKED_SECRET);
  return parts.length > 1 && new RegExp(`^${parts.map(escapeRegExp).join('[\\w.~+/=%-]+')}$`).test(asked);
}

/**
 * One attempt's view of a case's recorded tool results. A repeated call gets them in order, and then the last again.
 */
export class ToolSnapshot implements ToolSource {
  readonly snapshot: ToolSource['snapshot'];
  private readonly now: string | undefined;
  private readonly remaining: Map<string, RecordedCall[]>;
  private lastMissing: ToolCall | undefined;

  constructor({ snapshot, now }: Pick<Case, 'snapshot' | 'now'>) {
    this.snapshot = snapshot?.tools && { tools: snapshot.tools, live: snapshot.live };
    this.now = now;
    this.remaining = groupBy(snapshot?.tools ?? [], callSignature);
  }

  answer(name: string, args: unknown): ToolCall {
    const call = { name, arguments: readArguments(args) };
    if (name === DATE_TOOL.name && this.now) return { ...call, source: 'snapshot', result: this.now };
    const matches = this.recordingsOf(call);
    const recorded = matches.length > 1 ? matches.shift() : matches[0];
    if (recorded) return { ...call, source: 'snapshot', result: recorded.result, error: recorded.error };
    const missing = this.asMissing(call);
    if (!missing) return { ...call, source: 'live' };
    this.lastMissing = { ...missing, error: `No result is recorded for this call to ${name}.` };
    return this.lastMissing;
  }

  /** Says where a call that the agent only reported got its result, as far as the snapshot shows that. */
  withSource(call: ToolCall): ToolCall {
    const missing = call.source === undefined && this.asMissing(call);
    if (!missing) return call;
    const recordings = this.recordingsOf(call);
    const failedLive = call.error !== undefined && recordings.length > 0 && !this.hasRecordedError(call.name);
    if (failedLive || (call.result !== undefined && !this.explains(call))) return { ...call, source: 'bypassed' };
    return recordings.length === 0 ? missing : call;
  }

  /** An agent that gives up on an error result leaves no reply to show the call in. */
  explainMissing(): string | undefined {
    if (!this.lastMissing) return undefined;
    const { nearest } = this.lastMissing;
    const beside = nearest ? `; nearest recorded: ${callSignature(nearest)}` : '';
    return `Not in the snapshot: ${callSignature(this.lastMissing)}${beside}. If the call is right, record the case again.`;
  }

  /**
   * Whether a reported result is an error, or one of the tool's recorded results, either of them perhaps as JSON text.
   */
  private explains({ name, result }: ToolCall): boolean {
    const plain = (value: unknown): unknown => (typeof value === 'string' ? (parseJson(value) ?? value) : value);
    const reported = plain(result);
    if (reported === null || (isRecord(reported) && reported.error)) return true;
    const recorded = this.snapshot?.tools.filter((one) => one.name === name) ?? [];
    return recorded.some((one) => canonicalJson(plain(one.result ?? one.error)) === canonicalJson(reported));
  }

  private hasRecordedError(tool: string): boolean {
    return this.snapshot?.tools.some(({ name, error }) => name === tool && error !== undefined) === true;
  }

  private recordingsOf(call: ToolCall): RecordedCall[] {
    const asked = callSignature(call);
    return (
      this.remaining.get(asked) ??
      [...this.remaining].find(([recorded]) => matchesButForSecrets(recorded, asked))?.[1] ??
      []
    );
  }

  private asMissing(call: ToolCall): ToolCall | undefined {
    if (!this.snapshot || this.snapshot.live.includes(call.name) || call.name === DATE_TOOL.name) return undefined;
    return { ...call, source: 'missing', nearest: nearestTo(call, this.snapshot.tools) };
  }
}
