import { cached } from '../common/collections.js';
import { mapStrings } from '../common/json.js';
import type { EnvFiles } from './env-files.js';
import { Secrets, SHORTEST_SECRET } from './secrets.js';

export type Variables = Record<string, string | undefined>;

const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|_PAT|_AUTH|_PASS|_SK|_DSN|WEBHOOK_URL|CONNECTION_STRING)(_?\d+)?$|(API_?|SECRET_)KEY_(?!(FILE|PATH|NAME|ID|HEADER|ENV|URL)$)/i;
const PASSWORD_IN_URL = /^[\w+]+:\/\/[^:/@\s]*:([^/\s]+)@/;
const PASSWORD_IN_SETTINGS = /\b(?:password|pwd)=([^;&\s]+)/i;
const RUNNER_ONLY =
  /^(INPUT_.*|ACTIONS_.*|STATE_.*|GH_(ENTERPRISE_)?TOKEN|GREENROOM_TOKEN|GITHUB_(TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY))$/i;
const PLAIN_URL = /^https?:\/\/[^@?#]*$/;
// The Action's other inputs are ordinary text, even the one named `key`.
const RUNNER_TOKEN = /TOKEN$/i;
const MODEL_ACCESS =
  /^(OPENAI|AZURE_OPENAI|ANTHROPIC|GEMINI|GOOGLE|GOOGLE_GEMINI|GOOGLE_GENERATIVE_AI|AI_GATEWAY|LITELLM_PROXY|OPENROUTER|OLLAMA|VLLM|MISTRAL|COHERE|GROQ|TOGETHER(_?AI)?|FIREWORKS|DEEPSEEK|XAI)_(API_KEY|AUTH_TOKEN|BASE_URL|API_BASE|ENDPOINT|HOST|API_VERSION|ORG_ID|PROJECT_ID|CUSTOM_HEADERS)$/;
const SHORTEST_WHOLE_WORD_SECRET = 4;

export class MissingVariable extends Error {
  constructor(name: string, purpose: string) {
    super(
      `Not evaluated: ${name} is not set, and ${purpose} needs it. Set it in the environment (in a workflow, under env), or in .env.`,
    );
  }
}

/** The headers that the openai client takes from the environment. They often hold a gateway's key. */
export function customHeaders({ OPENAI_CUSTOM_HEADERS: lines = '' }: Variables): [name: string, value: string][] {
  return Array.from(lines.matchAll(/^([^:\n]+):(.*)/gm), ([, name = '', value = '']) => [name.trim(), value.trim()]);
}

/** Whether a variable holds a model's key or endpoint, under the name that its provider's client reads. */
export function isModelAccess(name: string): boolean {
  return MODEL_ACCESS.test(name);
}

function pick(variables: Variables, keep: (name: string, value: string) => boolean): Record<string, string> {
  const set = Object.entries(variables).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return Object.fromEntries(set.filter(([name, value]) => keep(name, value)));
}

/** What every view of a run's environment has in common. */
interface Shared {
  given: Variables;
  /** Tokens that no agent may receive, under whatever name. */
  tokens: string[];
  secrets: Secrets;
}

/** The variables that a run may read and pass on, and the secrets among them that no output may show. */
export class Environment {
  /** What a user's process inherits: no GitHub token, nothing of the runner's, and from `.env` only model access. */
  readonly variables: Variables;
  /** What `.env` files add to the real environment. */
  private readonly added: Variables = {};
  private readonly byFolder = new Map<string, Environment>();

  private constructor(
    private readonly shared: Shared,
    private readonly files?: EnvFiles,
    layers: Variables[] = [],
  ) {
    const { given, tokens } = shared;
    const isPassable = (name: string, value: string): boolean =>
      !RUNNER_ONLY.test(name) && !tokens.some((token) => value.includes(token));
    this.variables = pick(given, isPassable);
    for (const layer of layers) {
      for (const [name, written = ''] of Object.entries(layer)) {
        // Most libraries that load these files resolve references in them, and a value that we pass on overrides theirs.
        const value = this.replaceReferences(written, (other, found) => found ?? `\${${other}}`);
        this.learnSecrets({ [name]: value });
        if (value && !given[name] && isPassable(name, value)) this.added[name] = value;
      }
    }
    Object.assign(this.variables, pick(this.added, isModelAccess));
  }

  /** `withheld` are tokens that no agent may receive, under whatever name. */
  static of(given: Variables, withheld: string[] = []): Environment {
    const runnerTokens = pick(given, (name) => RUNNER_ONLY.test(name) && RUNNER_TOKEN.test(name));
    const tokens = [...withheld, ...Object.values(runnerTokens)].filter((token) => token.length >= SHORTEST_SECRET);
    const environment = new Environment({ given, tokens, secrets: new Secrets() });
    for (const token of tokens) environment.shared.secrets.add(token);
    environment.learnSecrets(pick(given, (name) => !RUNNER_ONLY.test(name)));
    return environment;
  }

  /** The same environment for a side with these `.env` files. `at` reads them. */
  withFiles(files: EnvFiles): Environment {
    return new Environment(this.shared, files);
  }

  /** The environment of the agent in a folder, with the `.env` files from the root down to it. */
  at(folder: string): Environment {
    return cached(this.byFolder, folder, () => new Environment(this.shared, this.files, this.files?.above(folder)));
  }

  /** An empty variable is unset, as a secret is on a fork. */
  get(name: string): string | undefined {
    return this.variables[name] || this.added[name];
  }

  /** Learns which secrets a piece of configuration reads, whether or not it is ever used. */
  protect(settings: unknown): void {
    const { secrets } = this.shared;
    const json = JSON.stringify(settings ?? '');
    for (const [, name = ''] of json.matchAll(/"apiKeyEnv":"(\w+)"/g)) secrets.add(this.get(name) ?? '');
    for (const [, name = ''] of json.matchAll(REFERENCE)) {
      const value = this.get(name) ?? '';
      if (SECRET_NAME.test(name)) secrets.add(value, SHORTEST_WHOLE_WORD_SECRET);
      else if (!/MODEL/i.test(name) && !PLAIN_URL.test(value)) secrets.add(value);
    }
  }

  /** Resolves `${NAME}` and `${NAME:-default}`. */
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

  /** What may change a process's answers: the variables by which code commonly chooses its model, and all of `.env`. */
  processIdentity(): Variables {
    const chooses = (name: string): boolean => /(^|_)(MODEL|DEPLOYMENT)(_NAME|_ID)?$|^OPENAI_BASE_URL$/.test(name);
    return { ...pick(this.variables, chooses), ...pick(this.added, (name) => !SECRET_NAME.test(name)) };
  }

  mask(text: string): string {
    return this.shared.secrets.mask(text);
  }

  maskAll<T>(value: T): T {
    return this.shared.secrets.maskAll(value);
  }

  private learnSecrets(variables: Record<string, string>): void {
    const { secrets } = this.shared;
    for (const [name, value] of Object.entries(variables)) {
      if (SECRET_NAME.test(name)) secrets.add(value);
      for (const form of [PASSWORD_IN_URL, PASSWORD_IN_SETTINGS]) secrets.add(form.exec(value)?.[1] ?? '');
    }
    for (const [, value] of customHeaders(variables)) secrets.add(value.replace(/^(Bearer|Basic) /i, ''));
  }

  private replaceReferences<T>(settings: T, resolve: (name: string, value: string | undefined) => string): T {
    return mapStrings(settings, (text) =>
      text.replace(REFERENCE, (_, name: string, fallback?: string) => resolve(name, this.get(name) ?? fallback)),
    );
  }
}
