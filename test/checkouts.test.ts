import { execFileSync } from 'node:child_process';
import { jest } from '@jest/globals';
import { gitServer, runInPrivateCheckout } from './support/git-server.mjs';
import { BAD, bot, GOOD, hosted, MANY_JOBS_MS, okCase } from './support/hosted.mjs';
import { ECHO, moduleAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

jest.setTimeout(MANY_JOBS_MS);

const DROPS_A_CASE = { ...BAD, 'bot/evals/main.yaml': { cases: [okCase('refund')] } };
const OTHER = {
  'other/greenroom.agent.yaml': { command: 'echo ok', watch: [] },
  'other/evals/main.yaml': { cases: [okCase('elsewhere')] },
};

test.each([
  ['partial', { filter: true }],
  ['sparse', { filter: true, sparse: ['bot'] }],
])('in a private %s checkout without credentials, base works and a deleted case is called out', async (_, options) => {
  const hub = await hosted({ ...bot(), 'assets/large.bin': 'Not needed.' });
  const { cases, results } = await runInPrivateCheckout(
    hub,
    await gitServer(hub.origin),
    hub.open(DROPS_A_CASE),
    options,
  );

  expect(cases.refund.change).toBe('regressed');
  expect(results.weakened).toEqual([{ agent: 'bot', message: expect.stringMatching(/removed.*order|order.*removed/) }]);
});

test('an agent outside a sparse checkout is named as skipped, and is an error only if it changed', async () => {
  const hub = await hosted({ ...bot(), ...OTHER });
  const server = await gitServer(hub.origin);
  const sparse = { filter: true, sparse: ['bot'] };
  const harmless = hub.open(GOOD);
  await runInPrivateCheckout(hub, server, harmless, sparse);
  expect(hub.state(harmless)).toBe('success');
  expect(hub.comments(harmless)[0]).toMatch(/outside the sparse checkout.*other\/greenroom\.agent\.yaml/);

  const changed = hub.open({ 'other/notes.md': 'New.' });
  await runInPrivateCheckout(hub, server, changed, sparse);
  expect(hub.state(changed)).toBe('error');
  expect(hub.comments(changed)[0]).toContain('Add other to the checkout');
});

test("a checkout that belongs to another user works in the Action, and keeps git's protection elsewhere", async () => {
  const hub = await hosted();
  const asOther = process.getuid?.() === 0 ? {} : { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
  let outside: Promise<{ stderr: string }>;
  const opened = hub.open(BAD);
  const prepare = (checkout) => {
    // The base commit is fetched first, since the origin is a folder whose owner git would check too.
    checkout.git('fetch', '--quiet', '--depth=1', 'origin', hub.tip());
    if (process.getuid?.() === 0) execFileSync('chown', ['-R', '1001', checkout.root]);
    outside = checkout.greenroom(['validate'], { env: asOther });
  };

  expect((await hub.run(opened, { prepare, env: asOther })).cases.refund.change).toBe('regressed');
  expect((await outside).stderr).toContain('dubious ownership');
});

test('an agent in a submodule is named as skipped', async () => {
  const repo = repository(moduleAgent(ECHO, [okCase('ok')]));
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', repository(OTHER).root, 'shared');
  repo.commit();
  const { code, output } = await repo.run();

  expect([code, output]).toEqual([0, expect.stringMatching(/in a submodule: shared\/other\/greenroom\.agent\.yaml/)]);
  expect((await repo.greenroom(['validate'])).output).toContain('is skipped, since it is in a submodule');
});

test('a stale test merge is named as that', async () => {
  const hub = await hosted();
  const opened = hub.open(GOOD);
  const stale = { ...hub.update(opened, BAD), sha: opened.sha };
  hub.origin.git('update-ref', 'refs/pull/1/merge', opened.sha);
  const { code, summary } = await hub.run(stale);

  expect([code, summary]).toEqual([1, expect.stringMatching(/test merge is of the earlier commit.*push a commit/)]);
});
