import { join } from 'node:path';
import { PROJECT_ROOT, start } from '../support/repository.mjs';

const SCENARIO = join(PROJECT_ROOT, 'test/support/act-scenario.mjs');

async function underAct(recipe) {
  const env = { TEST_BUNDLE: process.env.TEST_BUNDLE };
  const { code, stdout, stderr } = await start(
    'bash',
    [join(PROJECT_ROOT, '.ci/loopback-only'), process.execPath, SCENARIO, recipe],
    { env },
  ).finished;
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

test.each([
  ['basic', ['greenroom-pr-1']],
  ['matrix', ['greenroom-plan-attempt-1', 'greenroom-shard-1-of-1-attempt-1', 'greenroom-pr-1']],
])(
  '%s.yml stores a baseline, goes red against it, and goes green in the same comment',
  async (recipe, artifacts) => {
    const { main, bad, fixed, nodes } = await underAct(recipe);
    expect(main).toMatchObject({ code: 0, comments: [] });
    expect([main.states[0], main.states.at(-1)]).toEqual(['pending', 'success']);
    expect(main.artifacts).toContain('greenroom-branch-main');

    expect(bad).toMatchObject({ code: 1, artifacts });
    expect(bad.states.at(-1)).toBe('failure');
    expect(bad.results.cases[0]).toMatchObject({ change: 'regressed', baseAttempts: [{ from: `${main.id}-1` }] });
    expect(bad.comments.map(({ body }) => body)).toEqual([expect.stringMatching(/1 regression[\s\S]*▼1\.00/)]);

    expect([fixed.code, fixed.states.at(-1)]).toEqual([0, 'success']);
    expect(fixed.comments).toMatchObject([{ id: bad.comments[0].id, body: expect.stringContaining('2 cases passed') }]);
    expect(nodes).toEqual([expect.stringMatching(/^v24\./)]);
  },
  240_000,
);
