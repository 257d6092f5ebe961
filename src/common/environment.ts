import { mapStrings } from './json.js';
import { escapeForPattern } from './text.js';

export type Variables = Record<string, string | undefined>;

const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|_PAT|_AUTH|_PASS|WEBHOOK_URL|CONNECTION_STRING)(_?\d+)?$|(API_?|SECRET_)KEY_(?!(FILE|PATH|NAME|ID|HEADER|ENV|URL)$)/i;
const PASSWORD_IN_URL = /^[\w+]+:\/\/[^:/@\s]*:([^/\s]+)@/;
const RUNNER_ONLY =
  /^(INPUT_.*|ACTIONS_.*|STATE_.*|GH_(ENTERPRISE_)?TOKEN|GREENROOM_TOKEN|GITHUB_(TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY))$/i;
const PLAIN_URL = /^https?:\/\/[^@?#]*$/;
// Shorter values, such as the placeholder key of a local server, would be found inside ordinary words.
const SHORTEST_SECRET = 8;
const SHORTEST_WHOLE_WORD_SECRET = 4;
const SHORTEST_LINE_OF_SECRET = 20;
const MASK = '***';

export class MissingVariable extends Error {
  constructor(name: string, purpose: string) {
    super(
      `Not evaluated: ${name} is not set, and ${purpose} needs it. Set it in the environment (in a workflow, under env).`,
    );
  }
}

/** The headers that the openai client takes from the environment. They often hold a gateway's key. */
export function customHeaders({ OPENAI_CUSTOM_HEADERS: lines = '' }: Variables): [name: string, value: string][] {
  return Array.from(lines.matchAll(/^([^:\n]+):(.*)/gm), ([, name = '', value = '']) => [name.trim(), value.trim()]);
}

/** The variables that a run may read and pass on, and the secrets among them that no output may show. */
export class Environment {
  /** Without the GitHub token and the runner's own variables. */
  readonly variables: Variables;
  private readonly secrets = new Set<string>();
  private pattern: RegExp | undefined;

  /** `withheld` are tokens that no agent may receive, under whatever name. */
  constructor(given: Variables, withheld: string[] = []) {
    const entries = Object.entries(given).filter((entry): entry is [string, string] => entry[1] !== undefined);
    const named = entries.filter(([name]) => SECRET_NAME.test(name));
    const runnerTokens = named.filter(([name]) => RUNNER_ONLY.test(name)).map(([, value]) => value);
    const tokens = [...withheld, ...runnerTokens].filter((token) => token.length >= SHORTEST_SECRET);
    for (const secret of [...tokens, ...named.map(([, value]) => value)]) this.keepSecret(secret);
    for (const [, value] of entries) this.keepSecret(PASSWORD_IN_URL.exec(value)?.[1] ?? '');
    for (const [, value] of customHeaders(given)) this.keepSecret(value.replace(/^(Bearer|Basic) /i, ''));
    this.variables = Object.fromEntries(
      entries.filter(([name, value]) => !RUNNER_ONLY.test(name) && !tokens.some((token) => value.includes(token))),
    );
  }

  keepSecret(value: string, shortest = SHORTEST_SECRET): void {
    const secret = value.trim();
    if (secret.length < shortest || this.secrets.has(secret)) return;
    const base64 = Buffer.from(secret).toString('base64').replace(/=+$/, '');
    for (const form of [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret), base64]) {
      this.secrets.add(form);
    }
    // A private key is also shown in part, as at the end of a log, or with other line endings.
    if (secret.includes('\n')) for (const line of secret.split('\n')) this.keepSecret(line, SHORTEST_LINE_OF_SECRET);
    this.pattern = undefined;
  }

  /** Learns which secrets a piece of configuration reads, whether or not it is ever used. */
  protect(settings: unknown): void {
    const json = JSON.stringify(settings ?? '');
    for (const [, name = ''] of json.matchAll(/"apiKeyEnv":"(\w+)"/g)) this.keepSecret(this.variables[name] ?? '');
    for (const [, name = ''] of json.matchAll(REFERENCE)) {
      const value = this.variables[name] ?? '';
      if (SECRET_NAME.test(name)) this.keepSecret(value, SHORTEST_WHOLE_WORD_SECRET);
      else if (!/MODEL/i.test(name) && !PLAIN_URL.test(value)) this.keepSecret(value);
    }
  }

  /** Resolves `${NAME}` and `${NAME:-default}`. An empty variable is unset, as a secret is on a fork. */
  expand<T>(settings: T, purpose: string): T {
    return this.replaceReferences(settings, (name, value) => {
      if (value === undefined) throw new MissingVariable(name, purpose);
      return value;
    });
  }

  /** For a check that is made early: a variable that is not set stands as its name, and fails where it is used. */
  expandIfSet(text: string): string {
    return this.replaceReferences(text, (name, value) => value ?? name);
  }

  /** Resolves settings for a fingerprint: a key can be rotated without making results stale. */
  expandWithoutSecrets<T>(settings: T): T {
    return this.replaceReferences(settings, (name, value) => (SECRET_NAME.test(name) ? name : (value ?? name)));
  }

  /** Inherited variables by which code commonly chooses its model or endpoint. */
  modelChoices(): Variables {
    const chooses = (name: string): boolean => /(^|_)(MODEL|DEPLOYMENT)(_NAME|_ID)?$|^OPENAI_BASE_URL$/.test(name);
    return Object.fromEntries(Object.entries(this.variables).filter(([name]) => chooses(name)));
  }

  private replaceReferences<T>(settings: T, resolve: (name: string, value: string | undefined) => string): T {
    return mapStrings(settings, (text) =>
      text.replace(REFERENCE, (_, name: string, fallback?: string) => resolve(name, this.variables[name] || fallback)),
    );
  }

  mask(text: string): string {
    if (this.secrets.size === 0) return text;
    this.pattern ??= new RegExp(
      [...this.secrets]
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
    if (![...this.secrets].some((secret) => json.includes(JSON.stringify(secret).slice(1, -1)))) return value;
    const mask = (text: string): string => this.mask(text);
    return mapStrings(value, mask, mask);
  }
}
