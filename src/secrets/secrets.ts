import { escapeRegExp } from 'es-toolkit';
import { cached } from '../common/collections.js';
import { KEY_SHAPES, looksGenerated, SHORTEST_SECRET } from './recognise.js';

const MASK = '***';

interface Secret {
  value: string;
  /** It may turn out to be ordinary text, such as the password "password". */
  mayBePublic: boolean;
}

/** Base64 depends on where in the data the secret begins, as after "user:". These are the characters that only it decides. */
function base64Forms(secret: string): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.from(' '.repeat(offset) + secret);
    const form = bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return [form, form.replaceAll('+', '-').replaceAll('/', '_')];
  });
}

/** The values that no output may show. */
export class Secrets {
  private readonly byForm = new Map<string, Secret>();
  private readonly held = new Map<string, boolean>();
  private pattern: RegExp | undefined;

  /** Text that the repository already holds is no secret. `isInRepository` is asked only about values that turn up. */
  constructor(private readonly isInRepository: (value: string) => boolean = () => false) {}

  add(written: string, { shortest = SHORTEST_SECRET, mayBePublic = !looksGenerated(written) } = {}): void {
    const value = written.trim();
    const known = this.byForm.get(value);
    if (value.length < shortest || (known && (mayBePublic || !known.mayBePublic))) return;
    const encoded = value.length < SHORTEST_SECRET ? [] : base64Forms(value);
    for (const form of [
      value,
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value.toWellFormed()),
      ...encoded,
    ])
      this.byForm.set(form, { value, mayBePublic });
    this.pattern = undefined;
  }

  mask(text: string): string {
    this.pattern ??= this.compile();
    return text.replace(this.pattern, (form) => {
      const secret = this.byForm.get(form);
      const isPublic = secret?.mayBePublic && cached(this.held, secret.value, () => this.isInRepository(secret.value));
      return isPublic ? form : MASK;
    });
  }

  private compile(): RegExp {
    const known = [...this.byForm.keys()]
      .sort((a, b) => b.length - a.length)
      .map((form) => (form.length < SHORTEST_SECRET ? `(?<!\\w)${escapeRegExp(form)}(?!\\w)` : escapeRegExp(form)));
    return new RegExp([...known, KEY_SHAPES.source].join('|'), 'g');
  }
}
