import { type BirpcReturn, createBirpc } from 'birpc';
import { isRecord } from '../../common/collections.js';
import { messageOf } from '../../common/errors.js';
import type { AgentHelpers, CustomAssertion, ModuleAgent, Tool } from '../contract.js';
import { importModule } from './import-module.js';
import { explained, sendableReply } from './module-reply.js';
import type { CallResult, GreenroomMethods, HostMethods } from './protocol.js';

/** Runs in a process of its own, and holds one of a user's modules: an agent, its tools or an assertion. */

let exported: Record<string, unknown> = {};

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

async function resultOf<T>(work: () => T | Promise<T>): Promise<CallResult<T>> {
  try {
    const value = await work();
    // Fails here, with a message, for a value that cannot be sent.
    JSON.stringify(value);
    return { value };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function toolHelper(owner: BirpcReturn<GreenroomMethods, HostMethods>): AgentHelpers['tool'] {
  return async <Args, Result>(name: string, args: Args, live?: (args: Args) => Result | Promise<Result>) => {
    const answer = await owner.answerTool(name, args, live !== undefined);
    if (!('live' in answer)) {
      if (answer.error !== undefined) throw new Error(answer.error);
      return answer.value as Result;
    }
    try {
      const value = await live?.(args);
      await owner.toolRan(answer.live, { value });
      return value as Result;
    } catch (error) {
      await owner.toolRan(answer.live, { error: messageOf(error) });
      throw error;
    }
  };
}

export function serveModule(compiledFolder: string): void {
  const guest: HostMethods = {
    load: (file) =>
      resultOf(async () => {
        try {
          exported = await importModule(file, compiledFolder);
        } catch (error) {
          throw explained(error);
        }
      }),
    reply: (request) =>
      resultOf(async () => {
        const agent = defaultFunction<ModuleAgent>();
        let takesTool = false;
        const helpers: AgentHelpers = {
          get tool() {
            takesTool = true;
            return toolHelper(owner);
          },
        };
        try {
          return { sent: await sendableReply(await agent(request, helpers)), takesTool };
        } catch (error) {
          throw explained(error);
        }
      }),
    describeTools: () =>
      resultOf(() =>
        Array.from(exportedTools(), ([name, { description, parameters = { type: 'object', properties: {} } }]) => ({
          name,
          description,
          parameters,
        })),
      ),
    runTool: (name, args, request) => resultOf(() => exportedTools().get(name)?.run(args, request)),
    check: (input) => resultOf(() => defaultFunction<CustomAssertion>()(input)),
  };
  const owner = createBirpc<GreenroomMethods, HostMethods>(guest, {
    post: (message) => process.send?.(message),
    on: (receive) => process.on('message', receive),
    timeout: -1,
  });
  process.on('disconnect', () => process.exit());
}
