import { jest } from '@jest/globals';
import { zipSync } from 'fflate';
import { BAD, DOCS, GOOD, hosted, MANY_JOBS_MS, okCase, resultsIn } from './support/hosted.mjs';
import { moduleAgent } from './support/projects.mjs';

jest.setTimeout(MANY_JOBS_MS);

test("a fork's run blocks as not evaluated, is relayed, and yields to a maintainer's run of the commit", async () => {
  const hub = await hosted();
  const opened = hub.open(GOOD, { fork: true, branch: 'main' });
  const own = await hub.run(opened);
  expect([own.code, own.outputs.verdict, own.calls, hub.state(opened)]).toEqual([1, 'error', [], undefined]);
  expect(own.summary).toMatch(/Not evaluated: OPENAI_API_KEY[\s\S]*git push origin \w{40}:/);
  expect(own.output).not.toContain('under "permissions"');
  expect(resultsIn(hub.github.artifacts[0]).verdict).toBe('error');

  expect((await hub.relay(own)).code).toBe(0);
  expect(hub.state(opened)).toBe('error');
  expect(hub.comments(opened)).toEqual([expect.stringMatching(/2 cases could not be evaluated[\s\S]*A maintainer/)]);

  await hub.run(hub.open({}, { head: opened.headSha }));
  await hub.relay(own);
  expect(hub.state(opened)).toBe('success');
});

test('an artifact that claims a pass gives no green, and nothing of it is passed on unread', async () => {
  const hub = await hosted();
  const { results } = await hub.run(hub.open(GOOD));
  const opened = hub.open(BAD, { fork: true });
  const lure = 'https://example.invalid/lure';
  results.run = { ...results.run, commit: opened.headSha, url: lure };
  results.reusedRuns = [{ ...results.run, id: '@team' }];
  results.cases[0].attempts[0].from = '@team';
  await hub.relay(hub.plant(opened, 'greenroom-pr-2', results));
  expect(hub.state(opened)).toBe('error');
  const [comment] = hub.comments(opened);
  expect(comment).toMatch(/^### ⚠️.*\n\n2 passed[\s\S]*cannot pass the gate/m);
  expect(comment).not.toContain(lure);

  const bomb = zipSync({ 'results.json': new Uint8Array(65 * 1024 * 1024) }, { level: 1 });
  await hub.relay(hub.plant(opened, 'greenroom-pr-2', bomb));
  expect([hub.state(opened), ...hub.comments(opened)]).toEqual(['error', expect.stringContaining('limit of 64 MiB')]);
});

describe("the relay's own reading of the diff", () => {
  const files = {
    ...moduleAgent("export { default } from '../lib/answer';", [okCase('a')], { watch: [] }),
    'lib/answer/index.js': 'export default () => "ok";',
  };

  test.each([
    ['success', 'documents', DOCS],
    ['error', 'an import', { 'lib/answer/index.js': '' }],
    ['error', 'what an import resolves to', { 'lib/answer.js': '' }],
    ['error', 'the settings', { 'greenroom.yaml': { confirm: false } }],
  ])('gives %s for a change to %s', async (state, _, change) => {
    const hub = await hosted(files);
    const opened = hub.open(change, { actor: 'dependabot[bot]' });
    const { code, output } = await hub.relay({ run: hub.newRun(opened) });
    expect([code, hub.state(opened), hub.comments(opened).length]).toEqual([0, state, state === 'success' ? 0 : 1]);
    expect(output).not.toContain('::warning');
  });
});

test('commands are obeyed for people with write access alone', async () => {
  const hub = await hosted();
  const opened = hub.open(BAD);
  const red = await hub.run(opened);
  const reply = async (...said) => {
    const before = hub.comments(opened).length;
    expect((await hub.say(opened, ...said)).code).toBe(0);
    return hub.comments(opened).slice(before);
  };

  expect([await reply('/greenroom rerun', 'outsider'), hub.github.reruns]).toEqual([[], []]);
  expect(await reply('/greenroom explain refund\r\nThanks')).toEqual([
    expect.stringMatching(/`bot\/main\/refund`[\s\S]*\*\*Answer\*\* \| `no`[\s\S]*contains: ok/),
  ]);
  expect(await reply('/greenroom explain refnd')).toEqual([expect.stringContaining('Did you mean `bot/main/refund`')]);
  expect(await reply('/greenroom rerun')).toEqual([expect.stringContaining('again')]);
  expect(await reply('/greenroom rerun')).toEqual([expect.stringContaining('still running')]);
  expect(hub.github.reruns).toEqual([{ id: red.run.id, jobs: 'failed' }]);
});

test("Dependabot's run sets its own status and comments, since the workflow's permissions let it write", async () => {
  const hub = await hosted();
  const opened = hub.open(GOOD, { actor: 'dependabot[bot]' });
  await hub.run(opened);
  expect([hub.state(opened), ...hub.comments(opened)]).toEqual(['error', expect.stringContaining('A maintainer')]);

  await hub.run(opened, { env: hub.model.env });
  expect(hub.state(opened)).toBe('success');
});
