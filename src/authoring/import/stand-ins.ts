import { cached } from '../../common/collections.js';
import { hashBytes } from '../../common/hash.js';

const USUAL_DIGITS = 4;

/**
 * Gives each value of one kind its own stand-in. Four digits of a hash keep it the same from one import to the next,
 * and are too few to work the value out from.
 */
export class StandIns {
  readonly byValue = new Map<string, string>();
  private readonly taken = new Set<string>();

  /** `make` builds a stand-in around some digits. It is asked again, with more of them, while that is taken. */
  for(value: string, make: (digits: string) => string, seed = value): string {
    return cached(this.byValue, value, () => {
      for (let round = 0; ; round++) {
        const salt = round === 0 ? '' : `${round} ${this.taken.size}`;
        const hash = BigInt(`0x${hashBytes(seed + salt)}`).toString();
        const standIn = make(hash.slice(-USUAL_DIGITS - Math.floor(round / 4)));
        if (this.taken.has(standIn) || standIn === value) continue;
        this.taken.add(standIn);
        return standIn;
      }
    });
  }
}
