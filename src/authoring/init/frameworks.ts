import type { Language } from '../../changes/manifests.js';

/** The frameworks whose agents `init` can call, and the lines that call them. */

/** How an adapter refers to the user's agent. */
export interface AdapterParts {
  /** The statement that imports it. */
  imported: string;
  name: string;
  /** The text of the file that defines it. */
  source: string;
  /** The type of the request, with its colon, in TypeScript. */
  typed: string;
}

/** A way of calling an agent that needs an adapter. */
export interface Framework {
  title: string;
  language: Language;
  /** Variables that keep its traces of test runs from being uploaded. */
  env?: Record<string, string>;
  adapter(parts: AdapterParts): string;
}

interface KnownFramework extends Framework {
  /** The packages that it is imported from. */
  library: RegExp;
  /** Matches the start of the expression that makes an agent. */
  creates: RegExp;
}

const NO_TRACES = { OPENAI_AGENTS_DISABLE_TRACING: '1' };

export const FRAMEWORKS: KnownFramework[] = [
  {
    title: 'OpenAI Agents SDK',
    language: 'node',
    library: /^@openai\/agents$/,
    creates: /^(new Agent|Agent\.create)\b/,
    env: NO_TRACES,
    adapter: ({ imported, name, typed }) => `import { assistant, run, user } from '@openai/agents';
${imported}

export default async function ({ messages }${typed}) {
  const history = messages.map(({ role, content }) => (role === 'user' ? user(content) : assistant(content)));
  // If its tools need a context, pass { context } as a third argument.
  const result = await run(${name}, history);
  const toolCalls = result.output.filter((item) => item.type === 'function_call');
  return { answer: result.finalOutput, toolCalls, usage: result.runContext.usage };
}
`,
  },
  {
    title: 'LangGraph',
    language: 'node',
    library: /^(@langchain\/langgraph|langchain|deepagents)(\/|$)/,
    creates: /^(await )?(create(React|Deep)?Agent\b|new StateGraph\b[^;]*\.compile\(|\w+\s*\.compile\()/,
    adapter: ({ imported, name, typed }) => `${imported}

export default async function ({ messages, sessionId }${typed}) {
  // Each turn brings the whole conversation, so it gets a thread of its own. The graph's settings go here too.
  const configurable = { thread_id: \`\${sessionId}-\${messages.length}\` };
  const state = await ${name}.invoke({ messages }, { configurable });
  const added = state.messages.slice(messages.length);
  const toolCalls = added.flatMap((message) => ('tool_calls' in message ? message.tool_calls : []));
  return { answer: added.at(-1)?.text, toolCalls };
}
`,
  },
  {
    title: 'AI SDK',
    language: 'node',
    library: /^ai$/,
    creates: /^new (ToolLoopAgent|(Experimental_)?Agent)\b/,
    adapter: ({ imported, name, typed }) => `${imported}

export default async function ({ messages }${typed}) {
  const { text, steps, totalUsage } = await ${name}.generate({ messages });
  const toolCalls = steps.flatMap((step) => step.toolCalls).map(({ toolName, input }) => ({ name: toolName, input }));
  return { answer: text, toolCalls, usage: totalUsage };
}
`,
  },
  {
    title: 'OpenAI Agents SDK',
    language: 'python',
    library: /^agents$/,
    creates: /^Agent[[(]/,
    env: NO_TRACES,
    adapter: ({ imported, name }) => `from agents import Runner

${imported}


async def reply(request: dict) -> dict:
    # If its tools need a context, pass context=… too.
    result = await Runner.run(${name}, request["messages"])
    items = [item.to_input_item() for item in result.new_items]
    usage = result.context_wrapper.usage
    return {
        "answer": result.final_output,
        "toolCalls": [item for item in items if item.get("type") == "function_call"],
        "usage": {"inputTokens": usage.input_tokens, "outputTokens": usage.output_tokens},
    }
`,
  },
  {
    title: 'LangGraph',
    language: 'python',
    library: /^(langgraph|langchain|deepagents)(\.|$)/,
    creates: /^(create(_react|_deep)?_agent\(|(?!re\.)\w+\.compile\(|\(?\s*StateGraph\([^=]*\.compile\()/,
    adapter: ({ imported, name, source }) => `${imported}


async def reply(request: dict) -> dict:
    messages = request["messages"]
    # Each turn brings the whole conversation, so it gets a thread of its own. The graph's settings go here too.
    config = {"configurable": {"thread_id": f"{request['sessionId']}-{len(messages)}"}}
    state = await ${name}.ainvoke({"messages": messages}, config${source.includes('context_schema') ? ', context={}' : ''})
    added = state["messages"][len(messages) :]
    text = added[-1].text
    return {
        "answer": text if isinstance(text, str) else text(),
        "toolCalls": [call for message in added for call in getattr(message, "tool_calls", [])],
    }
`,
  },
  {
    title: 'Pydantic AI',
    language: 'python',
    library: /^pydantic_ai(\.|$)/,
    creates: /^Agent[[(]/,
    adapter: ({ imported, name }) => `from pydantic_ai.messages import ToolCallPart

${imported}

histories: dict[str, list] = {}


async def reply(request: dict) -> dict:
    # If its tools need dependencies, pass deps=… too.
    result = await ${name}.run(request["input"], message_history=histories.get(request["sessionId"]))
    histories[request["sessionId"]] = result.all_messages()
    parts = [part for message in result.new_messages() for part in message.parts]
    calls = [{"name": part.tool_name, "arguments": part.args} for part in parts if isinstance(part, ToolCallPart)]
    return {"answer": result.output, "toolCalls": calls}
`,
  },
];

export const FUNCTION_OF_TEXT: Framework = {
  title: 'a function that takes text',
  language: 'python',
  adapter: ({ imported, name }) => `${imported.replace(/ import reply$/, ' import reply as answer')}


def reply(request: dict):
    # If it takes the whole conversation, that is in request["messages"].
    return ${name === 'reply' ? 'answer' : name}(request["input"])
`,
};

/** Code that imports one of these talks to a model, though `init` may not know how to call it. */
export const MODEL_LIBRARY =
  /^(openai|anthropic|@anthropic-ai\/[\w-]+|claude_agent_sdk|ai|@ai-sdk\/.+|@?langchain.*|langgraph.*|deepagents|@openai\/agents|agents|pydantic_ai.*|@mastra\/core.*|@?google[./](genai|generative-?ai|adk).*|litellm|crewai|autogen.*|llama_?index.*|smolagents|agno.*|strands|dspy|ollama|mistralai|cohere|groq(-sdk)?)$/;
