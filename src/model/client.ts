import { once } from 'es-toolkit';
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
import type { ModelAddress } from './settings.js';
import { addressOf, defaultBaseUrl, type ModelSettings, originOf, type Prices } from './settings.js';
import type { Role } from './spending.js';
import type { Traffic } from './traffic.js';
import type { Post } from './transport.js';
import { connect } from './transport.js';
import { readUsage } from './usage.js';

export interface Call {
  clock: Clock;
  /** How many calls still depend on this one. The longest chains go first. */
  priority: number;
  prices: Prices;
}

/** Sends the default endpoint's credentials only to that endpoint. The openai client would send them to any. */
function credentials(apiKey: string | undefined, isDefault: boolean, environment: Environment): ClientOptions {
  const headers = customHeaders(environment.variables);
  if (isDefault) {
    return {
      apiKey,
      organization: environment.get('OPENAI_ORG_ID'),
      project: environment.get('OPENAI_PROJECT_ID'),
      defaultHeaders: Object.fromEntries(headers),
    };
  }
  const removed = Object.fromEntries(headers.map(([name]) => [name.toLowerCase(), null]));
  const authorization = apiKey ? `Bearer ${apiKey}` : null;
  // The client would read OPENAI_API_KEY itself if it were given no key.
  return { apiKey: apiKey ?? 'none', organization: null, project: null, defaultHeaders: { ...removed, authorization } };
}

/** A model at an endpoint. Import it lazily: the openai client is slow to load. */
export class Model {
  readonly address: ModelAddress;
  readonly dialect: Dialect;
  readonly endpoint: Endpoint;
  private readonly connection: () => Promise<Post>;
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
    this.address = environment.expand(addressOf(settings, environment), `the ${role}`);
    const { model, baseUrl: baseURL } = this.address;
    if (!/^https?:\/\//.test(baseURL))
      throw new Error(`The ${role}'s endpoint "${baseURL}" must begin with http:// or https://.`);
    const isDefault = originOf(baseURL) === originOf(defaultBaseUrl(environment));
    const apiKeyEnv = settings.apiKeyEnv ?? (isDefault ? 'OPENAI_API_KEY' : undefined);
    const apiKey = apiKeyEnv && environment.get(apiKeyEnv)?.trim();
    if (apiKeyEnv && !apiKey) throw new MissingVariable(apiKeyEnv, `the ${role}`);

    const client = new OpenAI({ baseURL, adminAPIKey: null, ...credentials(apiKey, isDefault, environment) });
    loadPricesSoon();
    this.dialect = settings.api === 'responses' ? responses : chat;
    this.connection = once(() => connect(client, this.dialect.path));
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
    const send = await this.connection();
    const { value, ms } = await this.endpoint.limiter.time(clock, (signal) =>
      send(this.dialect.body(this.fixed, request), signal).catch((error) => this.raise(failureOf(error, this.caller))),
    );
    const failure = failureInBody(value.data, this.caller);
    if (failure) this.raise(failure);
    const usage = readUsage(valueAt(value.data, 'usage'));
    const cost = usage && (await costOf(usage, this.address, prices));
    const server = valueAt(value.data, 'system_fingerprint');
    return { ...this.dialect.read(value.data), server, usage, cost, ms, headers: value.headers };
  }

  private raise(failure: Error): never {
    if (failure instanceof FatalError && this.mayStopRun) this.traffic.halt(failure);
    throw failure;
  }
}
