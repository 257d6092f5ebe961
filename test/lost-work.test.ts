import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask, ECHO, moduleAgent } from './support/projects.mjs';
import { repository, scratchFolder } from './support/repository.mjs';
import { serve } from './support/server.mjs';
import { until } from './support/service.mjs';

const numbered = (count, prefix = 'c') =>
  Array.from({ length: count }, (_, index) => ask(`${prefix}${index}`, `${prefix}${index}`, { assert: ['notEmpty'] }));
const batchesOf = (repo) => readdirSync(repo.path('.greenroom/batches'));
const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

test('runs that end together each keep their own batch', async () => {
  const waiting = [];
  const url = await serve((_, response) => {
    if (waiting.push(response) === 6) for (const one of waiting) one.end('Hello.');
  });
  const cases = numbered(6);
  const repo = repository({ 'bot/greenroom.agent.yaml': { http: { url } }, 'bot/evals/main.yaml': { cases } });

  const ended = await Promise.all(cases.map(({ id }) => repo.greenroom(['run', `bot/main/${id}`])));

  const stored = batchesOf(repo).map((id) => ({
    id,
    ...JSON.parse(repo.read(`.greenroom/batches/${id}/results.json`)),
  }));
  expect(ended.map(({ code }) => code)).toEqual(Array(6).fill(0));
  expect(stored.map(({ run }) => run.id)).toEqual(stored.map(({ id }) => id));
  expect(stored.map((one) => one.cases[0].id).sort()).toEqual(cases.map(({ id }) => id));
});

test('after kill -9, its agents end, and the next run reuses what had finished and clears the rest', async () => {
  const temporary = scratchFolder();
  const log = join(scratchFolder(), 'asked');
  const source = `import { appendFileSync } from 'node:fs';
export default ({ input }) => {
  appendFileSync(${JSON.stringify(log)}, input + ' ' + process.pid + '\\n');
  while (process.env.HANG && input === 'c6');
  return 'Hello.';
};`;
  const asked = () =>
    existsSync(log)
      ? readFileSync(log, 'utf8')
          .trim()
          .split('\n')
          .map((line) => line.split(' '))
      : [];
  const repo = repository(moduleAgent(source, numbered(7)), { TMPDIR: temporary });
  repo.branch('change', { 'bot/notes.md': 'New.' });
  const killed = repo.start(['run', '--base', 'main'], { env: { HANG: '1' } });
  await until(() => asked().length === 14 && killed.printed().match(/✓/g)?.length === 6);

  killed.child.kill('SIGKILL');
  await killed.finished;
  await until(() => !asked().some(([, pid]) => isAlive(pid)));
  expect(readdirSync(temporary).join()).toContain('-base-');
  const { code } = await repo.run(['--base', 'main', '--reuse']);

  expect([
    code,
    asked()
      .slice(14)
      .map(([input]) => input),
  ]).toEqual([0, ['c6', 'c6']]);
  expect(readdirSync(temporary).filter((name) => name.startsWith('greenroom'))).toEqual([]);
  expect((await repo.greenroom(['batches'])).stdout).toMatch(/passed +7 passed\n.*error +6 passed · 1 error/);
});

test.each([
  ['the batch', '.greenroom', 'could not be kept as a batch'],
  ['the outputs', 'out', 'could not be written to out'],
])('when %s cannot be written, the verdict is printed, and then the cause', async (_, folder, cause) => {
  // The hook puts a file where the folder was.
  const hooks = { afterSuite: `rm -r ../../${folder} && touch ../../${folder}` };

  const { code, stdout, stderr } = await repository(moduleAgent(ECHO, { hooks, cases: numbered(1) })).greenroom([
    'run',
    '--out',
    'out',
  ]);

  expect([code, stdout, stderr]).toEqual([3, expect.stringContaining('PASSED'), expect.stringContaining(cause)]);
  expect(stderr).toMatch(/\(E[A-Z]+: /);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a large tool result is whole in results.json, and cut in the report', async () => {
  const source =
    "export default () => ({ answer: 'Done.', toolCalls: [{ name: 'dump', result: 'x'.repeat(3_700_000) }] });";

  const { cases, file } = await repository(moduleAgent(source, numbered(2))).run();

  expect(cases.c1.attempts[0].turns[0].toolCalls[0].result).toHaveLength(3_700_000);
  expect(file('report.html').length).toBeLessThan(1_000_000);
  expect(file('report.html')).toContain('The rest is in results.json.');
});

test("--out leaves a results.csv of the user's own", async () => {
  const repo = repository({ ...moduleAgent(ECHO, numbered(1)), 'results.csv': 'Mine.' });

  await repo.greenroom(['run', '--out', '.']);

  expect([repo.read('results.csv'), repo.exists('results.json')]).toEqual(['Mine.', true]);
});
