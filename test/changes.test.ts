import { symlinkSync } from 'node:fs';
import { ask, ECHO } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const suite = { cases: [ask('a', 'hi', { assert: [{ contains: 'hi' }] })] };
const prompt = (file) => ({ prompt: { file, model: 'm' } });

function agents(configs) {
  return Object.fromEntries(
    Object.entries(configs).flatMap(([name, config]) => [
      [`agents/${name}/greenroom.agent.yaml`, config],
      [`agents/${name}/evals/main.yaml`, suite],
    ]),
  );
}

async function plan(repo) {
  const { stdout, stderr } = await repo.greenroom(['plan', '--base', 'main', '--json']);
  expect(stderr).toBe('');
  const planned = JSON.parse(stdout);
  return { ...planned, running: planned.agents.filter(({ ran }) => ran).map(({ name }) => name) };
}

describe('which agents run', () => {
  let repo: ReturnType<typeof repository>;

  beforeAll(() => {
    repo = repository({
      ...agents({
        coded: { module: 'agent.ts', watch: ['/data/*.json'] },
        flow: { steps: { first: { agent: 'shared' } } },
        linked: prompt('link.md'),
        shared: prompt('/prompts/tone.md'),
        strict: { ...prompt('prompt.md'), timeout: 5 },
        wide: { command: 'cat' },
      }),
      'greenroom.yaml': { timeout: 60 },
      'package.json': { workspaces: ['packages/*'], dependencies: { 'from-registry': '1.0.0' } },
      'package-lock.json': {},
      'tsconfig.json': { compilerOptions: { paths: { '~/*': ['./lib/*'] } } },
      'agents/coded/agent.ts':
        "import '~/aliased';\nimport '@shop/core';\nimport 'from-registry';\nimport 'node:fs';\nexport default () => 'hi';",
      'agents/coded/notes.txt': 'Some notes that are long enough to be seen as a rename.',
      'agents/strict/prompt.md': 'Strict.',
      'lib/aliased.ts': "export const deep = require('./deep.js');",
      'lib/deep.ts': '',
      'lib/unused.ts': '',
      'packages/core/package.json': { name: '@shop/core' },
      'packages/core/words.txt': '',
      'prompts/tone.md': 'Be kind.',
      'prompts/target.md': 'Linked.',
      'data/prices.json': {},
    });
    symlinkSync('../../prompts/target.md', repo.path('agents/linked/link.md'));
    repo.commit();
    repo.git('checkout', '--quiet', '-b', 'change');
  });

  afterEach(() => {
    repo.git('reset', '--hard', 'main');
    repo.git('clean', '-fd');
  });

  test.each([
    ['nothing', {}, []],
    ['a shared prompt', { 'prompts/tone.md': 'Be curt.' }, ['flow', 'shared', 'wide']],
    ["a link's target", { 'prompts/target.md': 'Other.' }, ['linked', 'wide']],
    ['an import of an import, through tsconfig paths', { 'lib/deep.ts': '// new' }, ['coded', 'wide']],
    ['a workspace package', { 'packages/core/words.txt': 'new' }, ['coded', 'wide']],
    ['a lock file', { 'package-lock.json': { changed: true } }, ['coded', 'wide']],
    ['a new file under a watch glob', { 'data/new.json': {} }, ['coded', 'wide']],
    ['a file that nothing imports', { 'lib/unused.ts': '// new' }, ['wide']],
    ["one agent's suite", { 'agents/strict/evals/more.yaml': suite }, ['strict']],
    ['a comment in the settings', { 'greenroom.yaml': '# New.\ntimeout: 60\n' }, []],
    [
      'a setting that one agent overrides',
      { 'greenroom.yaml': { timeout: 61 } },
      ['coded', 'flow', 'linked', 'shared', 'wide'],
    ],
  ])('%s, uncommitted', async (_, files, running) => {
    repo.write(files);

    expect((await plan(repo)).running).toEqual(running);
  });

  test('both sides of a rename count', async () => {
    repo.git('mv', 'agents/coded/notes.txt', 'notes.txt');
    repo.commit();

    expect((await plan(repo)).agents[0]).toMatchObject({
      name: 'coded',
      ran: true,
      reason: 'agents/coded/notes.txt changed',
    });
  });
});

test.each([
  [
    'an import cannot be resolved',
    { watch: [] },
    "import './generated.js';",
    '"./generated.js" in agents/bot/agent.mjs cannot be resolved',
  ],
  ['an import is computed', { watch: [] }, 'await import(process.env.X);', 'has a computed import'],
  ['a watch glob matches nothing', { watch: ['docs/*.md'] }, ECHO, 'glob /agents/bot/docs/*.md matches no file'],
])('when %s, any change runs the agent', async (_, settings, source, reason) => {
  const repo = repository({ ...agents({ bot: { module: 'agent.mjs', ...settings } }), 'agents/bot/agent.mjs': source });
  repo.branch('docs', { 'docs/guide.md': 'New.' });

  expect((await plan(repo)).agents[0].reason).toContain(reason);
});

test('changes count from the merge base, and files that no agent watches are listed', async () => {
  const repo = repository({ ...agents({ bot: prompt('prompt.md') }), 'agents/bot/prompt.md': 'One.' });
  repo.branch('docs', { 'README.md': 'New.' });
  repo.git('checkout', '--quiet', 'main');
  repo.commit({ 'agents/bot/prompt.md': 'Two.' });
  repo.git('checkout', '--quiet', 'docs');
  const { code, results } = await repo.run(['--base', 'main']);

  expect(code).toBe(0);
  expect(results).toMatchObject({
    verdict: 'passed',
    cases: [],
    unwatched: ['README.md'],
    agents: [{ name: 'bot', ran: false }],
  });
});
