import { execSync } from 'node:child_process';
import { ask, moduleAgent } from './support/projects.mjs';
import { CLEAN_ENV, Repository, repository, scratchFolder } from './support/repository.mjs';
import { serve } from './support/server.mjs';

/** How base gets dependencies and generated files without being told. npm is real, and its packages are local. */

const base = ['--base', 'main'];
const wants = (word) => ask(word, word, { assert: [{ contains: word }] });
const agent = (source, settings = {}, words = ['please']) =>
  moduleAgent(source, words.map(wants), { failOn: 'regression', confirm: false, ...settings });
const USES_LIBRARY = "import { word } from 'library';\nexport default () => word;";
const READS_WORDS = `import { readFileSync } from 'node:fs';
export default () => { try { return readFileSync('../out/words.txt', 'utf8'); } catch { return 'Sorry.'; } };`;
const COPY =
  "const fs = require('fs'); fs.mkdirSync('out', { recursive: true }); fs.copyFileSync('words.txt', 'out/words.txt');";

function npm({ root }, command) {
  return execSync(`npm ${command}`, { cwd: root, env: CLEAN_ENV, stdio: 'pipe', encoding: 'utf8' }).trim();
}

function packed(version, word) {
  const folder = new Repository(scratchFolder()).write({
    'package.json': { name: 'library', version, type: 'module', main: 'index.js' },
    'index.js': `export const word = '${word}';`,
  });
  return folder.path(npm(folder, 'pack'));
}

/** Commits a project on main once npm has installed it. */
function installed(files, install = 'install') {
  const repo = repository({ '.gitignore': 'node_modules\nout\ndist\n', 'package.json': {}, ...files });
  npm(repo, install);
  repo.commit();
  return repo;
}

test('when the lock file changes, base installs its own, without the model keys, and head keeps its own', async () => {
  const spy = { scripts: { postinstall: 'node -e "process.exit(process.env.OPENAI_API_KEY ? 9 : 0)"' } };
  const repo = installed({ ...agent(USES_LIBRARY), 'package.json': spy }, `install ${packed('1.0.0', 'please')}`);
  repo.branch('bump');
  npm(repo, `install ${packed('2.0.0', 'no')}`);
  const { code, cases, output } = await repo.run(base, { env: { OPENAI_API_KEY: 'sk-0123456789' } });

  expect(output).toContain('Preparing base: npm ci');
  expect([code, cases.please.change]).toEqual([1, 'regressed']);
  expect(repo.read('node_modules/library/index.js')).toContain("'no'");

  const again = await repo.run([...base, '--reuse']);
  expect([again.cases.please.change, again.output.includes('Preparing base')]).toEqual(['regressed', false]);
});

test('an innocent bump is not blocked by a failure that base has too', async () => {
  const repo = installed(agent(USES_LIBRARY, {}, ['please', 'thanks']), `install ${packed('1.0.0', 'please')}`);
  repo.branch('bump');
  npm(repo, `install ${packed('2.0.0', 'please')}`);
  const { code, cases } = await repo.run(base);

  expect([code, cases.thanks.status, cases.thanks.change]).toEqual([0, 'failed', 'unchanged']);
});

test("in a workspace, base installs and builds its own packages, and never runs head's build", async () => {
  const repo = installed({
    ...agent(USES_LIBRARY),
    'package.json': { workspaces: ['library'], scripts: { build: 'npm run build --workspaces' } },
    'library/package.json': {
      name: 'library',
      type: 'module',
      main: 'dist/index.js',
      scripts: { build: `node -e "require('fs').cpSync('src', 'dist', { recursive: true })" --input-type=commonjs` },
    },
    'library/src/index.js': "export const word = 'please';",
  });
  repo.branch('rude', { 'library/src/index.js': "export const word = 'no';" });
  npm(repo, 'run build');

  expect((await repo.run(base)).cases.please).toMatchObject({ change: 'regressed', baseTally: { passed: 1 } });
});

describe('an agent that reads a generated file', () => {
  const words = ['kept', 'lost', 'never'];

  function generated(scripts, settings = {}, source = READS_WORDS) {
    const files = { 'package.json': { scripts }, 'copy.cjs': COPY, 'words.txt': 'kept lost' };
    const repo = installed({ ...agent(source, settings, words), ...files });
    repo.branch('change', { 'words.txt': 'kept', 'out/words.txt': 'kept' });
    return repo;
  }
  const changes = ({ results }) => results.cases.map(({ change }) => change);

  test('is built on base once it has failed there', async () => {
    const ran = await generated({ build: 'node copy.cjs' }).run(base);

    expect([ran.code, ...changes(ran)]).toEqual([1, 'unchanged', 'regressed', 'unchanged']);
    expect(ran.output.match(/Preparing base: npm run build/g)).toHaveLength(1);
  });

  test('is not built while base passes', async () => {
    const { code, output } = await generated(
      { build: 'node copy.cjs' },
      {},
      'export default ({ input }) => input;',
    ).run(base);

    expect([code, output.includes('Preparing base')]).toEqual([0, false]);
  });

  test.each([
    ['nothing builds it', {}, {}, 'Have "setup" make it'],
    ['its build fails', { build: 'exit 3' }, {}, '"npm run build" exited with code 3'],
    ['"setup" forgets it', {}, { setup: 'node --version' }, 'Have "setup" make it'],
  ])('is excused nothing by a base that apologises, when %s', async (_, scripts, settings, advice) => {
    const ran = await generated(scripts, settings).run(base);

    expect([ran.code, ...changes(ran)]).toEqual([1, 'unknown', 'unknown', 'unknown']);
    expect(ran.file('comment.md')).toContain(`Base lacks out, so its failure excuses nothing. ${advice}`);
  });

  test('is compared as usual when "setup" makes the file', async () => {
    const ran = await generated({}, { setup: 'cd .. && node copy.cjs' }).run(base);

    expect(changes(ran)).toEqual(['unchanged', 'regressed', 'unchanged']);
  });
});

