/** What `init` writes where the agent's own file does not exist yet. Each runs as it is. */

const PROMPT = `You are the assistant of a small online shop. Answer briefly and politely.

- Orders can be returned within 30 days of delivery.
- Refunds arrive within five working days.

If you do not know something, say so, and offer to pass the question on.
`;

const MODULE = `export default async function answer({ input }) {
  // Call your agent here. The request also has "messages", "params" and "sessionId".
  // Report { toolCalls, usage } beside the answer, to have tools and tokens checked too.
  return { answer: \`Hello! I am here to answer your questions. You asked: \${input}\` };
}
`;

const PYTHON = `def reply(request: dict) -> dict:
    # Call your agent here. The request also has "messages", "params" and "sessionId".
    # Report "toolCalls" and "usage" beside the answer, to have tools and tokens checked too.
    return {"answer": f"Hello! I am here to answer your questions. You asked: {request['input']}"}
`;

const COMMAND = `import json
import sys

request = json.load(sys.stdin)  # input, messages, params and sessionId

# Call your agent here. Report "toolCalls" and "usage" beside the answer, to have tools and tokens checked too.
answer = f"Hello! I am here to answer your questions. You asked: {request['input']}"

print(json.dumps({"answer": answer}))
`;

export const STARTERS = {
  prompt: { name: 'prompt.md', text: PROMPT },
  module: { name: 'agent.mjs', text: MODULE },
  python: { name: 'agent.py', text: PYTHON },
  command: { name: 'agent.py', text: COMMAND },
};
