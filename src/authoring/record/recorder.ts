import type { Reply } from '../../agents/agent.js';
import type { RecordedCall } from '../../agents/contract.js';
import { DATE_TOOL } from '../../agents/prompt.js';
import { callSignature } from '../../agents/tool-calls.js';
import type { Workspace } from '../../changes/workspace.js';
import { groupBy } from '../../common/collections.js';
import type { AgentConfig, Case } from '../../config/project.js';
import { Conversations } from '../../conversation/conversations.js';
import type { User } from '../../conversation/user.js';
import { Traffic } from '../../model/traffic.js';
import { amountOf } from '../../results/measures.js';
import { redactTranscript } from '../../results/redact.js';
import type { Transcript, TranscriptTurn } from '../../results/transcript.js';
import type { Variant } from '../../run/variants.js';
import { workingTreeVariant } from '../../run/variants.js';
import { type Exchange, hasOutcome } from './conversation.js';

const COST_DIGITS = 4;

/** Holds conversations with agents exactly as a run does: same hooks, file snapshots, limits and budget. */
export class Recorder {
  private readonly traffic: Traffic;
  private readonly conversations: Conversations;
  private readonly variant: Variant;

  constructor(workspace: Workspace, options: { signal: AbortSignal; concurrency?: number }) {
    const { environment, project } = workspace;
    this.traffic = new Traffic({ environment, budget: project.budget, ...options });
    this.conversations = new Conversations(project.root, this.traffic);
    this.variant = workingTreeVariant(workspace, this.traffic);
  }

  /** The transcript has its secrets masked. */
  async hold(config: AgentConfig, testCase: Case, user: User): Promise<Transcript> {
    const transcript = await this.conversations.hold(testCase, this.variant.name, this.variant.agent(config), user);
    return redactTranscript(transcript, this.traffic.environment.mask);
  }

  /** Returns the failures of the suites' after-hooks. */
  async close(): Promise<string[]> {
    const errors = await this.conversations.close();
    this.variant.close();
    this.traffic.halt(new Error('The recording is over.'));
    return errors;
  }
}

export function withLiveTools(testCase: Case): Case {
  return { ...testCase, snapshot: testCase.snapshot && { ...testCase.snapshot, tools: undefined } };
}

function callsIn({ toolCalls = [] }: Reply): RecordedCall[] {
  return toolCalls
    .filter(({ name }) => name !== DATE_TOOL.name)
    .map(({ name, arguments: args, result, error, source }) => {
      // A tool that Greenroom ran and that returned nothing is recorded as null, so that it counts as a result.
      const outcome =
        error === undefined ? { result: source && source !== 'bypassed' ? (result ?? null) : result } : { error };
      return { name, arguments: args, ...outcome };
    });
}

export function exchangeOf(reply: TranscriptTurn): Exchange {
  const cost = reply.cost ? Number(reply.cost.toPrecision(COST_DIGITS)) : undefined;
  const baseline = { tokens: amountOf(reply, 'tokens'), ms: reply.ms, cost };
  return { user: reply.user, answer: reply.answer, calls: callsIn(reply), baseline };
}

/** Whether all tools must run live, because the snapshot has only files and any tool may write to them. */
export function runsOnFiles({ snapshot }: Case): boolean {
  return snapshot !== undefined && !snapshot.tools && Object.keys(snapshot.files).length > 0;
}

/** The tool results to replay a case with after these replies. Undefined when there is nothing to go by. */
export function snapshotAfter(testCase: Case, replies: Reply[]): RecordedCall[] | undefined {
  const { tools, live = [] } = testCase.snapshot ?? {};
  if (runsOnFiles(testCase) || replies.every(({ toolCalls }) => !toolCalls)) return undefined;
  const old = groupBy(tools ?? [], callSignature);
  const made = replies.flatMap(callsIn);
  const calls = made
    .filter(({ name }) => !live.includes(name) || tools?.some((one) => one.name === name))
    .flatMap((call) => (hasOutcome(call) ? call : (old.get(callSignature(call))?.shift() ?? [])));
  return tools || calls.length > 0 || made.length === 0 ? calls : undefined;
}
