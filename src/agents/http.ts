import * as z from 'zod';
import { rootCause } from '../common/errors.js';
import type { ReplyHeaders } from '../common/http.js';
import { exchange, isLoopback } from '../common/http.js';
import { LIMITS } from '../common/limits.js';
import { fillValue, lookupIn, placeholdersIn } from '../common/template.js';
import { Retryable } from '../model/endpoint.js';
import { retryAfterMs } from '../model/rate-headers.js';
import type { AgentKind, Reply, SessionContext } from './agent.js';
import type { AgentRequest } from './contract.js';
import { replyInBody } from './http-body.js';
import { waitUntilReady } from './http-ready.js';
import { readReply } from './reply.js';
import { ToolServer } from './tool-server.js';

const REQUEST_FIELDS = ['input', 'messages', 'params', 'sessionId', 'now', 'files', 'toolUrl', 'snapshot'];
const address = z.string().regex(/^(https?:\/\/|\$\{)/, 'must begin with http:// or https://');

const schema = z.object({
  http: z
    .strictObject({
      url: address.describe('Each turn is POSTed here.'),
      headers: z.record(z.string(), z.string()).optional().describe('Sent with each request.'),
      body: z
        .record(z.string(), z.unknown())
        .optional()
        .describe("The JSON to send instead of the request, as a template over the request's fields and the params."),
      answer: z
        .string()
        .min(1)
        .optional()
        .describe('The path of the answer in the reply, or in each server-sent event.'),
      toolCalls: z.string().min(1).optional().describe('The path of the tool calls. Default: `toolCalls`.'),
      usage: z.string().min(1).optional().describe('The path of the token usage. Default: `usage`.'),
      baseline: address.optional().describe('The URL that serves base.'),
      ready: z
        .union([z.string().min(1), z.literal(false)], 'must be a URL, or false')
        .optional()
        .describe(
          'A URL to poll until its body names the commit under test; or `false` to vouch that `url` serves head.',
        ),
      readyTimeout: z
        .number()
        .positive()
        .optional()
        .describe("Seconds to wait for `ready`. Default: the agent's `timeout`."),
    })
    .describe('An agent behind an HTTP endpoint.'),
});

type HttpSpec = z.infer<typeof schema>;

function bodyFor(template: HttpSpec['http']['body'], request: AgentRequest): string {
  if (!template) return JSON.stringify(request);
  const absent = Object.fromEntries(REQUEST_FIELDS.map((field) => [field, null]));
  const present = Object.entries(request).filter(([, value]) => value !== undefined);
  return JSON.stringify(
    fillValue(template, lookupIn({ ...request.params, ...absent, ...Object.fromEntries(present) })),
  );
}

export const httpKind: AgentKind<HttpSpec> = {
  schema,
  traits: ({ http: { url, baseline, ready } }) => ({
    service: {
      url,
      urlKey: ['http', 'url'],
      baseUrl: baseline,
      commit: ready === undefined ? undefined : ready ? 'checked' : 'vouched',
    },
  }),
  requiredParams: ({ http }) =>
    placeholdersIn(http.body)
      .map((name) => name.replace(/^params\./, ''))
      .filter((name) => !REQUEST_FIELDS.includes(name.split(/[.[]/)[0] ?? '')),
  // `url` is left unexpanded, since it differs between deployments. `ready` ties results to a commit instead.
  identity: ({ http }, environment) => ({ ...http, headers: environment.expandWithoutSecrets(http.headers) }),

  async open({ http }, { traffic, side, url: written, commits, timeout, environment }) {
    const { spending, stop } = traffic;
    const { url, headers = {} } = environment.expand({ url: written, headers: http.headers }, 'the agent');
    if (!URL.canParse(url)) throw new Error(`The agent's address "${url}" is not a URL. Check ${written}.`);
    if (side === 'head' && http.ready) {
      const ready = new URL(environment.expand(http.ready, '"http.ready"'), url).href;
      await waitUntilReady({ url: ready, headers, commits, seconds: http.readyTimeout ?? timeout, stop });
    }
    const endpoint = traffic.endpoint(url, '', 'service');
    const toolServer = new ToolServer();
    // Each turn opens a new connection. Reusing one that the service just closed would fail, and could not be retried.
    const sentHeaders = {
      'content-type': 'application/json',
      accept: '*/*',
      'user-agent': 'greenroom',
      connection: 'close',
      ...headers,
    };

    async function post(
      request: AgentRequest,
      { clock, prices }: SessionContext,
    ): Promise<Reply & { headers: ReplyHeaders }> {
      const options = {
        method: 'POST',
        headers: sentHeaders,
        body: bodyFor(http.body, request),
        limit: LIMITS.httpReplyBytes,
      };
      const { value: response, ms } = await endpoint.limiter.time(clock, (signal) =>
        exchange(url, { ...options, signal }).catch((error) => {
          throw new Error(
            `The agent at ${written} gave no complete reply (${rootCause(error)}). Check that it is running, and its log.`,
          );
        }),
      );
      // A redirect is an error too: it may lead to a sign-in page, whose text would pass for an answer.
      const said = `The agent answered ${response.status}: ${response.headers.get('location') ?? response.body}`;
      // Only a 429 is retried, because after any other error the service may have acted on the turn.
      if (response.status === 429) throw new Retryable(said, true, retryAfterMs(response.headers));
      if (!response.ok) throw new Error(said);
      return { ...(await readReply(replyInBody(response, http), ms, prices)), headers: response.headers };
    }

    return {
      close: () => toolServer.close(),
      start: (session) => ({
        reply(request, priority) {
          const send = async (sent: AgentRequest): Promise<Reply> => {
            const { headers: _, ...reply } = await endpoint.send(priority, () =>
              spending.charge('agent', () => post(sent, session)),
            );
            return reply;
          };
          if (isLoopback(url)) return toolServer.offer(session.tools, request, send);
          return send({ ...request, snapshot: session.tools.snapshot });
        },
      }),
    };
  },
};
