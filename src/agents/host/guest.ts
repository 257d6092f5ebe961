import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createBirpc } from 'birpc';
import { isRecord } from '../../common/collections.js';
import { messageOf } from '../../common/errors.js';
import type { ToolCall } from '../../results/evidence.js';
import type { AgentHelpers, CustomAssertion, ModuleAgent, Tool } from '../contract.js';
import { explained, sendableReply } from './module-reply.js';
import type { Guest, Outcome, Owner } from './protocol.js';

/** Runs in a process of its own, and holds one of a user's modules: an agent, its tools or an assertion. */

let exported: Record<string, unknown> = {};
/** This turn's calls. A module may keep the helper from an earlier turn; one that never takes it has unknown calls. */
let calls: ToolCall[] | undefined;

async function importModule(file: string): Promise<Record<string, unknown>> {
  if (!/\.([cm]?ts|[jt]sx)$/.test(file)) return import(/* webpackIgnore: true */ pathToFileURL(file).href);
  const { createJiti } = await import('jiti/static');
  return createJiti(file, { tsconfigPaths: dirname(file), jsx: true }).import(file);
}

function defaultExport(): unknown {
  // Compiled CommonJS nests its default export.
  return isRecord(exported.default) && exported.default.__esModule ? exported.default.default : exported.default;
}

function defaultFunction<T>(): T {
  const found = defaultExport();
  if (typeof found !== 'function')
    throw new Error('the module has no default export that is a function. Write "export default" before it.');
  return found as T;
}

function exportedTools(): Map<string, Tool<unknown>> {
  const group = defaultExport() ?? exported;
  const entries = Array.isArray(group) ? group.map((tool) => [tool?.name, tool]) : Object.entries(group as object);
  const tools = entries.filter(([name, tool]) => typeof name === 'string' && typeof tool?.run === 'function');
  if (tools.length === 0)
    throw new Error('the module exports no tool. Export each as { description, parameters, run }');
  return new Map(tools as [string, Tool<unknown>][]);
}

async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    const value = await work();
    // Fails here, with a message, for a value that cannot be sent.
    JSON.stringify(value);
    return { value };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function toolHelper(owner: { answerTool(name: string, args: unknown): Promise<ToolCall> }): AgentHelpers['tool'] {
  return async <Args, Result>(name: string, args: Args, live?: (args: Args) => Result | Promise<Result>) => {
    // Noted at once, since the agent may answer without waiting for it.
    const call: ToolCall = { name, arguments: args };
    calls ??= [];
    calls.push(call);
    Object.assign(call, await owner.answerTool(name, args));
    if (call.source === 'live') {
      try {
        if (!live)
          throw new Error(`No result is recorded for ${name}, and tool() was given no function to run it live.`);
        const result = await live(args);
        // The agent may go on to change what it was given.
        call.result = JSON.parse(JSON.stringify(result) ?? 'null');
        return result;
      } catch (error) {
        call.error = messageOf(error);
        throw error;
      }
    }
    if (call.error !== undefined) throw new Error(call.error);
    return structuredClone(call.result) as Result;
  };
}

export function serveModule(): void {
  const guest: Guest = {
    load: (file) =>
      outcomeOf(async () => {
        exported = await importModule(file);
      }),
    reply: (request) =>
      outcomeOf(async () => {
        calls = undefined;
        const agent = defaultFunction<ModuleAgent>();
        const helpers: AgentHelpers = {
          get tool() {
            calls ??= [];
            return toolHelper(owner);
          },
        };
        try {
          return { sent: await sendableReply(await agent(request, helpers)), calls };
        } catch (error) {
          throw explained(error);
        }
      }),
    describeTools: () =>
      outcomeOf(() =>
        Array.from(exportedTools(), ([name, { description, parameters = { type: 'object', properties: {} } }]) => ({
          name,
          description,
          parameters,
        })),
      ),
    runTool: (name, args, request) => outcomeOf(() => exportedTools().get(name)?.run(args, request)),
    check: (input) => outcomeOf(() => defaultFunction<CustomAssertion>()(input)),
  };
  const owner = createBirpc<Owner, Guest>(guest, {
    post: (message) => process.send?.(message),
    on: (receive) => process.on('message', receive),
    timeout: -1,
  });
  process.on('disconnect', () => process.exit());
}
