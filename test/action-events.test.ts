import { jest } from '@jest/globals';
import { asked, BAD, bot, DOCS, GOOD, holdModel, hosted, MANY_JOBS_MS } from './support/hosted.mjs';

jest.setTimeout(MANY_JOBS_MS);

test('a merge group is evaluated in a shallow checkout, with the entries ahead, on its own commit', async () => {
  const hub = await hosted();
  const ahead = hub.enqueue(hub.open(BAD));
  const behind = hub.enqueue(hub.open(DOCS), ahead.sha);
  const { code, results } = await hub.run(behind);
  expect([code, hub.state(behind), results.base.commit, hub.github.comments]).toEqual([1, 'failure', hub.tip(), []]);
});

test('base is what was merged, or where a checkout of the head commit left it', async () => {
  const hub = await hosted();
  const opened = hub.open(DOCS);
  const left = hub.tip();
  hub.push(BAD);
  const lagging = hub.update(opened, { 'README.md': 'More.' });
  const merged = await hub.run(lagging);
  expect([merged.code, merged.results.base.commit]).toEqual([0, hub.tip()]);

  opened.pull.base.sha = hub.tip();
  const plain = await hub.run(hub.pullEvent(opened.pull, 'reopened'), { checkout: lagging.headSha });
  expect([plain.code, plain.results.base.commit]).toEqual([0, left]);
});

test('an edited title changes nothing, and a new base is evaluated', async () => {
  const hub = await hosted();
  hub.push(BAD, 'stacked');
  const opened = hub.open(DOCS, { base: 'stacked' });
  await hub.run(opened);
  expect(hub.state(opened)).toBe('success');

  // GitHub may still hand out the test merge into the old base.
  await hub.run({ ...hub.retarget(opened, 'main'), sha: opened.sha });
  expect(hub.state(opened)).toBe('failure');

  const before = structuredClone([hub.statuses(opened), hub.comments(opened)]);
  const { code, outputs, calls } = await hub.run(hub.retitle(opened));
  expect([code, outputs.verdict, calls]).toEqual([1, 'failed', []]);
  expect([hub.statuses(opened), hub.comments(opened)]).toEqual(before);
});

test('a known failure keeps main green under failOn: regression, and a schedule evaluates afresh', async () => {
  const hub = await hosted({ ...bot({ failOn: 'regression' }), ...BAD });
  const pushed = await hub.run(hub.push(DOCS));
  expect([pushed.code, pushed.cases.refund.excused]).toEqual([0, 'failOn']);

  const nightly = await hub.run(hub.event('schedule', hub.tip(), 'main', { repository: undefined }));
  expect([nightly.code, ...new Set(asked(nightly))]).toEqual([0, 'order', 'refund']);
  expect(nightly.cases.order.attempts.map(({ from }) => from)).toEqual([undefined]);

  const next = await hub.run(hub.push({ 'README.md': 'More.' }));
  expect([next.code, next.cases.order.attempts.map(({ from }) => from)]).toEqual([0, [`${nightly.run.id}-1`]]);
});

test('an old run that ends after a newer push leaves the newer comment', async () => {
  const hub = await hosted();
  const opened = hub.open(BAD);
  const held = holdModel(hub.model);
  const old = hub.start(opened);
  await held.reached;
  const newer = hub.update(opened, GOOD);
  await hub.run(newer);
  held.release();
  await old.finished;
  expect([hub.state(opened), hub.state(newer)]).toEqual(['failure', 'success']);
  expect(hub.comments(opened)).toEqual([expect.stringContaining('all 2 cases passed')]);
});

test.each(['SIGINT', 'SIGKILL'])('a run that is ended by %s settles its status', async (signal) => {
  const hub = await hosted();
  const opened = hub.open(GOOD);
  const held = holdModel(hub.model);
  const job = hub.start(opened);
  await held.reached;
  job.child.kill(signal);
  const { code, closing } = await job.finished;
  held.release();
  expect(code).not.toBe(0);
  expect([closing.code, hub.state(opened)]).toEqual([0, 'error']);
});

test('a comment that GitHub takes but does not acknowledge is not posted twice', async () => {
  const hub = await hosted();
  hub.github.intercept = ({ route }, handle) => {
    if (route !== 'POST /issues/{issue_number}/comments') return undefined;
    handle();
    return [502, { message: 'Server Error' }];
  };
  const opened = hub.open(GOOD);
  const { code, output } = await hub.run(opened);
  expect([code, hub.comments(opened).length]).toEqual([0, 1]);
  expect(output).not.toContain('::warning');
});
