import type { ToolCall } from '../../results/transcript.js';
import type { ToolSource } from '../agent.js';
import type { CallResult, GreenroomMethods } from './protocol.js';

/** Answers the calls that an agent makes through its `tool` helper, and notes them for the turn's result. */
export class ServedCalls {
  private tools: ToolSource | undefined;
  private readonly calls = new Map<number, ToolCall>();
  private count = 0;

  readonly owner: GreenroomMethods = {
    answerTool: (name, args, canRunLive) => {
      if (!this.tools) return { error: 'tool() can only be called by an agent.' };
      const call = { ...this.tools.answer(name, args) };
      this.calls.set(++this.count, call);
      if (call.source === 'live') {
        if (canRunLive) return { live: this.count };
        call.error = `No result is recorded for ${name}, and tool() was given no function to run it live.`;
      }
      return call.error === undefined ? { value: call.result } : { error: call.error };
    },
    toolRan: (live: number, outcome: CallResult) => {
      const call = this.calls.get(live);
      if (!call) return;
      if (outcome.error === undefined) call.result = outcome.value ?? null;
      else call.error = outcome.error;
    },
  };

  /** Runs one turn, and returns its calls with its value. */
  async during<T>(tools: ToolSource, turn: () => Promise<T>): Promise<{ value: T; calls: ToolCall[] }> {
    this.tools = tools;
    this.calls.clear();
    const value = await turn();
    // Copied, since a call that the agent did not wait for may end later.
    return { value, calls: Array.from(this.calls.values(), (call) => ({ ...call })) };
  }
}
