import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const messages = (edits) => edits.map(({ agent, message }) => `${agent}: ${message}`).sort();

async function planAfter(before, after) {
  const repo = repository(before);
  repo.branch('change', after);
  const { weakened, edited } = JSON.parse((await repo.greenroom(['plan', '--base', 'main', '--json'])).stdout);
  return { weakened: messages(weakened), edited: messages(edited) };
}

test('what can only make the gate easier is called weakening, and every other edit is shown with both values', async () => {
  const turn = { expected: 'hello', assert: [{ contains: 'h' }, { notContains: 'x' }, { jsonSchema: 'shape.json' }] };
  const cases = ['kept', 'removed', 'disabled', 'reworded', 'unasserted'].map((id) => ask(id, id, turn));
  const gone = {
    'gone/greenroom.agent.yaml': { command: 'cat' },
    'gone/evals/a.yaml': { cases: [ask('a', 'a', { assert: ['notEmpty'] })] },
  };

  const { weakened, edited } = await planAfter(
    {
      ...promptAgent('Help.', cases, { watch: ['*.md'] }),
      ...gone,
      'bot/evals/shape.json': '{"type":"object"}',
      'bot/evals/other.yaml': { cases: [ask('other', 'Other', turn)] },
    },
    {
      ...promptAgent(
        'Help.',
        {
          passRate: 0.5,
          cases: [
            ask('kept', 'kept', { ...turn, assert: [{ contains: 'added' }, ...turn.assert] }),
            { ...cases[2], enabled: false },
            ask('reworded', 'reworded', { ...turn, expected: 'anything' }),
            ask('unasserted', 'unasserted', { ...turn, assert: turn.assert.toSpliced(1, 1) }),
          ],
        },
        { watch: [] },
      ),
      'greenroom.yaml': {
        judge: { model: 'lenient' },
        failOn: 'regression',
        thresholds: { accuracy: { min: 2 }, clarity: { min: 5 } },
      },
      gone: null,
      'bot/evals/other.yaml': null,
      'bot/evals/shape.json': '{}',
    },
  );

  expect(weakened).toEqual([
    'bot: main (disabled): case disabled',
    'bot: main (kept, reworded, unasserted): failOn changed from "failure" to "regression"',
    'bot: main (kept, reworded, unasserted): threshold accuracy min lowered from 4 to 2',
    'bot: main (removed): case removed',
    'bot: main (unasserted): turn 1 assertion 2 removed: {"notContains":"x"}',
    'bot: main: passRate lowered from 1 to 0.5',
    'bot: suite other removed (1 case)',
    'bot: watch narrowed: no longer bot/*.md',
    'gone: agent removed (1 case)',
  ]);
  expect(edited).toEqual([
    String.raw`bot: bot/evals/shape.json changed from "{\"type\":\"object\"}" to "{}"`,
    'bot: main (kept): turn 1 assertion 1 added: {"contains":"added"}',
    'bot: main (kept, reworded, unasserted): judge model changed from "judge-model" to "lenient"',
    'bot: main (kept, reworded, unasserted): threshold clarity min raised from 4 to 5',
    'bot: main (reworded): turn 1 expected changed from "hello" to "anything"',
  ]);
});

test("an edit to a case's params, date, snapshot or hooks reaches the comment and the headline", async () => {
  const suite = (tier, now, status, hook) => [
    ask(
      'a',
      'Hi',
      { assert: ['notEmpty'] },
      {
        params: { tier },
        now,
        snapshot: { tools: [{ name: 'find', result: { status } }] },
        hooks: { beforeAttempt: hook },
      },
    ),
  ];
  const repo = repository(moduleAgent(ECHO, suite('gold', '2026-03-01', 'late', 'true')));
  repo.branch('change', { 'bot/evals/main.yaml': { cases: suite('basic', '2026-04-01', 'sent', ':') } });

  const { code, file } = await repo.run(['--base', 'main']);

  expect(code).toBe(0);
  expect(file('comment.md')).toContain('passed, but the tests were edited');
  expect(file('comment.md')).not.toContain('easier to pass');
  expect(file('comment.md').match(/(?<=main \(a\): )[^`]+/g)).toEqual([
    'params.tier changed from "gold" to "basic"',
    'now changed from "2026-03-01T00:00:00.000Z" to "2026-04-01T00:00:00.000Z"',
    'hooks beforeAttempt changed from "true" to ":"',
    'snapshot.tools[0].result.status changed from "late" to "sent"',
  ]);
});

test('a row without an id is recognised after an edit, and moving or adding rows is no edit', async () => {
  const suite = { dataset: { file: 'rows.csv', user: '{{Question}}' }, assert: [{ contains: '{{Answer}}' }] };
  const long = 'The same opening. '.repeat(20);

  const { weakened, edited } = await planAfter(
    {
      ...moduleAgent(ECHO, suite),
      'bot/evals/rows.csv': `Question,Tier,Answer\none,gold,1\ntwo,gold,2\nthree,gold,${long}Yes.`,
    },
    { 'bot/evals/rows.csv': `Question,Tier,Answer\nnew,gold,0\ntwo,basic,2\none,gold,1\nthree,gold,${long}No.` },
  );

  expect(weakened).toEqual([]);
  expect(edited).toEqual([
    expect.stringMatching(/\(three-\w+\): turn 1 assertion 1 contains changed from ….{20,40}Yes\." to ….{20,40}No\."$/),
    expect.stringMatching(/\(two-\w+\): params.Tier changed from "gold" to "basic"$/),
  ]);
});

test('reordering checks is no edit, and a renamed suite or agent hides none', async () => {
  const assert = [{ contains: 'h' }, { notContains: 'x' }];
  const suite = (order, checks) => ({
    dimensions: order(['accuracy', 'clarity']),
    criteria: order(['Is kind.', 'Is brief.']),
    cases: [ask('a', 'One', { expected: 'h', assert: order(assert) }), ask('b', 'Two', { assert: checks })],
  });
  const agent = {
    'greenroom.yaml': { judge: { model: 'judge' } },
    ...moduleAgent(
      ECHO,
      suite((list) => list, assert),
    ),
  };

  const edits = await planAfter(agent, {
    bot: null,
    'helper/greenroom.agent.yaml': agent['bot/greenroom.agent.yaml'],
    'helper/agent.mjs': ECHO,
    'helper/evals/renamed.yaml': suite((list) => list.toReversed(), assert.slice(0, 1)),
  });

  expect(edits).toEqual({ weakened: ['bot: main (b): turn 1 assertion 2 removed: {"notContains":"x"}'], edited: [] });
});
