import { fakeModel } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { Repository, repository, scratchFolder } from './support/repository.mjs';

const fine = [ask('a', 'hi', { assert: [{ contains: 'hi' }] })];
const withSuite = (suite) => moduleAgent(ECHO, suite);
const turnWith = (assertion) => `cases:\n  - turns:\n      - user: hi\n        assert:\n          - ${assertion}\n`;

test('every problem is reported at once, with file, line and remedy, before any model is called', async () => {
  const model = await fakeModel();
  const suites = {
    'cases.yaml': `cases:
  - id: twice
    turns: [{ user: hi, expected: hello }]
  - id: twice
    turns: [{ user: hi, expected: hello }]
  - id: typo
    turns:
      - user: hi
        expectd: hello
  - id: unchecked
    turns: [{ user: hi }]
  - now: 2026-02-30
    turns: [{ user: hi, expected: hello }]
  - thresholds: { acuracy: { min: 4 } }
    turns: [{ user: ho, expected: hello }]
  - thresholds: { accuracy: { max: 4 }, assertions: { min: 4 } }
    failOn: regresion
    turns: []
`,
    'broken.yaml': 'cases:\n  - id: a\n    turns: [\n  - id: b\n',
    'empty.yaml': 'cases: []\n',
    'blank.yml': '',
    'repeated.yaml': 'cases: []\ncases: []\n',
    'unquoted.yaml': 'dataset:\n  file: a.csv\n  user: {{Question}}\n',
    'pattern.yaml': turnWith('regex: "(a"'),
    'slashes.yaml': turnWith('notRegex: /\\d{16}/'),
    'misspelt.yaml': turnWith('contans: hi'),
    'weightless.yaml': turnWith('{ contains: hi, weight: 0 }'),
    'bound.yaml': turnWith('greaterThan: many'),
    'schema.yaml': turnWith('jsonSchema: { requird: [a] }'),
    'pasted.yaml': 'passRate:\u00A00.9\n',
    'quoted.yaml': 'timeout: "60"\rcases: []\r',
    'nested/lost.yaml': turnWith('contains: hi'),
  };
  const { code, stderr } = await repository(
    {
      ...promptAgent('Help.', [ask('a', 'hi', { expected: 'hello' })]),
      ...Object.fromEntries(Object.entries(suites).map(([name, text]) => [`bot/evals/${name}`, text])),
      'untested/greenroom.agent.yaml': 'command: cat\n',
      'double/greenroom.agent.yaml': 'command: cat\nmodule: agent.mjs\n',
      'lost/greenroom.agent.yaml': '# An agent.\nmodule: gone.mjs\n',
      'needy/greenroom.agent.yaml': { prompt: { file: 'prompt.md', model: 'm' } },
      'needy/prompt.md': 'Help {{customer}}, as in {{"json": 1}}.',
      'needy/evals/main.yaml': { cases: fine },
    },
    model.env,
  ).run();

  expect([code, model.calls.length]).toEqual([2, 0]);
  for (const problem of [
    'bot/evals/cases.yaml:4: The id "twice" is already used at bot/evals/cases.yaml:2',
    'bot/evals/cases.yaml:9: Unknown key "expectd". Did you mean "expected"?',
    'bot/evals/cases.yaml:10: This case has nothing to check',
    'bot/evals/cases.yaml:12: "now" must be a date',
    'bot/evals/cases.yaml:14: There is no dimension "acuracy" for this threshold. Did you mean "accuracy"?',
    'bot/evals/cases.yaml:16: "max" does not apply to a score',
    'bot/evals/cases.yaml:16: "min" must be from 0 to 1',
    'bot/evals/cases.yaml:17: "failOn" must be failure or regression. Did you mean "regression"?',
    'bot/evals/cases.yaml:18: "turns" is empty',
    'bot/evals/broken.yaml:4: This is not valid YAML',
    'bot/evals/empty.yaml:1: This suite has no cases',
    'bot/evals/blank.yml:1: This suite has no cases',
    'bot/evals/repeated.yaml:2: "cases" is written twice',
    'bot/evals/unquoted.yaml:3: YAML reads a value that begins with {{ as a map',
    'bot/evals/pattern.yaml:5: "regex" is not valid',
    'bot/evals/slashes.yaml:5: "notRegex" is written between slashes',
    'bot/evals/misspelt.yaml:5: Unknown key "contans". Did you mean "contains"?',
    'bot/evals/weightless.yaml:3: Every assertion on this turn has weight 0',
    'bot/evals/bound.yaml:5: "greaterThan" needs a number',
    'bot/evals/schema.yaml:5: "jsonSchema" is not a valid schema (strict mode: unknown keyword: "requird"',
    'Line 1 has a no-break space',
    'bot/evals/quoted.yaml:1: "timeout" must be a number, but is the text "60". Remove the quotes',
    'bot/evals/nested/lost.yaml:1: A suite in a subfolder would never run',
    'untested/greenroom.agent.yaml:1: This agent has no suites',
    'double/greenroom.agent.yaml:1: It has both "module" and "command"',
    'lost/greenroom.agent.yaml:2: There is no file lost/gone.mjs',
    'needy/evals/main.yaml:2: {{customer}} is used by the agent',
  ]) {
    expect(stderr).toContain(problem);
  }
});

