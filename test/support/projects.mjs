export const ECHO = 'export default async ({ input }) => input;\n';

/** A one-turn case. */
export function ask(id, user, turn = {}, rest = {}) {
  return { id, ...rest, turns: [{ user, ...turn }] };
}

/** The files of the agent `bot`, a module, with the suite `main`. `suite` may be a list of cases. */
export function moduleAgent(source, suite, settings = {}) {
  return {
    'bot/greenroom.agent.yaml': { module: 'agent.mjs', ...settings },
    'bot/agent.mjs': source,
    'bot/evals/main.yaml': Array.isArray(suite) ? { cases: suite } : suite,
  };
}

/** The same for a prompt agent with a judge. */
export function promptAgent(prompt, suite, { prompt: options, ...settings } = {}) {
  return {
    'greenroom.yaml': { judge: { model: 'judge-model' } },
    'bot/greenroom.agent.yaml': { prompt: { file: 'prompt.md', model: 'agent-model', ...options }, ...settings },
    'bot/prompt.md': prompt,
    'bot/evals/main.yaml': Array.isArray(suite) ? { cases: suite } : suite,
  };
}
