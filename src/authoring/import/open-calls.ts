import type { RecordedCall } from '../../agents/contract.js';

type Reference = { id?: string | null; name?: string | null };

/** Calls that await their results. Logs reuse ids and leave them out, so an id alone does not name a call. */
export class OpenCalls {
  private readonly rounds: { id: Reference['id']; call: RecordedCall }[][] = [];
  private isRoundOver = true;

  /** Returns whether it was made together with the call before it. */
  add(id: Reference['id'], call: RecordedCall): boolean {
    const together = !this.isRoundOver;
    if (!together) this.rounds.push([]);
    this.isRoundOver = false;
    this.rounds.at(-1)?.push({ id, call });
    return together;
  }

  endRound(): void {
    this.isRoundOver = true;
  }

  /** Gives the result to the first call that fits, in the latest round that has one. False when there is none. */
  answer({ id, name }: Reference, result: unknown): boolean {
    this.endRound();
    const fits = (open: { id: Reference['id']; call: RecordedCall }): boolean =>
      id && open.id ? open.id === id : !name || open.call.name === name;
    const round = this.rounds.findLast((calls) => calls.some(fits));
    const [open] = round?.splice(round.findIndex(fits), 1) ?? [];
    if (open) open.call.result = result;
    return open !== undefined;
  }
}
