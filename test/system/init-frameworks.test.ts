import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fakeModel } from '../support/fake-model.mjs';
import { PROJECT_ROOT, repository } from '../support/repository.mjs';

/** Each adapter that `init` writes, on the real library. `.ci/install-examples` installs them. */

const PY_TOOL =
  'def find_order(number: str) -> str:\n    """Finds an order."""\n    return f"{number} is on its way"\n';
const JS_TOOL = "description: 'Finds an order.'";
const SCHEMA = "import { z } from 'zod';\nconst input = z.object({ number: z.string() });";
const RUN = '({ number }) => `${number} is on its way`';

const PROJECTS = [
  [
    'OpenAI Agents SDK',
    'examples/openai-agents/node_modules',
    'src/bot.ts',
    `import { Agent, tool } from '@openai/agents';
${SCHEMA}
export const support = new Agent({ name: 'a', model: 'm', tools: [tool({ name: 'find_order', ${JS_TOOL}, parameters: input, execute: ${RUN} })] });`,
  ],
  [
    'AI SDK',
    'examples/vercel-ai/node_modules',
    'src/bot.mjs',
    `import { openai } from '@ai-sdk/openai';
import { ToolLoopAgent, tool } from 'ai';
${SCHEMA}
export default new ToolLoopAgent({ model: openai.chat('m'), tools: { find_order: tool({ ${JS_TOOL}, inputSchema: input, execute: ${RUN} }) } });`,
  ],
  [
    'LangGraph',
    '.ci/frameworks/node_modules',
    'src/bot.ts',
    `import { tool } from '@langchain/core/tools';
import { MemorySaver } from '@langchain/langgraph';
import { createReactAgent } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
${SCHEMA}
const tools = [tool(${RUN}, { name: 'find_order', ${JS_TOOL}, schema: input })];
export const graph = createReactAgent({ llm: new ChatOpenAI({ model: 'm' }), tools, checkpointer: new MemorySaver() });`,
  ],
  [
    'OpenAI Agents SDK',
    '.ci/tools/frameworks',
    'shop/agents.py',
    `from agents import Agent, function_tool
${PY_TOOL}
support = Agent(name="a", model="m", tools=[function_tool(find_order)])`,
  ],
  [
    'LangGraph',
    '.ci/tools/python',
    'src/bot.py',
    `from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import MemorySaver
from langgraph.prebuilt import create_react_agent
${PY_TOOL}
graph = create_react_agent(ChatOpenAI(model="m"), [find_order], checkpointer=MemorySaver())`,
  ],
  [
    'Pydantic AI',
    '.ci/tools/frameworks',
    'bot.py',
    `from pydantic_ai import Agent
${PY_TOOL}
support = Agent("openai-chat:m", tools=[find_order])`,
  ],
];

test.each(PROJECTS)(
  '%s, from %s: the agent is found, remembers earlier turns, and reports its calls',
  async (title, installed, file, source) => {
    const model = await fakeModel({
      agent: ({ input, toolResults }) => {
        if (toolResults.length > 0) return JSON.stringify(toolResults);
        return JSON.stringify(input).includes('1077')
          ? { toolCalls: [{ name: 'find_order', arguments: { number: '1077' } }] }
          : 'Bye.';
      },
    });
    const repo = repository(
      { '.gitignore': 'node_modules\n.venv\n__pycache__\n', [file]: source },
      { ...model.env, LANGSMITH_TRACING: 'false' },
    );
    symlinkSync(join(PROJECT_ROOT, installed), repo.path(file.endsWith('.py') ? '.venv' : 'node_modules'));
    expect((await repo.greenroom(['init', '--yes', '--no-judge'])).output).toMatch(
      new RegExp(`Found ${file}:\\w+ \\(${title}\\)`),
    );

    const turns = [{ user: 'Where is 1077?', assert: [{ contains: '1077 is on its way' }] }, { user: 'Thanks' }];
    const { cases } = await repo.write({ 'evals/basics.yaml': { cases: [{ id: 'a', turns }] } }).run();

    expect([cases.a.error, cases.a.status]).toEqual([undefined, 'passed']);
    expect(cases.a.attempts[0].turns).toMatchObject([
      { toolCalls: [{ name: 'find_order', arguments: { number: '1077' } }] },
      { answer: 'Bye.', toolCalls: [] },
    ]);
    expect(JSON.stringify(model.calls.at(-1).messages).match(/Where is 1077/g)).toHaveLength(1);
  },
);
