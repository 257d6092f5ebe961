import { cached } from '../common/collections.js';
import { mapStrings } from '../common/json.js';
import type { Variables } from '../common/processes.js';
import { clip } from '../common/text.js';
import type { EnvFiles } from './env-files.js';
import { isCredential, isSecretName, SHORTEST_SECRET, secretsIn } from './recognise.js';
import { Secrets } from './secrets.js';

const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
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

/** As in POSTGRES_PASSWORD=password: whoever sees the name has seen the value. */
function saysItself(name: string, value: string): boolean {
  return name.toLowerCase().includes(value.toLowerCase());
}

function pick(variables: Variables, keep: (name: string, value: string) => boolean): Record<string, string> {
  const set = Object.entries(variables).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return Object.fromEntries(set.filter(([name, value]) => keep(name, value)));
}

/** The names that settings read as `${NAME}`. */
export function referencesIn(settings: unknown): string[] {
  return Array.from(JSON.stringify(settings ?? '').matchAll(REFERENCE), ([, name = '']) => name);
}

/** What differs between head's environment and base's. */
export interface SideVariables {
  files?: EnvFiles;
  /** The names that its workflows set. A process may read any of them. */
  workflowNames?: Set<string>;
  /** The values that its workflow gives, where they are not those of the workflow that is running. */
  overrides?: Variables;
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
    private readonly side: SideVariables = {},
    layers: Variables[] = [],
  ) {
    const { tokens } = shared;
    const given = { ...shared.given, ...side.overrides };
    const isPassable = (name: string, value: string): boolean =>
      !RUNNER_ONLY.test(name) && !tokens.some((token) => value.includes(token));
    this.variables = pick(given, isPassable);
    for (const layer of layers) {
      for (const [name, written = ''] of Object.entries(layer)) {
        // Most libraries that load these files resolve references in them, and a value that we pass on overrides
        // theirs.
        const value = this.replaceReferences(written, (other, found) => found ?? `\${${other}}`);
        this.learnSecrets({ [name]: value });
        if (value && !given[name] && isPassable(name, value)) this.added[name] = value;
      }
    }
    Object.assign(this.variables, pick(this.added, isModelAccess));
  }

  /** `withheld` are tokens that no agent may receive, under whatever name. */
  static of(given: Variables, withheld: string[] = [], secrets = new Secrets()): Environment {
    const runnerTokens = pick(given, (name) => RUNNER_ONLY.test(name) && RUNNER_TOKEN.test(name));
    const tokens = [...withheld, ...Object.values(runnerTokens)].filter((token) => token.length >= SHORTEST_SECRET);
    const environment = new Environment({ given, tokens, secrets });
    for (const token of tokens) secrets.add(token, { mayBePublic: false });
    environment.learnSecrets(pick(given, (name) => !RUNNER_ONLY.test(name)));
    return environment;
  }

  /** The environment of one side. Its `.env` files are read by `at`. */
  forSide(side: SideVariables): Environment {
    return new Environment(this.shared, side);
  }

  /** The environment of the agent in a folder, with the `.env` files from the root down to it. */
  at(folder: string): Environment {
    return cached(this.byFolder, folder, () => new Environment(this.shared, this.side, this.side.files?.above(folder)));
  }

  /** An empty variable is unset, as a secret is on a fork. */
  get(name: string): string | undefined {
    return this.variables[name] || this.added[name];
  }

  /** Learns which secrets a piece of configuration reads, whether or not it is ever used. */
  protect(settings: unknown): void {
    const { secrets } = this.shared;
    for (const [, name = ''] of JSON.stringify(settings ?? '').matchAll(/"apiKeyEnv":"(\w+)"/g))
      secrets.add(this.get(name) ?? '');
    for (const name of referencesIn(settings)) {
      const value = this.get(name) ?? '';
      if (saysItself(name, value)) continue;
      if (isSecretName(name)) secrets.add(value, { shortest: SHORTEST_WHOLE_WORD_SECRET });
      else if (!/MODEL/i.test(name) && !PLAIN_URL.test(value)) secrets.add(value, { mayBePublic: true });
    }
  }

  /** Learns the secrets among some variables. */
  learnSecrets(variables: Record<string, string>): void {
    const { secrets } = this.shared;
    for (const [name, value] of Object.entries(variables))
      for (const secret of secretsIn(name, value)) if (!saysItself(name, secret)) secrets.add(secret);
    for (const [, value] of customHeaders(variables)) secrets.add(value.replace(/^(Bearer|Basic) /i, ''));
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
    return this.replaceReferences(settings, (name, value = name) => (isCredential(name, value) ? name : value));
  }

  /** What may change a process's answers: what the workflow and `.env` set, and the usual ways of choosing a model. */
  processIdentity(): Variables {
    const counts = (name: string): boolean =>
      /(^|_)(MODEL|DEPLOYMENT)(_NAME|_ID)?$|^OPENAI_BASE_URL$/.test(name) ||
      this.side.workflowNames?.has(name) === true;
    return pick({ ...pick(this.variables, counts), ...this.added }, (name, value) => !isCredential(name, value));
  }

  readonly mask = (text: string): string => this.shared.secrets.mask(text);

  /** Masks a value that is all the user's own, keys included. For results, see `results/redact.ts`. */
  maskAll<T>(value: T): T {
    return mapStrings(value, this.mask, this.mask);
  }

  /** Masks before it cuts, since half a secret would not be recognised afterwards. */
  readonly excerpt = (text: string, length: number): string => clip(this.mask(text), length);

  private replaceReferences<T>(settings: T, resolve: (name: string, value: string | undefined) => string): T {
    return mapStrings(settings, (text) =>
      text.replace(REFERENCE, (_, name: string, fallback?: string) => resolve(name, this.get(name) ?? fallback)),
    );
  }
}