test.each([
  ['no agent', { 'README.md': 'Hello' }, [], 'There is no agent in this repository'],
  ['only an ignored agent', { ...withSuite(fine), '.gitignore': 'bot/\n' }, [], 'There is no agent'],
  ['an unknown agent', withSuite(fine), ['bott'], 'There is no agent "bott". Did you mean "bot"?'],
  ['an unknown case', withSuite(fine), ['bot/main/b'], 'There is no case in bot/main named "b"'],
  ['an unknown base', withSuite(fine), ['--base', 'nowhere'], 'There is no commit or branch "nowhere"'],
  ['a bad option', withSuite(fine), ['--concurrency', '0'], 'Give a whole number above 0'],
  ['no judge', withSuite([ask('a', 'hi', { expected: 'hi' })]), [], 'No judge is set'],
])('%s is exit 2', async (_, files, args, message) => {
  const { code, stderr } = await repository(files).run(args);

  expect(code).toBe(2);
  expect(stderr).toContain(message);
});

test('an earlier pass is not left standing by a run that cannot start', async () => {
  const repo = repository(withSuite(fine));
  expect((await repo.run()).results.verdict).toBe('passed');

  expect((await repo.write({ 'bot/evals/main.yaml': 'cases: [' }).run()).results).toBeUndefined();
  expect((await repo.greenroom(['batches'])).stdout).toContain('passed');
});

test('text that YAML would read as a number arrives as it was typed, whatever the line endings', async () => {
  const suite = `\uFEFFcases:
  - id: 007
    params: { zip: 01234, card: 4111111111111111111, count: 3 }
    turns:
      - user: 1.10
        assert: [{ contains: 1.10 }]
`.replaceAll('\n', '\r\n');
  const { cases } = await repository(withSuite(suite)).run();

  expect(cases['007']).toMatchObject({
    status: 'passed',
    params: { zip: '01234', card: '4111111111111111111', count: 3 },
  });
  expect(cases['007'].turns).toEqual([{ user: '1.10', answer: '1.10' }]);
});

test('selectors choose a suite or a case, and a disabled case is skipped', async () => {
  const repo = repository({
    ...withSuite([...fine, { ...fine[0], id: 'b/c' }, { ...fine[0], id: 'off', enabled: false }]),
    'bot/evals/other.yml': { cases: [{ ...fine[0], id: 'z' }] },
  });
  const statuses = async (args) => (await repo.run(args)).results.cases.map(({ id, status }) => `${id} ${status}`);

  expect(await statuses(['bot/main'])).toEqual(['a passed', 'b/c passed', 'off skipped']);
  expect(await statuses(['bot/main/b/c', 'bot/other'])).toEqual(['b/c passed', 'z passed']);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a folder that is not under git runs, with an agent in its root', async () => {
  const folder = new Repository(scratchFolder()).write({
    'greenroom.agent.yaml': { name: 'solo', module: '/agent.mjs' },
    'agent.mjs': ECHO,
    'evals/main.yaml': { cases: fine },
  });

  expect((await folder.run()).cases.a).toMatchObject({ agent: 'solo', status: 'passed' });
});

test('a check that could never fail, or an agent that would never run, is refused', async () => {
  const assertions = ['notEquals', 'notEquals: #1', 'notRegex: "\\bcard\\b"', 'toolSequence: { calls: [] }'];
  const cases = assertions.map((one) => `  - turns:\n    - user: Hi\n      assert:\n      - ${one}\n`);
  const files = { ...moduleAgent(ECHO, `cases:\n${cases.join('')}`), 'other/greenroom-agent.yaml': 'command: echo' };

  const { code, stderr } = await repository(files).run();

  expect(code).toBe(2);
  expect(stderr.split('\n').slice(0, 5)).toEqual([
    expect.stringMatching(/main.yaml:5: .*"notEquals" without a value/),
    expect.stringMatching(/main.yaml:9: "notEquals" is empty/),
    expect.stringMatching(/main.yaml:13: .*Use single quotes/),
    expect.stringMatching(/main.yaml:17: .*always holds/),
    expect.stringMatching(/greenroom-agent.yaml:1: .*Rename/),
  ]);
});
