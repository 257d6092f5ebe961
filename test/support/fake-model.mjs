import { setTimeout as sleep } from 'node:timers/promises';
import { sendJson, serve } from './server.mjs';

export const API_KEY = 'sk-test-0123456789abcdefghij';

const tokensIn = (value) => Math.ceil(JSON.stringify(value ?? '').length / 4);

/** OpenAI's rules for a strict schema. */
function schemaFault(schema) {
  if (['allOf', 'not', 'if'].some((keyword) => keyword in schema)) return 'unsupported keyword';
  if (schema.type !== 'object') return undefined;
  const keys = Object.keys(schema.properties);
  if (schema.additionalProperties !== false) return 'additionalProperties must be false';
  if (keys.some((key) => !schema.required?.includes(key))) return 'every property must be required';
  return Object.values(schema.properties).map(schemaFault).find(Boolean);
}

/** Every tool call must be answered, and every result must have its call. */
function conversationFault(items) {
  const open = new Set();
  for (const item of items) {
    const answered = item.tool_call_id ?? (item.type === 'function_call_output' ? item.call_id : undefined);
    if (answered !== undefined && !open.delete(answered)) return `no call for the result ${answered}`;
    for (const { id } of item.tool_calls ?? []) open.add(id);
    if (item.type === 'function_call') open.add(item.call_id);
  }
  return open.size > 0 ? 'a tool call has no result' : undefined;
}

function readCall(path, body, headers) {
  const api = path.endsWith('/responses') ? 'responses' : 'chat';
  const messages = api === 'chat' ? body.messages : body.input;
  const schema = body.response_format?.json_schema?.schema ?? body.text?.format?.schema;
  const lastUser = messages.findLastIndex(({ role }) => role === 'user');
  return {
    api,
    body,
    headers,
    messages,
    schema,
    role: schema || body.model === 'judge-model' ? 'judge' : 'agent',
    system: messages.find(({ role }) => role === 'system')?.content,
    input: messages[lastUser]?.content,
    /** The results of the tools called since the user last spoke. */
    toolResults: messages
      .slice(lastUser)
      .flatMap((item) => (item.role === 'tool' ? item.content : (item.output ?? []))),
  };
}

function chatBody({ text = null, toolCalls, refusal = null, finish }, usage) {
  const calls = toolCalls?.map(({ id, name, args }) => ({ id, type: 'function', function: { name, arguments: args } }));
  const message = { role: 'assistant', content: text, refusal, tool_calls: calls };
  return {
    object: 'chat.completion',
    choices: [{ index: 0, message, finish_reason: finish ?? (calls ? 'tool_calls' : 'stop') }],
    usage: {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      prompt_tokens_details: { cached_tokens: usage.cached ?? 0 },
      completion_tokens_details: { reasoning_tokens: usage.reasoning ?? 0 },
    },
  };
}

/** A whole Chat Completions reply, sent a word at a time. */
function streamChat(response, { choices: [{ message, finish_reason }], usage, ...reply }, { stream_options }) {
  const deltas = [
    { role: 'assistant', tool_calls: message.tool_calls?.map((call, index) => ({ index, ...call })) },
    ...(message.content?.split(/(?= )/) ?? []).map((content) => ({ content })),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(stream_options?.include_usage ? [{ choices: [], usage }] : []),
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const chunk of chunks) {
    response.write(`data: ${JSON.stringify({ ...reply, object: 'chat.completion.chunk', ...chunk })}\n\n`);
  }
  response.end('data: [DONE]\n\n');
}

function responsesBody({ text, toolCalls, refusal, finish }, usage) {
  const content = [refusal ? { type: 'refusal', refusal } : { type: 'output_text', text, annotations: [] }];
  const calls = toolCalls?.map(({ id, name, args }) => ({
    type: 'function_call',
    id: `fc_${id}`,
    call_id: id,
    status: 'completed',
    name,
    arguments: args,
  }));
  return {
    object: 'response',
    status: finish === 'length' ? 'incomplete' : 'completed',
    incomplete_details: finish === 'length' ? { reason: 'max_output_tokens' } : null,
    output: calls ?? [{ type: 'message', id: 'msg_1', status: 'completed', role: 'assistant', content }],
    usage: {
      input_tokens: usage.input,
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      input_tokens_details: { cached_tokens: usage.cached ?? 0 },
      output_tokens_details: { reasoning_tokens: usage.reasoning ?? 0 },
    },
  };
}

