import { appendFileSync } from 'node:fs';
import { fakeModel } from './fake-model.mjs';
import { sendJson, serve } from './server.mjs';

/**
 * The same agent in every kind. Its input is a list of orders, as in "a a b". It calls `find` for each, and answers
 * with the results. A live call returns "live ID" and adds a line to the file `log`.
 */
export const KINDS = ['prompt', 'module', 'command', 'kept-alive command', 'http', 'workflow'];

async function overProtocol({ input, toolUrl }, live) {
  const toolCalls = [];
  for (const id of input.split(' ')) {
    const call = { name: 'find', arguments: { id } };
    const asked = toolUrl && (await fetch(toolUrl, { method: 'POST', body: JSON.stringify(call) }));
    const outcome = asked ? await asked.json() : { live: true };
    toolCalls.push({ ...call, ...(outcome.live ? { result: live({ id }) } : outcome) });
  }
  return { answer: toolCalls.map(({ result, error }) => (error ? 'error' : result)).join(', '), toolCalls };
}

/** Returns its `files`, to which a suite can be added in bot/evals, and the `env` to run it with. */
export async function toolAgent(kind, log) {
  const live = `import { appendFileSync } from 'node:fs';
    const live = ({ id }) => (appendFileSync(${JSON.stringify(log)}, id + '\\n'), 'live ' + id);\n`;
  const module = `${live} export default async ({ input }, { tool }) => {
    const results = [];
    for (const id of input.split(' ')) results.push(await tool('find', { id }, live).catch(() => 'error'));
    return results.join(', ');
  };`;
  const command = `${live} import { createInterface } from 'node:readline';
    for await (const line of createInterface({ input: process.stdin }))
      console.log(JSON.stringify(await (${overProtocol})(JSON.parse(line), live)));`;
  const agent = (config, source, env) => ({
    files: {
      'bot/greenroom.agent.yaml': { ...config, dimensions: ['similarity'] },
      'bot/agent.mjs': source,
      'bot/prompt.md': 'Help.',
    },
    env,
  });

  if (kind === 'module') return agent({ module: 'agent.mjs' }, module);
  if (kind === 'workflow') return agent({ steps: { only: { module: 'agent.mjs' } } }, module);
  if (kind.endsWith('command')) return agent({ command: 'node agent.mjs', keepAlive: kind !== 'command' }, command);
  if (kind === 'http') {
    const find = ({ id }) => {
      appendFileSync(log, `${id}\n`);
      return `live ${id}`;
    };
    const url = await serve(async (_, response, body) =>
      sendJson(response, 200, await overProtocol(JSON.parse(body), find)),
    );
    return agent({ http: { url, baseline: url } }, '');
  }
  const model = await fakeModel({
    agent: ({ input, toolResults }) =>
      toolResults.length > 0
        ? toolResults.map((result) => (result.startsWith('{"error"') ? 'error' : result)).join(', ')
        : { toolCalls: input.split(' ').map((id) => ({ name: 'find', arguments: { id } })) },
  });
  const prompt = { file: 'prompt.md', model: 'agent-model', tools: 'agent.mjs' };
  return agent({ prompt }, `${live} export const find = { run: live };`, model.env);
}
