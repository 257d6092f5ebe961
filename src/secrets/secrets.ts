import { cached } from '../common/collections.js';
import { patternFor } from './forms.js';
import { KEY_SHAPES, looksGenerated, SHORTEST_SECRET } from './recognise.js';

const MASK = '***';
// A longer value would make the pattern too large, so it is masked in slices.
const LONGEST_SECRET = 10_000;

/** The values that no output may show. */
export class Secrets {
  /** For each value, whether it may turn out to be ordinary text, such as the password "password". */
  private readonly mayBePublic = new Map<string, boolean>();
  private readonly held = new Map<string, boolean>();
  /** The pattern has a group for each of the values. */
  private compiled: { values: string[]; pattern: RegExp } | undefined;

  /** Text that the repository already holds is no secret. `isInRepository` is asked only about values that turn up. */
  constructor(private readonly isInRepository: (value: string) => boolean = () => false) {}

  add(written: string, { shortest = SHORTEST_SECRET, mayBePublic = !looksGenerated(written) } = {}): void {
    const value = written.trim();
    const known = this.mayBePublic.get(value);
    if (value.length < shortest || known === false || known === mayBePublic) return;
    for (let start = 0; start <= value.length - shortest; start += LONGEST_SECRET)
      this.mayBePublic.set(value.slice(start, start + LONGEST_SECRET), mayBePublic);
    this.compiled = undefined;
  }

  mask(text: string): string {
    this.compiled ??= this.compile();
    const { values, pattern } = this.compiled;
    return text.replace(pattern, (found, ...groups) => {
      const value = values.find((_, index) => groups[index] !== undefined) ?? '';
      const isPublic = this.mayBePublic.get(value) && cached(this.held, value, () => this.isInRepository(value));
      return isPublic ? found : MASK;
    });
  }

  private compile(): { values: string[]; pattern: RegExp } {
    const values = [...this.mayBePublic.keys()].sort((a, b) => b.length - a.length);
    return {
      values,
      pattern: new RegExp([...values.map((value) => `(${patternFor(value)})`), KEY_SHAPES.source].join('|'), 'g'),
    };
  }
}
