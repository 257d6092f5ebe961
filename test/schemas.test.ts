import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { PROJECT_ROOT, Repository, repository, scratchFolder, start } from './support/repository.mjs';

const output = new Repository(scratchFolder());
const generate = (...args) =>
  start(process.execPath, [join(PROJECT_ROOT, 'scripts/generate.mjs'), ...args], { cwd: output.root }).finished;
const validators = {};
const schemaOf = (kind) => JSON.parse(output.read(`schemas/${kind}.schema.json`));

function faultsIn(kind, text) {
  validators[kind] ??= new Ajv({ allowUnionTypes: true, strictTuples: false }).compile(schemaOf(kind));
  return validators[kind](parse(text, { merge: true })) ? [] : validators[kind].errors;
}

function kindOf(file) {
  if (/(^|\/)evals\/[^/]+\.yaml$/.test(file)) return 'suite';
  return { 'greenroom.yaml': 'project', 'greenroom.agent.yaml': 'agent' }[file.split('/').at(-1)];
}

beforeAll(async () => {
  expect(await generate()).toMatchObject({ code: 0, stderr: '' });
});

test('the schemas accept the loose forms that Greenroom accepts', async () => {
  const files = {
    'greenroom.yaml': '# Nothing yet.\n',
    'bot/greenroom.agent.yaml': `
name: 2024
command: echo 42
env: { RETRIES: 3, DEBUG: true }
judge: { model: 4.1 }
dimensions: [similarity, { tone: Is calm. }]
`,
    'bot/evals/main.yaml': `
assert: [notEmpty]
cases:
  - &first
    id: 7
    now: 2026-03-01
    dimensions: [accuracy]
    turns:
      - user: 1042
        expected: true
        assert: [isJson, { contains: 007 }, { range: [1, "2"] }, { toolCalled: { name: search, count: 1 } }]
  - { <<: *first, id: 8, assert: [isTrue] }
`,
  };

  expect(await repository(files).greenroom(['validate'])).toMatchObject({ code: 0 });
  for (const [file, text] of Object.entries(files)) expect(faultsIn(kindOf(file), text)).toEqual([]);
});

test('the schemas accept every example', () => {
  const project = new Repository(PROJECT_ROOT);
  const files = project.git('ls-files', 'examples').split('\n').filter(kindOf);

  expect(files).toContain('examples/support/evals/refunds.yaml');
  for (const file of files) expect(faultsIn(kindOf(file), project.read(file))).toEqual([]);
});

test.each([
  ['project', 'judge: { modle: small }'],
  ['project', 'dimensions: [acuracy]'],
  ['agent', 'prompt: { file: prompt.md }'],
  ['agent', 'module: agent.mjs\nwatch: src'],
  ['suite', 'assert: [contains]'],
  ['suite', 'cases: [{ turns: [{ user: Hi, assert: [{ contains: a, weight: 2 }] }] }]'],
  ['suite', 'cases: [{ failOn: never, turns: [{ user: Hi }] }]'],
])('the %s schema refuses %j', (kind, text) => {
  expect(faultsIn(kind, text)).not.toEqual([]);
});

test.each(['project', 'agent', 'suite'])('every key at the top of the %s schema is described', (kind) => {
  expect(Object.entries(schemaOf(kind).properties).filter(([, { description }]) => !description)).toEqual([]);
});

test('--check names the stale file alone, and changes nothing', async () => {
  output.write({ 'docs/reference.md': 'Old.\n' });

  expect(await generate('--check')).toMatchObject({
    code: 1,
    output: 'docs/reference.md is stale. Run "npm run generate" and commit the result.\n',
  });
  expect(output.read('docs/reference.md')).toBe('Old.\n');
});
