// Each feature as `(size) => measurement`, with the size that is usual for it.
import { readFileSync } from 'node:fs';
import writeXlsx from 'write-excel-file/node';
import { hosted } from '../test/support/hosted.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from '../test/support/projects.mjs';
import { repository } from '../test/support/repository.mjs';
import { serve } from '../test/support/server.mjs';
import { serveProject } from '../test/support/service.mjs';
import {
  answerTo,
  conversationProject,
  conversations,
  monorepo,
  PROMPT,
  rowsCsv,
  rowsProject,
  rowsSuite,
  standIn,
} from './fixtures.mjs';
import { measureGreenroom, memoryProbe } from './measure.mjs';

const LINE_ECHO = `import { createInterface } from 'node:readline';
for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify({ answer: JSON.parse(line).input }));`;

const range = (count) => Array.from({ length: count }, (_, index) => index);
const rowsOf = (count) =>
  rowsCsv(count)
    .split('\n')
    .map((line) => line.split(','));

function echoProject(count, config, files = {}, suite = {}) {
  return {
    'bot/greenroom.agent.yaml': config,
    'bot/evals/main.yaml': { ...rowsSuite('rows.csv'), assert: [{ contains: '{{Keyword}}' }], ...suite },
    'bot/evals/rows.csv': rowsCsv(count),
    ...files,
  };
}

const moduleProject = (count, files, suite) =>
  echoProject(count, { module: 'agent.mjs' }, { 'bot/agent.mjs': ECHO, ...files }, suite);
const run = (files, model) => measureGreenroom(repository(files), ['run'], { model });
const validate = (file, content) =>
  measureGreenroom(repository({ ...promptAgent(PROMPT, rowsSuite(file)), [`bot/evals/${file}`]: content }), [
    'validate',
  ]);

async function afterRuns(count, runs, args, exitCode) {
  const repo = repository(moduleProject(count));
  for (const options of runs) await repo.greenroom(['run', ...options]);
  return measureGreenroom(repo, args, { exitCode });
}

/** Command agents without `watch` depend on every file, so an edit to the README runs them all. */
function manyAgents(count) {
  const agents = range(count).flatMap((index) => [
    [`agents/agent-${index}/greenroom.agent.yaml`, { command: 'cat' }],
    [`agents/agent-${index}/evals/main.yaml`, { cases: [ask('a', 'Hi', { assert: ['notEmpty'] })] }],
  ]);
  const files = range(100 * count).map((index) => [
    `src/part-${index % 200}/file-${index}.ts`,
    `export const n = ${index};`,
  ]);
  const repo = repository(Object.fromEntries([...agents, ...files]));
  repo.branch('change', { 'README.md': 'New.' });
  return measureGreenroom(repo, ['run', '--base', 'main']);
}

async function timed(work) {
  const probe = memoryProbe();
  const began = performance.now();
  await work(probe.env);
  return { seconds: (performance.now() - began) / 1000, mib: probe.mib() };
}

/** A run on main is stored, and then the last of `pushes` pushes to a pull request is timed. */
async function action(count, pushes) {
  const hub = await hosted(rowsProject(count), { agent: ({ input }) => answerTo(input), keepCalls: false });
  await hub.run(hub.push({ 'README.md': 'On main.' }));
  let event = hub.open({ 'bot/prompt.md': `${PROMPT} Be warm.` });
  if (pushes > 1) {
    await hub.run(event);
    event = hub.update(event, { 'README.md': 'A second push.' });
  }
  return timed(async (env) => {
    const { code, output } = await hub.run(event, { env });
    if (code !== 0) throw new Error(output);
  });
}

function transcript(index) {
  const call = {
    id: 'call',
    type: 'function',
    function: { name: 'find_order', arguments: JSON.stringify({ id: index }) },
  };
  return [
    { role: 'user', content: `Where is order ${index}? Write to customer${index}@shop.example.` },
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: 'call', content: JSON.stringify({ id: index, notes: 'Sent on time. '.repeat(40) }) },
    { role: 'assistant', content: answerTo(`order ${index}`) },
  ];
}

