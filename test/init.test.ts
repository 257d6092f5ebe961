import { posix } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { fakeModel } from './support/fake-model.mjs';
import { ECHO } from './support/projects.mjs';
import { Repository, repository, scratchFolder } from './support/repository.mjs';
import { sendJson, serve } from './support/server.mjs';

const WORKFLOW = '.github/workflows/greenroom.yml';
let model: Awaited<ReturnType<typeof fakeModel>>;

beforeAll(async () => {
  model = await fakeModel();
});

async function init(files, args = []) {
  const repo = repository(files, model.env);
  const ended = await repo.greenroom(['init', ...args]);
  expect(ended).toMatchObject({ code: 0, stderr: '' });
  return { repo, ...ended, steps: parse(repo.read(WORKFLOW)).jobs.evaluate.steps };
}

test('in an empty repository, it writes what runs, and names the secret and the status', async () => {
  const repo = new Repository(scratchFolder(), model.env);
  repo.git('init', '--quiet', '--initial-branch=trunk');

  const { code, output } = await repo.greenroom(['init']);

  expect(code).toBe(0);
  expect(output).toMatch(/Add the secret OPENAI_API_KEY.*\n.*require the status "greenroom" on trunk.*\n$/);
  expect(parse(repo.read(WORKFLOW)).on.push.branches).toEqual(['trunk']);
  expect(await repo.run()).toMatchObject({ code: 0, cases: { returns: { dimensions: { accuracy: { min: 5 } } } } });
  for (const file of [
    'greenroom.yaml',
    'agents/assistant/greenroom.agent.yaml',
    'agents/assistant/evals/basics.yaml',
  ]) {
    const [, path] = /^# yaml-language-server: \$schema=(.+)/.exec(repo.read(file));
    const schema = JSON.parse(repo.read(posix.join(posix.dirname(file), path)));
    expect(new Ajv({ strict: false }).validate(schema, parse(repo.read(file)))).toBe(true);
  }
});

test('it finds a prompt, and supplies its params', async () => {
  const { repo } = await init(
    { 'prompts/README.md': 'Our prompts.', 'prompts/billing.md': '\uFEFFYou help {{customer name}}.\r\n' },
    ['--model', 'small', '--judge', 'large'],
  );

  expect((await repo.run()).cases.greeting).toMatchObject({ agent: 'billing', status: 'passed' });
  expect(model.calls.slice(-2).map(({ body }) => body.model)).toEqual(['small', 'large']);
  expect(model.calls.at(-2).system).toBe('You help example.\n');
});

test("it finds a module, and has the workflow install its workspace's dependencies", async () => {
  const { repo, steps } = await init(
    { 'web/pnpm-lock.yaml': '', 'web/bot/package.json': {}, 'web/bot/agent.mjs': ECHO, 'requirements.txt': '' },
    ['--no-judge', '--action', 'example/greenroom@v2'],
  );

  expect(steps.map(({ uses, run }) => uses ?? run)).toEqual([
    expect.stringContaining('actions/checkout@'),
    expect.stringContaining('actions/setup-node@'),
    expect.stringContaining('pnpm install --frozen-lockfile'),
    'example/greenroom@v2',
  ]);
  expect(steps[2]['working-directory']).toBe('web');
  expect((await repo.run([], { env: { OPENAI_API_KEY: '' } })).cases.greeting).toMatchObject({
    agent: 'bot',
    status: 'passed',
  });
});

test('a command keeps its quoting, and runs in the folder given', async () => {
  const { repo, steps } = await init(
    { 'my bot/say it.js': 'console.log(process.argv[2])', 'my bot/requirements.txt': '' },
    ['my bot', '--command', 'node "say it.js" "a: #b"'],
  );

  expect(steps[2]).toEqual({ run: 'pip install -r requirements.txt', 'working-directory': 'my bot' });
  expect((await repo.run()).cases.greeting).toMatchObject({ agent: 'my-bot', turns: [{ answer: 'a: #b' }] });
});

