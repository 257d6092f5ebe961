import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { isRecord } from '../common/collections.js';
import { asText } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { fill, lookupIn, placeholdersIn } from '../common/template.js';
import { withLineFeeds } from '../common/text.js';
import type { Model } from '../model/client.js';
import type { RequestedCall, ToolDefinition } from '../model/dialect.js';
import { modelIdentity, modelShape } from '../model/settings.js';
import { totalMeasures } from '../results/measures.js';
import type { Measures, ModelCall, ToolCall } from '../results/transcript.js';
import type { AgentKind, Reply, Session, SessionContext } from './agent.js';
import type { AgentRequest } from './contract.js';
import { type Host, hostPool } from './host/host.js';
import { nodeProcess } from './host/node-process.js';
import { Lease, type Pool } from './pool.js';
import { answerTooLarge, readArguments } from './reply.js';

export const DATE_TOOL: ToolDefinition = {
  name: 'current_datetime',
  description: 'Returns the current date and time, in UTC.',
  parameters: { type: 'object', properties: {} },
};

const schema = z.object({
  prompt: z
    .strictObject({
      file: z.string().min(1).describe('The system prompt, with `{{name}}` filled from `params`, and `{{now}}`.'),
      tools: z
        .string()
        .min(1)
        .optional()
        .describe('A module that exports each tool as `{ description, parameters, run }`.'),
      ...modelShape,
    })
    .describe('A system prompt and a model. Greenroom runs the tool loop.'),
});

interface PromptAgent {
  model: Model;
  template: string;
  params: string[];
  tools: ToolDefinition[];
  pool: Pool<Host> | undefined;
}

/** The params that a prompt uses. Other text in double braces, such as a JSON example, is not a param. */
function paramsIn(template: string): string[] {
  return placeholdersIn(template).filter((name) => name !== 'now' && /^[\p{L}_][\p{L}\p{N}_ .-]*$/u.test(name));
}

class PromptSession implements Session {
  private readonly items: unknown[] = [];
  private readonly lease: Lease<Host> | undefined;

  constructor(
    private readonly agent: PromptAgent,
    private readonly context: SessionContext,
  ) {
    this.lease = agent.pool && new Lease(agent.pool);
  }

  async reply(request: AgentRequest, priority: number): Promise<Reply> {
    const { model } = this.agent;
    const { clock, prices } = this.context;
    if (this.items.length === 0) this.items.push({ role: 'system', content: this.systemPrompt(request) });
    this.items.push({ role: 'user', content: request.input });
    const tools = this.toolsOffered(request);
    const used: Measures[] = [];
    const toolCalls: ToolCall[] = [];
    const modelCalls: ModelCall[] = [];

    for (let round = 0; round <= LIMITS.toolRounds; round++) {
      const completion = await model.complete({ items: this.items, tools }, { clock, priority, prices });
      if (completion.fault) throw new Error(`The agent's model ${completion.fault}.`);
      if (completion.text.length > LIMITS.answerBytes) throw answerTooLarge();
      used.push(completion);
      modelCalls.push({
        model: model.address.model,
        ms: completion.ms,
        usage: completion.usage,
        cost: completion.cost,
      });
      this.items.push(...completion.items);
      if (completion.calls.length === 0) {
        if (completion.text.trim() === '' && toolCalls.length === 0)
          throw new Error("The agent's model sent an empty answer.");
        return { answer: completion.text, toolCalls, modelCalls, ...totalMeasures(used) };
      }
      for (const requested of completion.calls) {
        const { call, ms } = await this.runTool(requested, request);
        toolCalls.push(call);
        used.push({ ms, usage: { inputTokens: 0, outputTokens: 0 }, cost: 0 });
        const output = asText(call.error === undefined ? (call.result ?? null) : { error: call.error });
        this.items.push(model.dialect.toolResult(requested, output));
      }
    }
    throw new Error(
      `The agent was still calling tools after ${LIMITS.toolRounds} rounds in one turn. Look for a loop.`,
    );
  }

  end(): void {
    this.lease?.end();
  }

  private systemPrompt({ params, now = new Date().toISOString() }: AgentRequest): string {
    const lookup = lookupIn({ now, ...params });
    const missing = this.agent.params.find((name) => lookup(name) === undefined);
    if (missing) throw new Error(`The prompt uses {{${missing}}}, which is not among the case's params.`);
    return fill(this.agent.template, lookup);
  }

  /** Adds the date tool where needed. Some models refuse a request with tools, so it is not added to every agent. */
  private toolsOffered({ now }: AgentRequest): ToolDefinition[] {
    const { tools, template } = this.agent;
    const wanted = (now !== undefined && tools.length > 0) || template.includes(DATE_TOOL.name);
    return wanted && !tools.some(({ name }) => name === DATE_TOOL.name) ? [...tools, DATE_TOOL] : tools;
  }

  private async runTool(requested: RequestedCall, request: AgentRequest): Promise<{ call: ToolCall; ms: number }> {
    const { name } = requested;
    const args = readArguments(requested.arguments);
    if (!isRecord(args))
      return { call: { name, arguments: args, error: 'The arguments are not a JSON object.' }, ms: 0 };
    const call = this.context.tools.answer(name, args);
    if (call.source !== 'live') return { call, ms: 0 };
    if (!this.lease || !this.agent.tools.some((tool) => tool.name === name)) {
      const builtIn =
        name === DATE_TOOL.name ? { result: new Date().toISOString() } : { error: `There is no tool named ${name}.` };
      return { call: { ...call, ...builtIn }, ms: 0 };
    }
    const host = await this.lease.get();
    const { value, ms } = await this.context.clock.time((signal) =>
      host.call((guest) => guest.runTool(name, args, request), signal),
    );
    return { call: { ...call, ...(value.error === undefined ? { result: value.value } : { error: value.error }) }, ms };
  }
}

export const promptKind: AgentKind<z.infer<typeof schema>> = {
  schema,
  traits: ({ prompt }) => ({
    prompt,
    process: prompt.tools ? { runtime: 'node' } : undefined,
    files: { 'prompt.file': prompt.file, 'prompt.tools': prompt.tools },
  }),
  requiredParams: ({ prompt }, read) => paramsIn(read(prompt.file)),
  identity: ({ prompt }, environment) => ({
    file: prompt.file,
    tools: prompt.tools,
    model: modelIdentity(prompt, environment),
  }),

  async open({ prompt }, context) {
    const { traffic, resolve } = context;
    const { Model } = await import('../model/client.js');
    const model = new Model(prompt, 'agent', traffic, context.environment, context.side === 'head');
    const template = withLineFeeds(new TextDecoder().decode(await readFile(resolve(prompt.file))));
    const pool = prompt.tools
      ? hostPool({
          connect: nodeProcess(context),
          file: resolve(prompt.tools),
          subject: "The agent's tools",
          timeout: context.timeout,
          stop: traffic.stop,
        })
      : undefined;
    try {
      const tools = await pool?.use((host) =>
        host.expect((guest) => guest.describeTools(), traffic.stop, 'could not be read'),
      );
      const agent = { model, template, params: paramsIn(template), tools: tools ?? [], pool };
      return { start: (session) => new PromptSession(agent, session), close: () => pool?.close() };
    } catch (error) {
      pool?.close();
      throw error;
    }
  },
};
