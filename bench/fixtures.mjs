import { fakeModel, verdictFor } from '../test/support/fake-model.mjs';
import { promptAgent } from '../test/support/projects.mjs';

export const PROMPT = 'You are the support agent of an online shop. Answer briefly and politely.';
export const DIMENSIONS = ['accuracy', 'relevance', 'clarity'];
const REASON = 'The answer gives the same facts as the expected one, in plain words.';

export const answerTo = (question) =>
  `Thank you for asking "${question}" Your order has left our warehouse and arrives within five working days.`;

/** Both tools get the same answers, and a reason of the same length for each thing that they ask to have scored. */
export function standIn(options = {}) {
  return fakeModel({
    keepCalls: false,
    agent: ({ input }) => answerTo(input),
    judge: (call) =>
      call.schema
        ? verdictFor(call, () => ({ reason: REASON, score: 5 }))
        : JSON.stringify({ reason: REASON, pass: true, score: 1 }),
    ...options,
  });
}

export function conversations(lengths) {
  return lengths.map((length, index) => ({
    id: `conversation-${index}`,
    turns: Array.from({ length }, (_, turn) => ({
      user: `Where is parcel ${turn + 1} of order ${1000 + index}?`,
      expected: 'It has left the warehouse, and arrives within five working days.',
    })),
  }));
}

export function conversationProject(cases) {
  return promptAgent(PROMPT, cases, { dimensions: DIMENSIONS });
}

export function rowsCsv(count) {
  return ['Question,Keyword', ...Array.from({ length: count }, (_, row) => `Where is order ${row}?,order ${row}`)].join(
    '\n',
  );
}

export function rowsSuite(file) {
  return {
    dataset: { file, user: '{{Question}}' },
    assert: [{ contains: '{{Keyword}}' }, { notContains: 'sorry' }, { regex: 'within \\w+ working days' }],
  };
}

export function rowsProject(count) {
  return { ...promptAgent(PROMPT, rowsSuite('rows.csv')), 'bot/evals/rows.csv': rowsCsv(count) };
}

export function monorepo(agents, files) {
  const entries = Array.from({ length: agents }, (_, index) => [
    [`agents/agent-${index}/greenroom.agent.yaml`, { prompt: { file: 'prompt.md', model: 'agent-model' } }],
    [`agents/agent-${index}/prompt.md`, PROMPT],
    [`agents/agent-${index}/evals/main.yaml`, { cases: conversations([2, 2]) }],
  ]).flat();
  const others = Array.from({ length: files - entries.length - 1 }, (_, index) => [
    `services/service-${index % 500}/src/file-${index}.ts`,
    `export const n = ${index % 100};\n`,
  ]);
  return { 'greenroom.yaml': { judge: { model: 'judge-model' } }, ...Object.fromEntries([...entries, ...others]) };
}
