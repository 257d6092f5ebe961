import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fakeModel } from '../support/fake-model.mjs';
import { BUNDLE, PROJECT_ROOT, Repository, scratchFolder, start } from '../support/repository.mjs';

const home = join(scratchFolder(), 'Mes données (été)');
// Offline and with an empty cache, so an install that needed anything from a registry would fail.
const NPM = { npm_config_offline: 'true', npm_config_cache: join(home, 'cache'), npm_config_update_notifier: 'false' };

function folder(name, env = {}) {
  mkdirSync(join(home, name), { recursive: true });
  const made = new Repository(join(home, name), env);
  made.git('init', '--quiet', '--initial-branch=main');
  return made;
}

async function succeed(command, args, { root, env }) {
  const { code, output, stdout } = await start(command, args, { cwd: root, env: { ...NPM, ...env } }).finished;
  expect(code === 0 || output).toBe(true);
  return stdout;
}

/** The project as it would be released, after its examples have been installed and run. */
function stageSource() {
  const source = folder('source');
  const files = new Repository(PROJECT_ROOT).git('ls-files').split('\n');
  for (const file of files.filter((one) => !one.startsWith('dist/')))
    cpSync(join(PROJECT_ROOT, file), source.path(file));
  cpSync(BUNDLE, source.path('dist'), { recursive: true });
  source.commit({
    'examples/vercel-ai/node_modules/ai/index.js': '',
    'examples/support/.greenroom/latest/results.json': '{}',
  });
  return source;
}

const TYPED_FILES = {
  'package.json': { private: true, type: 'module' },
  '.gitignore': 'node_modules\n',
  'tsconfig.json': { compilerOptions: { strict: true, noEmit: true, module: 'nodenext', types: [] } },
  'agent.ts': `import type { ModuleAgent } from 'greenroom';
    const agent: ModuleAgent = async ({ input }, { tool }) => ({ answer: await tool('shout', input, (text) => text.toUpperCase()) });
    export default agent;`,
  'tools.ts': `import type { Tool } from 'greenroom';
    export const double: Tool<{ amount: number }> = { run: ({ amount }) => 2 * amount };`,
  'loud.ts': `import type { CustomAssertion } from 'greenroom';
    export default (({ answer }) => ({ pass: answer === answer.toUpperCase() })) satisfies CustomAssertion;`,
  'greenroom.agent.yaml': { name: 'typed', module: 'agent.ts' },
  'evals/main.yaml': { cases: [{ id: 'loud', turns: [{ user: 'Hello', assert: [{ custom: '../loud.ts' }] }] }] },
};

let source: Repository;
const packages = {};

beforeAll(async () => {
  source = stageSource();
  const [{ filename }] = JSON.parse(await succeed('npm', ['pack', '--json', '--pack-destination', home], source));
  Object.assign(packages, { 'a tarball': join(home, filename), 'a git URL': `git+${pathToFileURL(source.root)}` });
});

describe.each(['a tarball', 'a git URL'])('from %s', (origin) => {
  test('a global install runs the demo, init and a comparison with base', async () => {
    const prefix = join(home, `tools from ${origin}`);
    const greenroom = join(prefix, 'bin', 'greenroom');
    const model = await fakeModel({
      agent: ({ system }) => system,
      score: ({ answer }) => (answer.includes('30 days') ? 5 : 1),
    });
    const project = folder(`début from ${origin}`, model.env);
    await succeed('npm', ['install', '--global', '--prefix', prefix, packages[origin]], project);

    expect(await succeed(greenroom, ['demo'], project)).toContain('Greenroom would block this pull request');
    await succeed(greenroom, ['init'], project);
    await succeed(greenroom, ['run'], project);
    project.commit();
    project.branch('shorter', { 'agents/assistant/prompt.md': 'Be brief.' });
    const ended = await start(greenroom, ['run', '--base', 'main'], { cwd: project.root, env: model.env }).finished;

    expect(project.withOutputs(ended)).toMatchObject({ code: 1, cases: { returns: { change: 'regressed' } } });
    expect(project.exists('.greenroom/latest/report.html')).toBe(true);
  });

  test("a project's install brings nothing else, and its types compile and catch a mistake", async () => {
    const project = folder(`typé from ${origin}`).write(TYPED_FILES);
    const tsc = [join(PROJECT_ROOT, 'node_modules/typescript/bin/tsc')];
    await succeed('npm', ['install', '--save-dev', packages[origin]], project);

    expect(readdirSync(project.path('node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['greenroom']);
    const shipped = readdirSync(project.path('node_modules/greenroom'), { recursive: true });
    expect(shipped).toContain(join('dist', 'licenses.txt'));
    expect(shipped.filter((file) => /node_modules|\.greenroom/.test(file))).toEqual([]);
    await succeed(project.path('node_modules/.bin/greenroom'), ['run'], project);
    await succeed(process.execPath, tsc, project);
    project.write({ 'agent.ts': TYPED_FILES['agent.ts'].replace('{ input }', '{ inptu: input }') });
    expect((await start(process.execPath, tsc, { cwd: project.root }).finished).output).toContain(
      "'inptu' does not exist",
    );
  });
});