test.each([
  ['is not ignored', { '.gitignore': '' }, {}],
  ['lies outside what "watch" lists', { '.gitignore': 'out\n' }, { watch: ['/words.txt'] }],
])("a generated file that %s is missed when base's code names it", async (_, files, settings) => {
  const repo = repository({ ...agent(READS_WORDS, settings), ...files, 'words.txt': 'please' });
  repo.branch('rude', { 'words.txt': 'no' });
  const { code, output } = await repo.write({ 'out/words.txt': 'no' }).run(base);

  expect([code, output]).toEqual([1, expect.stringContaining('Base lacks out')]);
});

test("code that a postinstall script puts into node_modules is base's own", async () => {
  const postinstall = `node -e "require('fs').cpSync('client', 'node_modules/library', { recursive: true })"`;
  const repo = installed({
    ...agent(USES_LIBRARY),
    'package.json': { scripts: { postinstall } },
    'client/package.json': { type: 'module', main: 'index.js' },
    'client/index.js': "export const word = 'please';",
  });
  repo.branch('rude', { 'client/index.js': "export const word = 'no';" });
  npm(repo, 'ci');

  expect((await repo.run(base)).cases.please.change).toBe('regressed');
});

test('a base that gives every case the same apology excuses nothing', async () => {
  const reads = (name) =>
    `export default ({ input }) => (process.env.${name} ? input.replace('lost', 'no') : 'Sorry.');`;
  const repo = repository(agent(reads('OLD_NAME'), { confirm: true }, ['one', 'two', 'lost']));
  repo.branch('rename', { 'bot/agent.mjs': reads('NEW_NAME') });
  const { code, cases, output } = await repo.run(base, { env: { NEW_NAME: 'set' } });

  expect([code, cases.lost.status, cases.lost.change, cases.lost.tally.failed]).toEqual([1, 'failed', 'unknown', 4]);
  expect(output).toContain('its only answer to every case is: Sorry.');
});

test('caches, logs, results and what "watch" excludes cast no doubt on base', async () => {
  const repo = repository({
    ...agent('export default () => "no";', { watch: ['/**', '!/notes.txt'] }),
    '.gitignore': '*.log\n__pycache__\nnotes.txt\n.env\n',
  });
  repo.branch('change', { 'bot/more.md': '', 'a.log': '', 'bot/__pycache__/a.pyc': '', 'notes.txt': '', '.env': '' });

  for (const _ of [1, 2]) expect((await repo.run([...base, '--out', 'results'])).code).toBe(0);
});

test('an agent that is itself a built file is built on base', async () => {
  const build = `node -e "require('fs').cpSync('src', 'dist', { recursive: true })"`;
  const repo = installed({
    ...agent('', { module: '/dist/agent.mjs' }),
    'package.json': { scripts: { build } },
    'src/agent.mjs': 'export default () => "please";',
  });
  repo.branch('rude', { 'src/agent.mjs': 'export default () => "no";' });
  npm(repo, 'run build');

  expect((await repo.run(base)).cases.please.change).toBe('regressed');
});

test('a lock file that Greenroom cannot install from leaves base unavailable, with what to do', async () => {
  const repo = repository({ ...agent('export default () => "no";'), 'Gemfile.lock': 'one' });
  repo.branch('bump', { 'Gemfile.lock': 'two' });
  const { code, output } = await repo.run(base);

  expect([code, output]).toEqual([
    1,
    expect.stringMatching(/Gemfile\.lock differs from base's\. Give the agent a "setup"/),
  ]);
});

test("a hook that starts base's service gets the dependencies, unless they have changed", async () => {
  const url = await serve((_, response) => response.end('Hello.'));
  const repo = repository({
    '.gitignore': 'node_modules\n',
    'package-lock.json': {},
    'node_modules/framework/index.js': '',
    'bot/greenroom.agent.yaml': { http: { url, baseline: url } },
    'bot/start.cjs': "require('framework');",
    'bot/evals/main.yaml': {
      hooks: { beforeSuite: 'node ../start.cjs' },
      cases: [ask('hi', 'Hi', { assert: ['notEmpty'] })],
    },
  });
  repo.branch('change', { 'bot/notes.md': 'New.' });
  expect((await repo.run(['--base', 'main'])).cases.hi.change).toBe('unchanged');

  repo.commit({ 'package-lock.json': { changed: true } });
  expect((await repo.run(['--base', 'main'])).results.agents[0].baseUnavailable).toContain('package-lock.json differs');
});