/** A judge's reply in which `score({ key, dimension, question, user, answer, expected, conversation })` decides each grade. */
export function verdictFor(call, score) {
  const { conversation, questions } = JSON.parse(call.input);
  const grades = Object.keys(call.schema.properties).map((key) => {
    const [, dimension, turn] = /^(.*)_turn(\d+)/.exec(key) ?? [];
    const graded = turn ? conversation.find((one) => one.turn === Number(turn)) : conversation.at(-1);
    const given = score({ ...graded, key, dimension, question: questions?.[key], conversation });
    return [key, typeof given === 'number' ? { reason: `Scored ${given} for ${key}.`, score: given } : given];
  });
  return JSON.stringify(Object.fromEntries(grades));
}

/**
 * An OpenAI-compatible server, with both APIs. Its options stay writable on the object that it returns.
 * - `agent(call)` and `judge(call)` return text, `{ text, toolCalls: [{ name, arguments }], refusal, finish, usage }`,
 *   or a raw `{ status, headers, body }`.
 * - `score` feeds the default judge: see `verdictFor`.
 * - `latency` is milliseconds, or a function of the reply's tokens. Past `maxInFlight`, it answers 429.
 */
export async function fakeModel(options = {}) {
  const model = {
    agent: ({ input }) => `You said: ${input}`,
    score: () => 5,
    judge: (call) => verdictFor(call, model.score),
    latency: 0,
    maxInFlight: Number.POSITIVE_INFINITY,
    keepCalls: true,
    ...options,
    /** Requests that were not refused for their number, each with the `usage` that was reported for it. */
    calls: [],
    counts: { agent: 0, judge: 0, refused: 0, judgePromptBytes: 0, peakInFlight: 0, waitedMs: 0 },
  };
  let inFlight = 0;
  let nextId = 0;

  async function answer(call) {
    const fault = (call.schema && schemaFault(call.schema)) ?? conversationFault(call.messages);
    if (fault) return { status: 400, body: { error: { message: fault, type: 'invalid_request_error' } } };
    const given = await model[call.role](call);
    const reply = typeof given === 'string' ? { text: given } : given;
    if (reply.status) return reply;
    const toolCalls = reply.toolCalls?.map(({ name, arguments: args = {} }) => ({
      id: `call_${nextId++}`,
      name,
      args: typeof args === 'string' ? args : JSON.stringify(args),
    }));
    call.usage = reply.usage ?? { input: tokensIn(call.messages), output: tokensIn(reply.text ?? toolCalls) };
    const wait = typeof model.latency === 'function' ? model.latency(call.usage.output) : model.latency;
    model.counts.waitedMs += wait;
    if (wait > 0) await sleep(wait);
    const body = (call.api === 'chat' ? chatBody : responsesBody)({ ...reply, toolCalls }, call.usage);
    return { status: 200, headers: reply.headers, body: { id: `reply_${nextId++}`, model: call.body.model, ...body } };
  }

  const origin = await serve(async (request, response, body) => {
    if (request.headers.authorization !== `Bearer ${API_KEY}`) {
      return sendJson(response, 401, { error: { message: 'Incorrect API key provided', code: 'invalid_api_key' } });
    }
    if (inFlight >= model.maxInFlight) {
      model.counts.refused++;
      return sendJson(
        response,
        429,
        { error: { message: 'Slow down', code: 'rate_limit_exceeded' } },
        { 'retry-after': '1' },
      );
    }
    const call = readCall(request.url, JSON.parse(body), request.headers);
    model.counts[call.role]++;
    if (call.role === 'judge') model.counts.judgePromptBytes += Buffer.byteLength(JSON.stringify(call.messages));
    if (model.keepCalls) model.calls.push(call);
    model.counts.peakInFlight = Math.max(model.counts.peakInFlight, ++inFlight);
    const reply = await answer(call).finally(() => inFlight--);
    if (call.body.stream && reply.body?.choices) return streamChat(response, reply.body, call.body);
    sendJson(response, reply.status, reply.body, reply.headers);
  });
  model.url = `${origin}/v1`;
  model.env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: API_KEY };
  return model;
}
