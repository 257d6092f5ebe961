import { createHash } from 'node:crypto';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** A stream of numbers from 0 to 1 that depends on the seed, a text, alone. */
export function seededRandom(seed) {
  const generator = xoroshiro128plus(createHash('sha256').update(seed).digest().readInt32LE());
  generator.jump();
  return () => uniformFloat64(generator);
}
