import { jest } from '@jest/globals';
import { BAD, bot, DOCS, hosted, MANY_JOBS_MS, okCase } from './support/hosted.mjs';
import { permissionsOf } from './support/runner.mjs';

jest.setTimeout(MANY_JOBS_MS);

const long = (id) => ({ id, turns: Array(20).fill(okCase(id).turns[0]) });
const summarise = ({ verdict, cases }) => [verdict, cases.map(({ id, status, change }) => [id, status, change])];

test('four shards merge to the verdict and cases of one run, and a missing one is an error', async () => {
  const ids = ['refund', ...Array.from({ length: 15 }, (_, index) => `case-${index}`)];
  const hub = await hosted(bot({}, ids.map(long)));
  const opened = hub.open(BAD);
  const run = hub.newRun(opened);
  const job = (mode, inputs, on = run) =>
    hub.run(on.event, {
      run: on,
      inputs: { mode, ...inputs },
      permissions: permissionsOf('matrix', mode),
      ...(mode === 'report' && { checkout: false }),
    });

  const plan = await job('plan');
  expect([plan.code, plan.calls, plan.outputs.shards, hub.state(opened)]).toEqual([0, [], '4', 'pending']);
  const [failing, passing, ...others] = JSON.parse(plan.outputs.matrix).shard;
  expect((await job('evaluate', { shard: passing })).code).toBe(0);
  await job('report');
  expect([hub.state(opened), ...hub.comments(opened)]).toEqual(['error', expect.stringContaining('1/4 is missing')]);

  // "Re-run failed jobs" keeps the shard that had ended.
  hub.github.restart(run);
  const codes = [];
  for (const shard of [failing, ...others]) codes.push((await job('evaluate', { shard })).code);
  expect([codes, hub.state(opened)]).toEqual([[1, 0, 0], 'error']);
  const report = await job('report');
  expect([report.code, hub.state(opened), hub.comments(opened).length]).toEqual([1, 'failure', 1]);
  expect(report.output).not.toContain('::warning');

  const single = await hub.run(hub.open(BAD));
  expect(summarise(report.results)).toEqual(summarise(single.results));

  const later = hub.update(opened, DOCS);
  const reused = await job('plan', {}, hub.newRun(later));
  expect([reused.outputs.shards, reused.calls, hub.state(later)]).toEqual(['0', [], 'failure']);
});
