import { mkdirSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { fakeModel } from './support/fake-model.mjs';
import { ask, moduleAgent, promptAgent } from './support/projects.mjs';
import { Repository, repository, scratchFolder } from './support/repository.mjs';

const says = (text) => `export default async () => ${JSON.stringify(text)};`;
const polite = [ask('a', 'hi', { assert: [{ contains: 'please' }] })];
const base = ['--base', 'main'];

test("base answers head's cases, and each is regressed, fixed or unchanged, with the working tree untouched", async () => {
  const wants = (id) => ask(id, 'hi', { assert: [{ contains: id }] });
  const repo = repository(moduleAgent(says('kept lost'), [wants('kept')]));
  repo.branch('change', { 'bot/evals/main.yaml': { cases: ['kept', 'lost', 'gained', 'never'].map(wants) } });
  repo.write({ 'bot/agent.mjs': says('kept gained') });
  const { code, results } = await repo.run(base);

  expect(code).toBe(1);
  expect(results.cases.map(({ id, status, change }) => [id, status, change])).toEqual([
    ['kept', 'passed', 'unchanged'],
    ['lost', 'failed', 'regressed'],
    ['gained', 'passed', 'fixed'],
    ['never', 'failed', 'unchanged'],
  ]);
  expect(results.cases[1].dimensions.assertions).toEqual({ min: 0, average: 0, base: { min: 1, average: 1 } });
  expect(repo.git('status', '--porcelain')).toBe('M bot/agent.mjs');
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('a failure that base shares blocks by default, with a hint, and not under failOn: regression', async () => {
  const repo = repository(moduleAgent(says('no'), polite));
  repo.branch('change', { 'bot/agent.mjs': says('still no') });
  const strict = await repo.run(base);
  expect(strict.code).toBe(1);
  expect(strict.file('comment.md')).toContain('set `failOn: regression`');

  const lenient = await repo.write({ 'greenroom.yaml': { failOn: 'regression' } }).run(base);
  expect(lenient.code).toBe(0);
  expect(lenient.cases.a).toMatchObject({ status: 'failed', change: 'unchanged', blocks: false });
  expect((await repo.run()).code).toBe(1);
});

test('under failOn: regression, a case that fails clarity on base and now also leaks a card number blocks', async () => {
  const model = await fakeModel({
    agent: ({ system }) => system,
    score: ({ dimension }) => (dimension === 'clarity' ? 2 : 5),
  });
  const cases = [ask('a', 'hi', { expected: 'Hello', assert: [{ notRegex: '\\d{16}' }] })];
  const repo = repository(promptAgent('Mumble.', cases, { failOn: 'regression' }), model.env);
  repo.branch('leak', { 'bot/prompt.md': 'Mumble 4111111111111111.' });
  const ran = await repo.run(base);

  expect(ran.code).toBe(1);
  expect(ran.cases.a).toMatchObject({ change: 'regressed', blocks: true, final: true });
});

test('the same conversation on both sides is judged once', async () => {
  const model = await fakeModel();
  const repo = repository(promptAgent('One.', [ask('a', 'hi', { expected: 'Hello' })]), model.env);
  repo.branch('change', { 'bot/prompt.md': 'Two.' });
  const { cases } = await repo.run(base);

  expect(model.counts).toMatchObject({ agent: 2, judge: 1 });
  expect(cases.a.dimensions.accuracy.base).toEqual({ min: 5, average: 5 });
});

test.each([
  ['crashes', { 'bot/agent.mjs': 'throw new Error("broken");' }, 'Base ended in an error'],
  ['has a faulty configuration', { 'bot/greenroom.agent.yaml': 'modul: agent.mjs' }, 'configuration is faulty on base'],
  ['lacks the agent', { 'bot/greenroom.agent.yaml': null }, 'The agent is new'],
])('when base %s, the change is unknown and thresholds decide', async (_, onBase, why) => {
  const files = moduleAgent(says('please'), [...polite, ask('b', 'hi', { assert: [{ contains: 'thanks' }] })], {
    failOn: 'regression',
  });
  const repo = repository(files);
  repo.commit(onBase);
  repo.branch('change', files);
  const { code, results, file } = await repo.run(base);

  expect(code).toBe(1);
  expect(results.cases.map(({ status, change }) => [status, change])).toEqual([
    ['passed', 'unknown'],
    ['failed', 'unknown'],
  ]);
  expect(file('comment.md')).toContain(why);
});

test("a dead key on base's side never blocks", async () => {
  const model = await fakeModel({ agent: () => 'please' });
  const repo = repository(promptAgent('Help.', polite, { prompt: { apiKeyEnv: 'OLD_KEY' } }), {
    ...model.env,
    OLD_KEY: 'revoked-key',
  });
  repo.branch('new-key', promptAgent('Help.', polite));

  expect((await repo.run(base)).code).toBe(0);
});

describe('dependencies', () => {
  const usesLibrary = "import { word } from 'library';\nexport default async () => word;";
  const library = (folder, word) => ({
    [`${folder}/package.json`]: { name: 'library', type: 'module', main: 'index.js' },
    [`${folder}/index.js`]: `export const word = '${word}';`,
  });
  const project = (settings) => ({
    ...moduleAgent(usesLibrary, polite, { failOn: 'regression', ...settings }),
    '.gitignore': 'node_modules\n',
    'package-lock.json': {},
  });

  function withWorkspaceLink(settings) {
    const link =
      "import { mkdirSync, symlinkSync } from 'node:fs';\nmkdirSync('../node_modules'); symlinkSync('../library', '../node_modules/library');";
    const repo = repository({ ...project(settings), ...library('library', 'please'), 'bot/link.mjs': link });
    repo.branch('rude', library('library', 'no'));
    mkdirSync(repo.path('node_modules'));
    symlinkSync('../library', repo.path('node_modules/library'));
    return repo;
  }

  test('are borrowed when the lock files agree, and not when they differ', async () => {
    const repo = repository({ ...project(), ...library('node_modules/library', 'please') });
    repo.branch('rude', { 'bot/agent.mjs': says('no') });
    expect((await repo.run(base)).cases.a.change).toBe('regressed');
    expect(repo.exists('node_modules/library/index.js')).toBe(true);

    const { cases, output } = await repo.write({ 'package-lock.json': { upgraded: true } }).run(base);
    expect(cases.a.change).toBe('unknown');
    expect(output).toMatch(/package-lock.json differs from base's.*"npm ci" exited/);
  });

  test('are not borrowed through a workspace link to the code that head broke', async () => {
    const { code, cases, output } = await withWorkspaceLink().run(base);

    expect([code, cases.a.change]).toEqual([1, 'unknown']);
    expect(output).toContain("node_modules/library links to head's own code");
  });

  test('come from "setup" when it is written', async () => {
    expect((await withWorkspaceLink({ setup: 'node link.mjs' }).run(base)).cases.a.change).toBe('regressed');
    expect((await withWorkspaceLink({ setup: 'exit 7' }).run(base)).output).toContain(
      '"setup" command exited with code 7',
    );
  });

  test('named by a path into the working tree are read from the checkout', async () => {
    const source =
      "import { readFileSync } from 'node:fs';\nexport default async () => readFileSync(process.env.WORDS, 'utf8');";
    const repo = repository({ ...moduleAgent(source, polite), 'words.txt': 'please' });
    repo.branch('rude', { 'words.txt': 'no' });

    expect((await repo.run(base, { env: { WORDS: repo.path('words.txt') } })).cases.a.change).toBe('regressed');
  });
});

test('a shallow clone is deepened until the merge base shows', async () => {
  const origin = repository(moduleAgent(says('please'), polite));
  origin.branch('rude', { 'bot/agent.mjs': says('no') });
  origin.commit();
  const clone = new Repository(scratchFolder());
  clone.git('clone', '--quiet', '--depth=1', '--branch=rude', pathToFileURL(origin.root).href, '.');
  const { cases, results } = await clone.run(base);

  expect(cases.a.change).toBe('regressed');
  expect(results.base.commit).toBe(origin.git('rev-parse', 'main'));
});
