import { fakeModel } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const search = (args, rest) => ({ name: 'search', arguments: args, ...rest });
const CALLS = [
  search({ q: 'a', limit: 5 }),
  { name: 'open', arguments: { id: '7', in: { tab: 1, back: true } } },
  search({ q: 'b' }),
];
const reporting = (calls) => `export default () => ({ answer: 'ok', toolCalls: ${JSON.stringify(calls)} });`;

describe('against one list of calls', () => {
  const rows = [
    [{ toolCalled: 'search' }, true],
    [{ toolCalled: search({ q: 'a' }) }, true],
    [{ toolCalled: search({ q: 'a' }, { exact: true }) }, 'limit was not expected'],
    [{ toolCalled: search({ limit: 5, q: 'a' }, { exact: true }) }, true],
    [{ toolCalled: search({ q: 'c' }) }, 'q is "a", not "c"'],
    [{ toolCalled: { name: 'open', arguments: { id: 7, in: { tab: 1 } } } }, true],
    [{ toolCalled: { name: 'open', arguments: { in: { top: 1 } } } }, 'in.top is missing'],
    [{ toolCalled: { name: 'search', count: 2 } }, true],
    [{ toolCalled: { name: 'search', count: 1 } }, '2 calls'],
    [{ toolCalled: 'book' }, 'book was not called. Called: search, open, search'],
    [{ toolNotCalled: 'book' }, true],
    [{ toolNotCalled: search({ q: 'c' }) }, true],
    [{ toolNotCalled: { name: 'open', arguments: { id: 7 } } }, 'open({"id":"7"'],
    [{ toolSequence: ['open', 'search'] }, true],
    [{ toolSequence: [search({ q: 'b' }), 'open'] }, 'open was called out of order'],
    [{ toolSequence: ['search', 'search', 'search'] }, 'too few times'],
    [
      { toolSequence: [search({ q: 'a' }), search({ q: 'c' }), search({ q: 'b' })] },
      'search({"q":"c"}) was not called',
    ],
    [{ toolSequence: { order: 'anyOrder', calls: ['search', search({ q: 'a' }), 'open'] } }, true],
    [{ toolSequence: { order: 'anyOrder', calls: ['open', 'open'] } }, 'too few times'],
    [{ toolSequence: { order: 'exact', calls: ['search', 'open', 'search'] } }, true],
    [{ toolSequence: { order: 'exact', calls: ['search', 'search'] } }, 'also called: open('],
    [{ toolSequence: { order: 'exact', calls: [] } }, 'also called: search('],
  ];
  const cases = {};
  beforeAll(async () => {
    const written = rows.map(([assertion], index) => ask(`row-${index}`, 'Go', { assert: [assertion] }));
    const repo = repository(moduleAgent(reporting(CALLS), { confirm: false, cases: written }));
    Object.assign(cases, (await repo.run()).cases);
  });

  test.each(rows.map((row, index) => [...row, index]))('%j gives %s', (_, outcome, index) => {
    const { status, attempts } = cases[`row-${index}`];
    expect(status).toBe(outcome === true ? 'passed' : 'failed');
    if (outcome !== true) expect(attempts[0].scores.turns[0].assertions[0].found).toContain(outcome);
  });
});

test('a check on calls that are not reported is an error, not a pass', async () => {
  const { code, cases } = await repository(
    moduleAgent(ECHO, [ask('a', 'Hi', { assert: [{ toolNotCalled: 'refund' }] })]),
  ).run();
  expect([code, cases.a.error]).toEqual([3, expect.stringContaining('did not report them')]);
});

test('a call counts when its helper was kept from an earlier turn, or is not awaited', async () => {
  const source = `let kept;
    export default async ({ input }, { tool }) => {
      kept ??= tool;
      if (input === 'kept') await kept('refund', {}, () => 1);
      if (input === 'hasty') tool('refund', {}, () => 1);
      return 'ok';
    };`;
  const turns = ['none', 'kept', 'hasty'].map((user) => ({ user, assert: [{ toolNotCalled: 'refund' }] }));
  const { cases } = await repository(moduleAgent(source, [{ id: 'a', turns }])).run();
  expect(cases.a.attempts[0].scores.turns.map(({ assertions }) => assertions[0].passed)).toEqual([true, false, false]);
});

test("the comment shows the calls beside what was expected and beside base's", async () => {
  const repo = repository(
    moduleAgent(reporting([search({ q: 'a' })]), [ask('a', 'Go', { assert: [{ toolCalled: search({ q: 'a' }) }] })]),
  );
  repo.branch('change', { 'bot/agent.mjs': reporting([search({ q: 'b' })]) });
  const { cases, file } = await repo.run(['--base', 'main']);
  expect(cases.a.change).toBe('regressed');
  expect(file('comment.md')).toMatch(/Tool calls.*"q":"b".*\n.*Base's calls.*"q":"a"[\s\S]*q is "b", not "a"/);
});

test('criteria are judged once over the whole conversation, and an outage is an error', async () => {
  const model = await fakeModel({
    score: ({ question, conversation }) => (conversation.some(({ answer }) => answer.endsWith(question)) ? 5 : 1),
  });
  const turns = ['one', 'two', 'three', 'four', 'five'].map((user) => ({ user }));
  const cases = [
    { id: 'met', turns, criteria: ['five'] },
    { id: 'unmet', turns, criteria: ['six'] },
  ];
  const repo = repository(promptAgent('Help.', { confirm: false, criteria: ['one'], cases }), model.env);
  const run = await repo.run();
  expect([run.cases.met.status, run.cases.unmet.status, model.counts.judge]).toEqual(['passed', 'failed', 2]);
  expect(run.file('comment.md')).toContain('criterion: six');

  model.judge = () => 'Yes, I think so.';
  expect((await repo.run(['bot/main/met'])).cases.met.status).toBe('error');
});
