// promptfoo's best set-up for each workload. It is installed outside the project.
import { readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { NODE, Repository, scratchFolder } from '../test/support/repository.mjs';
import { DIMENSIONS, PROMPT, rowsCsv } from './fixtures.mjs';
import { measure } from './measure.mjs';

const CHAT_PROMPT = JSON.stringify([
  { role: 'system', content: PROMPT },
  { role: 'user', content: '{{Question}}' },
]);
const JUDGE = { options: { provider: 'openai:chat:judge-model' } };

// Its `_conversation` variable allows one request at a time, so an expert replays the turns in a provider.
const REPLAYING_PROVIDER = `export default class {
  id = () => 'replay';
  async callApi(_, { vars }) {
    const messages = [{ role: 'system', content: ${JSON.stringify(PROMPT)} }];
    for (const user of JSON.parse(vars.turns)) {
      messages.push({ role: 'user', content: user });
      let response;
      do {
        if (response) await new Promise((wake) => setTimeout(wake, 1000 * response.headers.get('retry-after')));
        response = await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', {
          method: 'POST',
          headers: { authorization: 'Bearer ' + process.env.OPENAI_API_KEY },
          body: JSON.stringify({ model: 'agent-model', messages }),
        });
      } while (response.status === 429);
      messages.push((await response.json()).choices[0].message);
    }
    return { output: messages.slice(1).map(({ role, content }) => role + ': ' + content).join('\\n') };
  }
}`;

const CONVERSATION_PROMPT = `[{"role":"system","content":${JSON.stringify(PROMPT)}},
{% for earlier in _conversation %}{"role":"user","content":{{ earlier.input | dump }}},{"role":"assistant","content":{{ earlier.output | dump }}},{% endfor %}
{"role":"user","content":{{ Question | dump }}}]`;

const rubrics = (expected) =>
  DIMENSIONS.map((name) => ({
    type: 'llm-rubric',
    value: `Has good ${name}, given this expected answer: ${expected}`,
  }));

export const peerProjects = {
  rows: (count) => ({
    'prompt.json': CHAT_PROMPT,
    'rows.csv': rowsCsv(count),
    'promptfooconfig.yaml': {
      prompts: ['file://prompt.json'],
      providers: ['openai:chat:agent-model'],
      tests: 'file://rows.csv',
      defaultTest: {
        assert: [
          { type: 'contains', value: '{{Keyword}}' },
          { type: 'not-contains', value: 'sorry' },
          { type: 'regex', value: 'within \\w+ working days' },
        ],
      },
    },
  }),
  /** Scores whole transcripts only. */
  expert: (cases) => ({
    'replay.mjs': REPLAYING_PROVIDER,
    'promptfooconfig.yaml': {
      prompts: ['{{turns}}'],
      providers: ['file://replay.mjs'],
      defaultTest: JUDGE,
      tests: cases.map(({ turns }) => ({
        vars: { turns: JSON.stringify(turns.map(({ user }) => user)) },
        assert: rubrics(turns[0].expected),
      })),
    },
  }),
  /** Scores every turn, as Greenroom does. */
  builtIn: (cases) => ({
    'prompt.txt': CONVERSATION_PROMPT,
    'promptfooconfig.yaml': {
      prompts: ['file://prompt.txt'],
      providers: ['openai:chat:agent-model'],
      defaultTest: JUDGE,
      tests: cases.flatMap(({ id, turns }) =>
        turns.map(({ user, expected }) => ({
          vars: { Question: user },
          metadata: { conversationId: id },
          assert: rubrics(expected),
        })),
      ),
    },
  }),
};

/** `folder` holds its node_modules. Returns a function that prepares a project, and returns one that runs it. */
export function peerIn(folder) {
  if (
    Object.values(networkInterfaces())
      .flat()
      .some(({ internal }) => !internal)
  ) {
    throw new Error(
      'promptfoo sends telemetry. Run the benchmark in a loopback-only network namespace: see docs/performance.md.',
    );
  }
  const home = join(folder, 'node_modules', 'promptfoo');
  const entry = join(home, JSON.parse(readFileSync(join(home, 'package.json'), 'utf8')).bin.promptfoo);
  return (files, model, { cache = false } = {}) => {
    const { root } = new Repository(scratchFolder()).write(files);
    const env = {
      PROMPTFOO_DISABLE_TELEMETRY: '1',
      PROMPTFOO_DISABLE_UPDATE: '1',
      PROMPTFOO_CONFIG_DIR: join(root, 'home'),
    };
    const args = [
      entry,
      'eval',
      '-j',
      '32',
      '--no-table',
      '--no-progress-bar',
      '-o',
      'results.json',
      ...(cache ? [] : ['--no-cache']),
    ];
    return () => measure(NODE, args, { cwd: root, env, model });
  };
}