export const FEATURES = {
  'Module agent, rows': [2_000, (size) => run(moduleProject(size))],
  'TypeScript module agent, rows': [
    2_000,
    (size) => run(echoProject(size, { module: 'agent.ts' }, { 'bot/agent.ts': ECHO })),
  ],
  'Command agent (`cat`), rows': [200, (size) => run(echoProject(size, { command: 'cat' }))],
  'Command agent with `keepAlive`, rows': [
    2_000,
    (size) => run(echoProject(size, { command: 'node agent.mjs', keepAlive: true }, { 'bot/agent.mjs': LINE_ECHO })),
  ],
  'HTTP agent, rows': [
    1_000,
    async (size) =>
      run(
        echoProject(size, { http: { url: await serve((_, response, body) => response.end(JSON.parse(body).input)) } }),
      ),
  ],
  'Judged answers of 20 kB, four-turn cases': [
    50,
    async (size) =>
      run(
        conversationProject(conversations(Array(size).fill(4))),
        await standIn({ agent: () => 'A long answer. '.repeat(1_400) }),
      ),
  ],
  'Every row fails, with base': [
    1_000,
    (size) => {
      const repo = repository(moduleProject(size));
      repo.branch('change', { 'bot/agent.mjs': "export default async () => 'No.';" });
      return measureGreenroom(repo, ['run', '--base', 'main'], { exitCode: 1 });
    },
  ],
  'Snapshot of 1 MB, rows': [
    100,
    (size) =>
      run(
        moduleProject(
          size,
          { 'bot/evals/data.db': readFileSync(process.execPath).subarray(0, 1e6) },
          { snapshot: { files: { db: 'data.db' } } },
        ),
      ),
  ],
  'Command agents with 100 files each, and base': [20, manyAgents],
  'A tool result of 3.7 MB, rows': [
    15,
    (count) => {
      const source =
        "export default ({ input }) => ({ answer: input, toolCalls: [{ name: 'dump', result: 'x'.repeat(3.7e6) }] });";
      return run(moduleProject(count, { 'bot/agent.mjs': source }));
    },
  ],
  "Base's checkout, files": [
    5_000,
    async (size) => {
      const repo = repository(monorepo(size / 250, size));
      repo.branch('change', { 'agents/agent-7/prompt.md': `${PROMPT} Be warm.` });
      return measureGreenroom(repo, ['run', '--base', 'main'], { model: await standIn() });
    },
  ],
  '`validate`, kB of YAML': [
    500,
    (size) =>
      measureGreenroom(repository(conversationProject(conversations(Array(Math.round(size / 0.56)).fill(4)))), [
        'validate',
      ]),
  ],
  '`validate`, CSV rows': [10_000, (size) => validate('rows.csv', rowsCsv(size))],
  '`validate`, xlsx rows': [
    10_000,
    async (size) =>
      validate('rows.xlsx', await writeXlsx(rowsOf(size).map((row) => row.map((value) => ({ value })))).toBuffer()),
  ],
  '`validate`, JSON rows': [
    10_000,
    (size) =>
      validate(
        'rows.json',
        rowsOf(size)
          .slice(1)
          .map(([Question, Keyword]) => ({ Question, Keyword })),
      ),
  ],
  '`import`, transcripts': [
    200,
    (size) => {
      const lines = range(size).map((index) => JSON.stringify(transcript(index)));
      const files = {
        ...moduleAgent(ECHO, [ask('a', 'hi', { assert: ['notEmpty'] })]),
        'logs.jsonl': lines.join('\n'),
      };
      return measureGreenroom(repository(files), ['import', 'logs.jsonl', '--into', 'bot/imported']);
    },
  ],
  '`merge` of two shards, rows': [
    2_000,
    (size) =>
      afterRuns(
        size,
        [1, 2].map((part) => ['--shard', `${part}/2`, '--out', `parts/${part}`]),
        ['merge', 'parts', '--out', 'merged'],
      ),
  ],
  '`compare`, rows': [2_000, (size) => afterRuns(size, [[], []], ['compare', 'previous', 'latest'])],
  '`report`, rows': [2_000, (size) => afterRuns(size, [[]], ['report', '--out', 'page.html'])],
  'The Action, first push, rows': [500, (size) => action(size, 1)],
  'The Action, second push, rows': [500, (size) => action(size, 2)],
  'The service, from request to result, rows': [
    2_000,
    async (size) => {
      const service = await serveProject(repository(moduleProject(size)));
      return timed(async () => service.ended((await service.evaluate()).body.runId));
    },
  ],
};
