import { mapStrings } from '../common/json.js';
import { escapeForPattern } from '../common/text.js';

// Shorter values, such as the placeholder key of a local server, would be found inside ordinary words.
export const SHORTEST_SECRET = 8;
const SHORTEST_LINE_OF_SECRET = 20;
const MASK = '***';

/** The values that no output may show. */
export class Secrets {
  private readonly forms = new Set<string>();
  private pattern: RegExp | undefined;

  add(value: string, shortest = SHORTEST_SECRET): void {
    const secret = value.trim();
    if (secret.length < shortest || this.forms.has(secret)) return;
    const base64 = Buffer.from(secret).toString('base64').replace(/=+$/, '');
    for (const form of [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret), base64]) {
      this.forms.add(form);
    }
    // A private key is also shown in part, as at the end of a log, or with other line endings.
    if (secret.includes('\n')) for (const line of secret.split('\n')) this.add(line, SHORTEST_LINE_OF_SECRET);
    this.pattern = undefined;
  }

  mask(text: string): string {
    if (this.forms.size === 0) return text;
    this.pattern ??= new RegExp(
      [...this.forms]
        .sort((a, b) => b.length - a.length)
        .map((secret) =>
          secret.length < SHORTEST_SECRET ? `(?<!\\w)${escapeForPattern(secret)}(?!\\w)` : escapeForPattern(secret),
        )
        .join('|'),
      'g',
    );
    return text.replace(this.pattern, MASK);
  }

  maskAll<T>(value: T): T {
    // Nearly everything is clean, and is then not copied.
    const json = JSON.stringify(value) ?? '';
    if (![...this.forms].some((secret) => json.includes(JSON.stringify(secret).slice(1, -1)))) return value;
    const mask = (text: string): string => this.mask(text);
    return mapStrings(value, mask, mask);
  }
}