test('it sets up a service, and says that the workflow must start it', async () => {
  const url = await serve((_, response) => sendJson(response, 200, { answer: 'Hello.' }));
  const { repo, output } = await init({}, ['--url', url]);

  expect(output).toContain(`start the service at ${url}`);
  expect((await repo.run()).code).toBe(0);
});

test("it keeps the project's settings and another tool's workflow, and names the judge's own key", async () => {
  const files = {
    'greenroom.yaml': 'judge: { model: ours, apiKeyEnv: JUDGE_KEY }\n',
    [WORKFLOW]: 'jobs: { evaluate: {} }\n',
  };
  const { repo, output } = await init(files, ['--module', '']);

  for (const [file, text] of Object.entries(files)) expect(repo.read(file)).toBe(text);
  expect(output).toContain('Add the secret JUDGE_KEY');
  expect(output).toContain('was left alone');
  expect((await repo.run([], { env: { JUDGE_KEY: model.env.OPENAI_API_KEY } })).code).toBe(0);
  expect(model.calls.at(-1).body.model).toBe('ours');
});

test('a second run changes nothing, until it is given a second agent or --schemas', async () => {
  const { repo } = await init({});
  repo.commit({ 'agents/assistant/prompt.md': 'Edited.', '.github/greenroom/agent.schema.json': '{}' });

  expect((await repo.greenroom(['init'])).output).toContain('Everything is there already');
  expect(repo.git('status', '--short')).toBe('');

  await repo.greenroom(['init', 'agents/sales']);
  await repo.greenroom(['init', '--schemas']);
  expect(repo.git('status', '--short')).toBe('M .github/greenroom/agent.schema.json\n?? agents/sales/');
});

describe('it finds the agent in the code', () => {
  const JS_AGENTS = `import { Agent } from '@openai/agents';
export const billingAgent = new Agent({});
const triageAgent = new Agent({ handoffs: [billingAgent] });
export const guardrailAgent = new Agent({});
const hidden = new Agent({});
export { triageAgent };`;

  test.each([
    [
      'src/bots.ts:triageAgent (OpenAI Agents SDK)',
      { 'package.json': {}, 'src/bots.ts': JS_AGENTS, 'prompts/CHANGELOG.md': '' },
      'greenroom.agent.ts',
      "import { triageAgent } from './src/bots.js';",
    ],
    [
      'app/flow.py:made (LangGraph)',
      { 'langgraph.json': { graphs: { a: './app/flow.py:made' } }, 'app/flow.py': 'made = build()' },
      'greenroom_agent.py',
      'from app.flow import made',
    ],
    [
      'api/shop/bot.py:helper (Pydantic AI)',
      {
        'api/requirements.txt': '',
        'api/__init__.py': '',
        'api/shop/__init__.py': '',
        'api/shop/bot.py': 'from pydantic_ai import Agent\nhelper: Agent = Agent("m")',
        'tests/test_bot.py': 'from agents import Agent\nroot = Agent()',
      },
      'api/greenroom_agent.py',
      'from shop.bot import helper',
    ],
  ])('%s', async (found, files, adapter, imported) => {
    const { repo, output } = await init(files, ['--yes']);

    expect(output).toContain(`Found ${found}.`);
    expect(output).not.toMatch(/CHANGELOG|hidden|guardrail|test_bot/);
    expect(repo.read(adapter)).toContain(imported);
  });

  test('and adds another of the same file by its name', async () => {
    const { repo } = await init({ 'package.json': {}, 'src/bots.ts': JS_AGENTS });
    await repo.greenroom(['init', 'src/bots.ts:billingAgent']);

    expect(repo.read('agents/billing/greenroom.agent.ts')).toContain(
      "import { billingAgent } from '../../src/bots.js';",
    );
    expect((await repo.greenroom(['init', 'src/bots.ts:billingAgent'])).output).toContain(
      'Everything is there already',
    );
  });

  test('or the prompt that the code loads, and says that the code is not run', async () => {
    const { output } = await init({
      'bot.py': 'import openai\nrules = open("texts/rules.md").read()\nopen("CHANGELOG.md")',
      'texts/rules.md': 'Be kind.',
      'CHANGELOG.md': '',
    });

    expect(output).toMatch(/Found texts\/rules\.md \(a prompt that bot\.py loads\)\.\n.*runs none of your code/);
  });

  test('or says that it cannot, and writes no starter in its place', async () => {
    const repo = repository({ 'src/chat.py': 'import anthropic\nclient = anthropic.Anthropic()' });
    const { code, stderr } = await repo.greenroom(['init', '--yes']);

    expect([code, stderr]).toEqual([2, expect.stringMatching(/src\/chat\.py \(anthropic\).*init --python ""/)]);
    expect(repo.git('status', '--short')).toBe('');
    expect((await init({ 'main.go': '' })).output).toContain('No agent was found, so this is a starter');
  });

  test("and gives it the project's other keys, version of Node and build", async () => {
    const { repo, steps } = await init({
      'package.json': { workspaces: ['*'], scripts: { build: 'tsc' } },
      '.nvmrc': '22',
      '.env.example': 'ANTHROPIC_API_KEY=\nSEARCH_API_KEY=...\nDATABASE_URL=',
      'bots.ts': JS_AGENTS,
    });

    expect(parse(repo.read('greenroom.agent.yaml')).env).toMatchObject({ SEARCH_API_KEY: '${SEARCH_API_KEY:-}' });
    expect(steps.slice(1, 3)).toMatchObject([
      { with: { 'node-version-file': '.nvmrc' } },
      { run: 'npm install && npm run build' },
    ]);
    expect(Object.keys(steps[3].env)).toEqual(['OPENAI_API_KEY', 'ANTHROPIC_API_KEY', 'SEARCH_API_KEY']);
  });
});

