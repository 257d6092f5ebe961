import type { RunInfo } from '../results/evidence.js';
import { totalSpend } from '../results/measures.js';
import type { Measures } from '../results/transcript.js';
import type { Budget } from './settings.js';

export type Role = keyof RunInfo['spent'];

/** Counts what a run spends, and refuses calls past its budget. */
export class Spending {
  readonly spent: RunInfo['spent'] = { agent: totalSpend([]), judge: totalSpend([]) };
  /** Why no further call is allowed, once one has been refused. */
  exhausted: string | undefined;
  private underWay = 0;

  constructor(private readonly budget: Budget = {}) {}

  /** A call that throws, as a refused one does, is not counted. */
  async charge<T extends Omit<Measures, 'ms'>>(role: Role, call: () => Promise<T>): Promise<T> {
    this.exhausted ??= this.overBudget();
    if (this.exhausted) throw new Error(this.exhausted);
    this.underWay++;
    try {
      const result = await call();
      const spend = this.spent[role];
      spend.calls++;
      spend.inputTokens += result.usage?.inputTokens ?? 0;
      spend.outputTokens += result.usage?.outputTokens ?? 0;
      if (result.cost === undefined) spend.unpriced++;
      else spend.cost += result.cost;
      return result;
    } finally {
      this.underWay--;
    }
  }

  private overBudget(): string | undefined {
    const { calls, cost } = this.budget;
    const { agent, judge } = this.spent;
    const advice = 'Raise "budget" in greenroom.yaml, or run fewer cases.';
    if (calls !== undefined && agent.calls + judge.calls + this.underWay >= calls) {
      return `The budget of ${calls} calls ran out. ${advice}`;
    }
    if (cost === undefined) return undefined;
    if (agent.unpriced + judge.unpriced > 0) {
      return 'The cost budget cannot be kept, because the cost of a call is unknown. Add the model under "prices" and have the agent report its usage, or limit "calls" instead.';
    }
    const spent = agent.cost + judge.cost;
    const owed = (this.underWay * spent) / Math.max(1, agent.calls + judge.calls);
    return spent + owed >= cost ? `The budget of $${cost} ran out. ${advice}` : undefined;
  }
}
