import { jest } from '@jest/globals';
import { BAD, bot, DOCS, GOOD, hosted, MANY_JOBS_MS, okCase } from '../support/hosted.mjs';
import { moduleAgent } from '../support/projects.mjs';

jest.setTimeout(MANY_JOBS_MS);

test.each([
  [{ inputs: { mode: 'everything' } }, /"mode" is "everything"\. Give it one of/],
  [{ inputs: { fresh: 'yes' } }, /true or false/],
  [{ inputs: { shard: '1/2' } }, /mode: evaluate/],
  [{ checkout: false }, /actions\/checkout/],
  [{ checkout: 'main' }, /Remove "ref"/],
])('%j is an error that says what to do', async (options, advice) => {
  const hub = await hosted();
  const opened = hub.open(BAD);
  const checkout = options.checkout === 'main' ? hub.tip() : options.checkout;
  const { code, output } = await hub.run(opened, { ...options, checkout });
  expect([code, hub.state(opened)]).toEqual([1, 'error']);
  expect(output).toMatch(advice);
});

test('an absolute working-directory is the same as a relative one', async () => {
  const hub = await hosted();
  const opened = hub.open(DOCS);
  const inputs = {};
  await hub.run(opened, { inputs, prepare: ({ root }) => Object.assign(inputs, { 'working-directory': root }) });
  expect(hub.state(opened)).toBe('success');
});

test("2,000 failing cases with Chinese names fit GitHub's limits, failures first", async () => {
  const ids = Array.from({ length: 2_000 }, (_, index) => `退款申请被拒绝了吗${index}`);
  const cases = [okCase('ok'), ...ids.map(okCase)];
  const source = 'export default async ({ input }) => input;\n';
  const hub = await hosted(moduleAgent(source, [okCase('ok')], { name: `🤖${'客服'.repeat(80)}`, confirm: false }));
  const opened = hub.open({ 'bot/evals/main.yaml': { cases } });
  const { output } = await hub.run(opened);
  expect(output).not.toContain('::warning');
  expect(hub.state(opened)).toBe('failure');
  expect(hub.comments(opened)).toEqual([expect.stringMatching(/2,000 failures[\s\S]*Left out to fit/)]);
  const { annotations, text } = hub.github.checkRuns[0].output;
  expect(annotations.map(({ annotation_level }) => annotation_level)).toEqual(Array(50).fill('failure'));
  expect(text).toContain('1,950 more');
});

test('two uses in one repository keep their own status, comment and artifact', async () => {
  const under = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([file, content]) => [`${folder}/${file}`, content]));
  const hub = await hosted({ ...under('apps/a', bot()), ...under('apps/b', bot()) });
  const opened = hub.open({ ...under('apps/a', BAD), ...under('apps/b', GOOD) });
  const { run } = await hub.run(opened, { inputs: { 'working-directory': './apps/a/' } });
  await hub.run(opened, { run, inputs: { 'working-directory': 'apps/b', key: 'b' } });
  expect([hub.state(opened, 'greenroom/apps/a'), hub.state(opened, 'greenroom/b')]).toEqual(['failure', 'success']);
  expect(hub.comments(opened)).toEqual([expect.stringContaining('❌'), expect.stringContaining('✅')]);
  expect(new Set(hub.github.artifacts.map(({ name }) => name)).size).toBe(2);
});

test('an analysis is added to the comment, and its failure changes no verdict', async () => {
  const groups = [
    { cases: ['bot/main/refund'], blame: 'agent', cause: 'The prompt says to.', fix: 'Undo it.', patch: null },
  ];
  const hub = await hosted(bot(), { judge: () => JSON.stringify({ groups }) });
  const opened = hub.open(BAD);
  await hub.run(opened, { inputs: { analyze: true } });
  expect(hub.comments(opened)[0]).toContain('The prompt says to.');

  hub.model.judge = () => ({ status: 400, body: { error: { message: 'No.' } } });
  const again = hub.update(opened, DOCS);
  await hub.run(again, { inputs: { analyze: true } });
  expect([hub.state(again), hub.comments(opened)[0]]).toEqual(['failure', expect.stringContaining('not analysed')]);
});
