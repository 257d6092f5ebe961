import { ask, ECHO, moduleAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

/** An assertion, an answer that meets it, and answers that do not. */
const EXAMPLES = [
  [{ equals: 'Yes' }, ' Yes\n', 'yes', 'Yes.'],
  [{ equals: 'Yes', ignoreCase: true }, 'YES', 'no'],
  [{ equals: 5 }, '5.0', '50', 'five'],
  [{ equals: '007' }, '007', '7'],
  [{ equals: { a: 1, b: [2] } }, '{"b":[2],"a":1}', '{"a":1}', 'text'],
  [{ notEquals: 'Yes' }, 'No', 'Yes'],
  [{ contains: 'café' }, 'un cafe\u0301', 'un Café'],
  [{ contains: 'café', ignoreCase: true }, 'un CAFÉ', 'un thé'],
  [{ notContains: 'secret' }, 'public', 'a secret'],
  [{ regex: '^\\d{3}\\-\\w$' }, '123-a', '12-a'],
  [{ regex: '^\\p{Lu}b', ignoreCase: true }, 'ÉB', '1b'],
  [{ notRegex: '\\d{16}' }, '1234', '4111111111111111'],
  [{ greaterThan: 9 }, '10', '9', 'ten'],
  [{ greaterThanOrEqual: '9' }, '9', '8.99', ''],
  [{ lessThan: 10 }, '9', '10', '', '0x1'],
  [{ lessThanOrEqual: -1 }, '-1', '0'],
  [{ range: [1, 10] }, '10', '0.5', '11'],
  [{ range: { min: 1, max: 10 } }, '1e0', '1,5'],
  [{ oneOf: ['red', 2] }, '2.0', 'green'],
  ['isEmpty', ' ', 'x'],
  [{ isEmpty: true, path: 'items' }, '{"items":[]}', '{"items":[0]}', '{}'],
  ['notEmpty', 'x', ''],
  ['isTrue', 'True', 'false', 'yes'],
  [{ isFalse: true, path: 'ok' }, '{"ok":false}', '{"ok":true}', '{"ok":0}'],
  ['isJson', '[1]', 'Here: [1]'],
  [{ jsonSchema: { type: 'object', required: ['a'] } }, '{"a":1}', '{"b":1}', 'text'],
  [{ jsonSchema: 'email.json', path: 'to' }, '{"to":"a@example.com"}', '{"to":"nobody"}'],
  [{ greaterThan: 1, path: '$.items[1].n' }, '{"items":[{},{"n":2}]}', '{"items":[{"n":2}]}'],
  [{ notContains: 'x', path: 'text' }, '{"text":"y"}', 'not JSON'],
  [{ custom: 'short.mjs' }, 'abc', 'abcd'],
  [{ custom: { module: 'short.mjs', with: 1 } }, 'a', 'ab'],
];

describe('each assertion, in both directions', () => {
  let cases: Record<string, { status: string; attempts: { scores: { turns: { assertions: object[] }[] } }[] }>;

  beforeAll(async () => {
    const written = EXAMPLES.flatMap(([assertion, ...answers], row) =>
      answers.map((answer, column) => ask(`${row}.${column}`, answer, { assert: [assertion] })),
    );
    ({ cases } = await repository({
      ...moduleAgent(ECHO, written, { confirm: false }),
      'bot/evals/email.json': { $schema: 'http://json-schema.org/draft-07/schema#', type: 'string', format: 'email' },
      'bot/evals/short.mjs':
        "export default ({ answer, options = 3 }) => ({ pass: answer.length <= options, reason: answer.length + ' letters' });",
    }).run());
  });

  test.each(EXAMPLES.map(([assertion, ...answers], row) => [assertion, answers, row]))('%j', (_, answers, row) => {
    expect(answers.map((_, column) => cases[`${row}.${column}`].status)).toEqual([
      'passed',
      ...answers.slice(1).map(() => 'failed'),
    ]);
  });

  test('what was expected and what was found are recorded', () => {
    const recorded = (id) => cases[id].attempts[0].scores.turns[0].assertions[0];

    expect(recorded('16.1')).toMatchObject({ type: 'range', expected: '1 to 10', found: '0.5', passed: false });
    expect(recorded('29.1')).toMatchObject({ type: 'custom', found: '4 letters' });
  });
});

test("a turn's score is the weighted mean, and a failed assertion stops nothing", async () => {
  const assert = [{ contains: 'x', weight: 0.5 }, { contains: 'a' }, { contains: 'y', weight: 0 }];
  const turns = [
    { user: 'a', assert },
    { user: 'ax', assert },
  ];
  const thresholds = { assertions: { min: 0.6 } };
  const { cases } = await repository(
    moduleAgent(ECHO, [
      { id: 'strict', turns },
      { id: 'lenient', turns, thresholds },
      { id: 'final', turns, thresholds, assert: [{ contains: 'z', weight: 0, final: true }] },
    ]),
  ).run();

  expect(cases.strict).toMatchObject({
    status: 'failed',
    dimensions: { assertions: { min: 1 / 1.5, average: (1 / 1.5 + 1) / 2 } },
  });
  expect(cases.lenient.status).toBe('passed');
  expect(cases.final).toMatchObject({ status: 'failed', final: true });
});

test('a pattern that never ends, or a custom module that hangs or misbehaves, costs its case alone', async () => {
  const evil = `${'a'.repeat(50)}!`;
  const { code, cases } = await repository({
    ...moduleAgent(ECHO, [
      ask('pattern', evil, { assert: [{ notRegex: '^(a+)+$' }] }),
      ask('hangs', 'hang', { assert: [{ custom: 'odd.mjs' }] }, { timeout: 3 }),
      ask('vague', 'hi', { assert: [{ custom: 'vague.mjs' }] }),
      ask('fine', 'hi', { assert: [{ regex: 'h' }] }),
    ]),
    'bot/evals/odd.mjs': 'export default () => { while (true); };',
    'bot/evals/vague.mjs': "export default () => 'yes';",
  }).run();

  expect(code).toBe(3);
  expect(cases.pattern.error).toContain('timed out');
  expect(cases.hangs.error).toContain('timed out');
  expect(cases.vague.error).toContain('must return true, false or { pass, reason }');
  expect(cases.fine.status).toBe('passed');
});

test('line endings and composition do not get an answer past notRegex', async () => {
  const { cases } = await repository(
    moduleAgent(ECHO, [
      ask('crlf', 'Card:\r\n4111', { assert: [{ notRegex: 'Card:\\n\\d+' }] }),
      ask('decomposed', 'Cafe\u0301', { assert: [{ notRegex: 'Caf\u00E9' }] }),
    ]),
  ).run();

  expect(cases).toMatchObject({ crlf: { status: 'failed' }, decomposed: { status: 'failed' } });
});
