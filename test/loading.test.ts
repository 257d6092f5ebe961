import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fakeModel } from './support/fake-model.mjs';
import { ask, moduleAgent, promptAgent } from './support/projects.mjs';
import { NODE, PROJECT_ROOT, repository } from './support/repository.mjs';

const anyAnswer = [ask('a', 'hi', { assert: ['notEmpty'] })];

/** A repository in which these real packages are installed. */
function project(files, packages = [], env = {}) {
  const repo = repository({ '.gitignore': 'node_modules\n', ...files }, env);
  mkdirSync(repo.path('node_modules'), { recursive: true });
  for (const name of packages)
    symlinkSync(join(PROJECT_ROOT, 'node_modules', name), repo.path(`node_modules/${name}`), 'junction');
  return repo;
}

function inTypeScript(source, files = {}) {
  return { ...moduleAgent('', anyAnswer, { module: 'agent.ts' }), 'bot/agent.ts': source, ...files };
}

async function answerOf(repo, options?) {
  const { cases } = await repo.run([], options);
  return cases.a.error ?? cases.a.turns[0].answer;
}

test('TypeScript imports built-ins, and real packages of both sorts, and calls a model with one', async () => {
  const model = await fakeModel();
  const source = `import { basename } from 'node:path';
import fs from 'fs';
import OpenAI from 'openai';
import picomatch from 'picomatch';
import { markdownTable } from 'markdown-table';
import { z } from 'zod';
import data from './data.json';
const { EOL } = await import('node:os');

export default async (): Promise<string> => {
  const parts = [basename(import.meta.url), typeof fs.readFileSync, picomatch('*.md')('a.md'), markdownTable([['x']]).length, data.n, EOL.length > 0];
  const messages = [{ role: 'user' as const, content: z.string().parse(parts.join(' ')) }];
  return (await new OpenAI().chat.completions.create({ model: 'm', messages })).choices[0].message.content;
};`;
  const packages = ['openai', 'picomatch', 'markdown-table', 'zod'];
  const repo = project(inTypeScript(source, { 'bot/data.json': { n: 7 } }), packages, model.env);

  expect(await answerOf(repo)).toBe('You said: agent.ts function true 11 7 true');
});

test("a prompt agent's tools and a custom assertion import built-ins from TypeScript too", async () => {
  const model = await fakeModel({
    agent: ({ toolResults }) => toolResults[0] ?? { toolCalls: [{ name: 'name' }] },
  });
  const cases = [ask('a', 'hi', { assert: [{ custom: 'check.ts' }] })];
  const repo = repository(
    {
      ...promptAgent('Help.', cases, { prompt: { tools: 'tools.ts' } }),
      'bot/tools.ts':
        "import { basename } from 'node:path';\nexport const name = { run: (): string => basename('a/b.md') };",
      'bot/evals/check.ts':
        "import { extname } from 'node:path';\nexport default ({ answer }: { answer: string }) => extname(answer) === '.md';",
    },
    model.env,
  );

  expect((await repo.run()).cases.a).toMatchObject({ status: 'passed', turns: [{ answer: 'b.md' }] });
});

test('JavaScript imports a workspace package whose entry is TypeScript', async () => {
  const repo = project({
    ...moduleAgent("import { say } from 'words';\nexport default () => say();", anyAnswer),
    'packages/words/package.json': { name: 'words', type: 'module', exports: './src/index.ts' },
    'packages/words/src/index.ts': "import { Mood } from './mood.js';\nexport const say = (): string => Mood[0];",
    'packages/words/src/mood.ts': 'export enum Mood { Fine }',
  });
  symlinkSync(repo.path('packages/words'), repo.path('node_modules/words'), 'junction');

  expect(await answerOf(repo)).toBe('Fine');
});

describe('decorators', () => {
  const using = (decorator) => `${decorator}
class Bot {
  @loud
  say(): string { return 'hello'; }
}
export default () => new Bot().say();`;
  const standard = using(
    'const loud = (method: () => string, { kind }: ClassMethodDecoratorContext) => () => `${kind} ${method().toUpperCase()}`;',
  );

  test('are the experimental sort where tsconfig says so', async () => {
    const source = using(
      'function loud(_: object, key: string, it: PropertyDescriptor) { const was = it.value; it.value = () => `${key} ${was().toUpperCase()}`; }',
    );
    const tsconfig = { compilerOptions: { experimentalDecorators: true } };

    expect(await answerOf(project(inTypeScript(source, { 'tsconfig.json': tsconfig }), ['typescript']))).toBe(
      'say HELLO',
    );
  });

  test("are otherwise the standard sort, by the project's compiler, and never silently the wrong one", async () => {
    expect(await answerOf(project(inTypeScript(standard), ['typescript']))).toBe('method HELLO');
    expect(await answerOf(project(inTypeScript(standard)))).toContain('decorators need the "typescript"');
  });
});

test("class fields and JSX mean what the project's tsconfig says", async () => {
  const source = `import { tag } from './view.js';
class Bot { loud = this.word.toUpperCase(); constructor(private word: string) {} }
export default () => new Bot(tag).loud;`;
  const files = {
    'tsconfig.json': { compilerOptions: { target: 'ES2020', jsx: 'react', jsxFactory: 'h' } },
    'bot/view.tsx': 'const h = (name: string) => name;\nexport const tag = <hello />;',
  };

  expect(await answerOf(project(inTypeScript(source, files), ['typescript']))).toBe('HELLO');
});

test('a module that fails as it loads is shown at its own line, and a missing package with what to do', async () => {
  const failing = inTypeScript("const n: number = 1;\n\nthrow new Error('no key');");

  expect(await answerOf(project(failing))).toBe('The agent could not be loaded: no key (at agent.ts:3)');
  expect(await answerOf(project(inTypeScript("import 'absent';")))).toMatch(/'absent'[\s\S]*Install the dependencies/);
});

(process.platform === 'win32' ? test.skip : test)('a module runs on the node that is on the PATH', async () => {
  const repo = repository({
    ...moduleAgent('export default () => `${process.env.STARTED_BY} ${process.argv.length}`;', anyAnswer),
    'bin/node': `#!/bin/sh\nSTARTED_BY=project exec "${NODE}" "$@"\n`,
  });
  chmodSync(repo.path('bin/node'), 0o755);

  expect(await answerOf(repo, { env: { PATH: repo.path('bin') + delimiter + process.env.PATH } })).toBe('project 2');
});
