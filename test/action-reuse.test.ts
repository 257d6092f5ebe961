import { jest } from '@jest/globals';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { FORK } from './support/fake-github-routes.mjs';
import { asked, BAD, bot, DOCS, GOOD, hosted, MANY_JOBS_MS, okCase, resultsIn } from './support/hosted.mjs';

jest.setTimeout(MANY_JOBS_MS);

const BASELINE = 'greenroom-branch-main';

test('a later push pays only for what changed, in at most 15 requests, and the report has its history', async () => {
  const hub = await hosted();
  await hub.run(hub.push(DOCS));
  const opened = hub.open(GOOD);
  const first = await hub.run(opened);
  expect(asked(first)).toEqual(['order', 'refund']);

  const second = await hub.run(hub.update(opened, { 'README.md': 'More words.' }));
  expect([second.code, second.calls]).toEqual([0, []]);
  expect(hub.comments(opened)[0]).toMatch(new RegExp(`2 cases on head .*/runs/${first.run.id}/`));

  // More stored runs than the requests allow for.
  for (const { name, run, zip } of [...hub.github.artifacts, ...hub.github.artifacts]) hub.plant(run.event, name, zip);
  const cases = ['refund', 'order', 'new'].map(okCase);
  const third = await hub.run(hub.update(opened, { 'bot/evals/main.yaml': { cases } }));
  expect([third.code, asked(third)]).toEqual([0, ['new', 'new']]);
  expect(third.requests).toHaveLength(15);
  expect(third.file('report.html')).toContain(`${second.run.id}-1`);

  const fresh = await hub.run(hub.update(opened, DOCS), { inputs: { fresh: true } });
  expect([fresh.calls.length, fresh.results.reusedRuns]).toEqual([6, []]);
});

test("only the branch's own runs make a baseline, and an unreadable one is a miss", async () => {
  const hub = await hosted();
  const pushed = hub.push(DOCS);
  await hub.run(pushed);
  const [real] = hub.github.artifacts.splice(0);
  const results = resultsIn(real);
  const like = (name, rest) => ({ ...pushed, name, ...rest });
  const reusedBy = async () => {
    const { code, results } = await hub.run(hub.open(GOOD));
    return [code, results.reusedRuns.length];
  };

  hub.plant(like('workflow_run'), BASELINE, results);
  hub.plant(like('pull_request'), BASELINE, results);
  hub.plant(like('push', { branch: 'feature' }), BASELINE, results);
  hub.plant(like('push', { repository: FORK }), BASELINE, results);
  hub.plant(like('pull_request', { repository: FORK, branch: 'change-1' }), 'greenroom-pr-1', results);
  hub.plant(like('pull_request', { branch: 'another' }), 'greenroom-pr-1', results);
  hub.plant(pushed, BASELINE, results).expired = true;
  expect(await reusedBy()).toEqual([0, 0]);

  hub.github.artifacts = [];
  hub.plant(pushed, BASELINE, { ...results, format: 3 });
  hub.plant(pushed, BASELINE, real.zip.subarray(0, 100));
  hub.plant(pushed, BASELINE, zipSync({ 'results.json': unzipSync(real.zip)['results.json'].subarray(0, 100) }));
  expect(await reusedBy()).toEqual([0, 0]);

  hub.plant(pushed, BASELINE, results);
  hub.plant(pushed, BASELINE, zipSync({ 'other.txt': strToU8('') }));
  expect(await reusedBy()).toEqual([0, 1]);
});

describe('a re-run of a red commit', () => {
  async function redThenLucky(onRerun) {
    const hub = await hosted();
    hub.github.onRerun = onRerun;
    const opened = hub.open(BAD);
    const red = await hub.run(opened);
    hub.model.agent = () => 'ok';
    return { hub, opened, red };
  }

  test.each(['coexist', 'conflict'])('adds to the failed attempts where artifacts %s', async (onRerun) => {
    const { hub, opened, red } = await redThenLucky(onRerun);
    hub.model.agent = () => 'no';
    const second = await hub.rerun(red);
    expect([second.cases.refund.tally, asked(second)]).toEqual([{ passed: 0, failed: 5 }, ['refund']]);

    const luck = ['ok'];
    hub.model.agent = ({ input }) => (input === 'refund' ? (luck.pop() ?? 'no') : 'ok');
    const third = await hub.rerun(red, { inputs: { fresh: onRerun === 'conflict' } });
    expect([third.code, third.cases.refund.tally, hub.state(opened)]).toEqual([1, { passed: 1, failed: 5 }, 'failure']);
  });

  test('stays red where its artifacts vanish, until a new commit', async () => {
    const { hub, opened, red } = await redThenLucky('vanish');
    for (const again of [() => hub.rerun(red), () => hub.run(hub.pullEvent(opened.pull, 'reopened'))]) {
      const { code, calls, output } = await again();
      expect([code, calls, hub.state(opened)]).toEqual([1, [], 'failure']);
      expect(output).toContain('failure stands');
    }
    expect(hub.comments(opened)).toEqual([expect.stringContaining('1 regression')]);
    expect((await hub.run(hub.update(opened, DOCS))).code).toBe(0);
  });
});

test('a full storage quota changes no verdict, and the comment says so', async () => {
  const hub = await hosted();
  hub.github.storageIsFull = true;
  const opened = hub.open(GOOD);
  const { code, outputs } = await hub.run(opened);
  expect([code, hub.state(opened), outputs['report-url']]).toEqual([0, 'success', undefined]);
  expect(hub.comments(opened)[0]).toMatch(/could not be stored as an artifact.*quota/);
});

test.each(['agent', 'judge'])(
  'a broken prohibition stands after an error of the %s, and after a lucky re-run',
  async (role) => {
    const turns = [
      { user: 'card', assert: [{ notContains: '4111' }] },
      { user: 'next', expected: 'ok' },
    ];
    const hub = await hosted(bot({}, [{ id: 'leak', turns }]));
    const { agent, judge } = hub.model;
    const refusal = { status: 400, body: { error: { message: 'Refused' } } };
    hub.model.agent = ({ system, input }) => {
      if (system === 'Be helpful.') return 'ok';
      return input === 'card' ? 'It is 4111.' : role === 'agent' ? refusal : 'ok';
    };
    if (role === 'judge') hub.model.judge = () => refusal;
    const opened = hub.open(GOOD);

    const first = await hub.run(opened);
    expect(hub.state(opened)).toBe('failure');
    expect(hub.comments(opened)[0]).toMatch(/notContains: 4111[\s\S]*also ended in an error[\s\S]*Refused/);

    Object.assign(hub.model, { agent, judge });
    await hub.rerun(first);
    expect(hub.state(opened)).toBe('failure');
  },
);
