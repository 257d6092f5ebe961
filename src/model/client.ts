import OpenAI, { type ClientOptions } from 'openai';
import type { Clock } from '../common/clock.js';
import { FatalError } from '../common/errors.js';
import type { ReplyHeaders } from '../common/http.js';
import { valueAt } from '../common/json.js';
import { customHeaders, type Environment, MissingVariable } from '../secrets/environment.js';
import { chat } from './chat.js';
import type { Completion, Dialect, ModelRequest } from './dialect.js';
import type { Endpoint } from './endpoint.js';
import { type Caller, failureInBody, failureOf } from './failures.js';
import { costOf, loadPricesSoon } from './prices.js';
import { responses } from './responses.js';
import { defaultEndpoint, type ModelSettings, originOf, type Prices } from './settings.js';
import type { Role } from './spending.js';
import type { Traffic } from './traffic.js';
import { cancelledBy, leanFetch } from './transport.js';
import { readUsage } from './usage.js';

// Callers keep their own time limit.
const NO_TIMEOUT_MS = 2 ** 31 - 1;

export interface Call {
  clock: Clock;
  /** How many calls still depend on this one. The longest chains go first. */
  priority: number;
  prices: Prices;
}

/** What the environment holds for the default endpoint goes there only. Left to itself, the client sends it anywhere. */
function inheritedOptions(apiKey: string, baseURL: string, environment: Environment): ClientOptions {
  const headers = customHeaders(environment.variables);
  if (originOf(baseURL) === originOf(defaultEndpoint(environment))) {
    return {
      organization: environment.get('OPENAI_ORG_ID'),
      project: environment.get('OPENAI_PROJECT_ID'),
      defaultHeaders: Object.fromEntries(headers),
    };
  }
  const removed = Object.fromEntries(headers.map(([name]) => [name.toLowerCase(), null]));
  return { organization: null, project: null, defaultHeaders: { ...removed, authorization: `Bearer ${apiKey}` } };
}

/** A model at an endpoint. Import it lazily: the openai client is slow to load. */
export class Model {
  readonly dialect: Dialect;
  readonly endpoint: Endpoint;
  private readonly client: OpenAI;
  private readonly fixed: { model: string };
  private readonly caller: Caller;

  constructor(
    settings: ModelSettings,
    private readonly role: Role,
    private readonly traffic: Traffic,
    environment: Environment,
    /** False for base's model, whose errors never block. */
    private readonly mayStopRun = true,
  ) {
    const { apiKeyEnv = 'OPENAI_API_KEY', baseUrl = defaultEndpoint(environment) } = settings;
    const { model, baseURL } = environment.expand({ model: settings.model, baseURL: baseUrl }, `the ${role}`);
    const apiKey = environment.get(apiKeyEnv)?.trim();
    if (!apiKey) throw new MissingVariable(apiKeyEnv, `the ${role}`);
    if (!/^https?:\/\//.test(baseURL))
      throw new Error(`The ${role}'s endpoint "${baseURL}" must begin with http:// or https://.`);

    this.client = new OpenAI({
      apiKey,
      baseURL,
      maxRetries: 0,
      timeout: NO_TIMEOUT_MS,
      logLevel: 'off',
      fetch: leanFetch,
      ...inheritedOptions(apiKey, baseURL, environment),
    });
    loadPricesSoon();
    this.dialect = settings.api === 'responses' ? responses : chat;
    this.endpoint = traffic.endpoint(baseURL, model, role);
    this.fixed = { ...settings.params, model };
    this.caller = { subject: `The ${role}'s model (${model})`, keyVariable: apiKeyEnv };
  }

  async complete(request: ModelRequest, call: Call): Promise<Completion> {
    return this.endpoint.send(call.priority, () =>
      this.traffic.spending.charge(this.role, () => this.post(request, call)),
    );
  }

  private async post(request: ModelRequest, { clock, prices }: Call): Promise<Completion & { headers: ReplyHeaders }> {
    const { value, ms } = await this.endpoint.limiter.time(clock, (signal) =>
      this.dialect
        .post(this.client, this.fixed, request, cancelledBy(signal))
        .catch((error) => this.raise(failureOf(error, this.caller))),
    );
    const failure = failureInBody(value.data, this.caller);
    if (failure) this.raise(failure);
    const usage = readUsage(valueAt(value.data, 'usage'));
    const cost = usage && (await costOf(usage, this.fixed.model, prices, this.client.baseURL));
    const server = valueAt(value.data, 'system_fingerprint');
    return { ...this.dialect.read(value.data), server, usage, cost, ms, headers: value.response.headers };
  }

  private raise(failure: Error): never {
    if (failure instanceof FatalError && this.mayStopRun) this.traffic.halt(failure);
    throw failure;
  }
}
