import { randomUUID } from 'node:crypto';
import type { Reply } from '../../agents/agent.js';
import type { RecordedCall } from '../../agents/contract.js';
import { DATE_TOOL } from '../../agents/prompt.js';
import { callSignature } from '../../agents/tool-calls.js';
import type { Workspace } from '../../changes/workspace.js';
import { groupBy } from '../../common/collections.js';
import type { AgentConfig, Case } from '../../config/project.js';
import { Engine } from '../../conversation/conversations.js';
import { converse, type Say } from '../../conversation/converse.js';
import { Traffic } from '../../model/traffic.js';
import { amountOf } from '../../results/measures.js';
import { Cast } from '../../run/variants.js';
import { type Exchange, hasOutcome } from './conversation.js';

const COST_DIGITS = 4;

/** Holds conversations with agents exactly as a run does: same hooks, file snapshots, limits and budget. */
export class Recorder {
  private readonly traffic: Traffic;
  private readonly engine: Engine;
  private readonly cast: Cast;

  constructor(
    private readonly workspace: Workspace,
    options: { signal: AbortSignal; concurrency?: number },
  ) {
    const { environment, project } = workspace;
    this.traffic = new Traffic({ environment, budget: project.budget, ...options });
    this.engine = new Engine(project.root, this.traffic);
    this.cast = new Cast(workspace, this.traffic);
  }

  hold(config: AgentConfig, testCase: Case, talk: (say: Say) => Promise<void>): Promise<void> {
    const performer = this.cast.head(config);
    const setting = { side: performer.side, root: this.workspace.project.root, stop: this.traffic.stop };
    return this.engine.onStage(testCase, performer, async () =>
      converse(testCase, { ...setting, agent: await performer.agent(), sessionId: randomUUID() }, talk),
    );
  }

  /** Returns the failures of the suites' after-hooks. */
  async close(): Promise<string[]> {
    await this.engine.close();
    this.cast.dismiss();
    this.traffic.halt(new Error('The recording is over.'));
    return this.engine.errors;
  }
}

export function withLiveTools(testCase: Case): Case {
  return { ...testCase, snapshot: testCase.snapshot && { ...testCase.snapshot, tools: undefined } };
}

function callsIn({ toolCalls = [] }: Reply): RecordedCall[] {
  return toolCalls
    .filter(({ name }) => name !== DATE_TOOL.name)
    .map(({ name, arguments: args, result, error, source }) => {
      // A tool that Greenroom ran and that returned nothing has an outcome all the same.
      const outcome = error === undefined ? { result: source ? (result ?? null) : result } : { error };
      return { name, arguments: args, ...outcome };
    });
}

export function exchangeOf(user: string, reply: Reply): Exchange {
  const cost = reply.cost ? Number(reply.cost.toPrecision(COST_DIGITS)) : undefined;
  const baseline = { tokens: amountOf(reply, 'tokens'), ms: reply.ms, cost };
  return { user, answer: reply.answer, calls: callsIn(reply), baseline };
}

/** Tools that write to a copy of a file have to run, and nothing says which those are. */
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