test('a second agent is told what the existing workflow lacks, and gets the keys that .env has', async () => {
  const { repo } = await init({ 'bot/requirements.txt': '', '.env': 'SEARCH_API_KEY=0123456789' });
  const { output } = await repo.greenroom(['init', 'bot', '--python', '']);

  expect(output).toContain('install the dependencies: pip install -r requirements.txt, in bot');
  expect(parse(repo.read('bot/greenroom.agent.yaml')).env).toEqual({ SEARCH_API_KEY: '${SEARCH_API_KEY:-}' });
});

test.each([['SKILL.md'], ['rules.md']])('two prompts named %s make two agents', async (name) => {
  const [one, two] = [`skills/one/${name}`, `skills/two/${name}`];
  const { repo } = await init({ [one]: 'One.', [two]: 'Two.' }, ['--prompt', one, '--no-judge']);
  await repo.greenroom(['init', two, '--no-judge']);
  const before = model.calls.length;
  await repo.run();

  expect(
    model.calls
      .slice(before)
      .map(({ system }) => system)
      .sort(),
  ).toEqual(['One.', 'Two.']);
});

describe('it writes nothing, and says what to do', () => {
  const repo = repository({
    '.gitignore': 'build/\n',
    'old/evals/other-tool.yaml': 'tests: []\n',
    'bot/greenroom.agent.yaml': { command: 'echo' },
  });

  test.each([
    [['--prompt', 'missing.md'], 'There is no file missing.md. Check the path'],
    [['--command', 'echo', '--module', ''], 'Give one of'],
    [['--url', 'http://user:hunter22@localhost/chat'], 'without a password'],
    [['../outside'], 'Give a path inside it'],
    [['--name', '../outside'], 'Give another'],
    [['other', '--name', 'bot'], 'Give another --name'],
    [['old'], 'old/evals/other-tool.yaml would be read as a suite'],
    [['build/helper'], 'Git ignores build/helper/'],
  ])('for %j', async (args, advice) => {
    expect(await repo.greenroom(['init', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
    expect(repo.git('status', '--short', '--ignored')).toBe('');
  });
});
