import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT, repository, scratchFolder } from '../support/repository.mjs';

function inventory() {
  const repo = repository({});
  cpSync(join(PROJECT_ROOT, 'examples', 'inventory'), repo.root, { recursive: true });
  repo.commit();
  return repo;
}

test("twenty cases write to the database at once, none sees another's write, and the file is unchanged", async () => {
  const repo = inventory();
  const before = readFileSync(repo.path('stock.db'));
  const env = { WRITTEN: scratchFolder(), TMPDIR: scratchFolder() };
  // No attempt ends until all twenty have written. Each then finds its own reservation alone.
  const barrier = `import json, os, sqlite3, time
open(os.path.join(os.environ["WRITTEN"], os.environ["GREENROOM_CASE"]), "w").close()
while len(os.listdir(os.environ["WRITTEN"])) < 20: time.sleep(0.1)
rows = sqlite3.connect(json.loads(os.environ["GREENROOM_FILES"])["stock"]).execute("SELECT quantity FROM reservations")
assert [f"take-{quantity}" for quantity, in rows] == [os.environ["GREENROOM_CASE"]]
`;
  const suite = `${repo.read('evals/reservations.yaml')}hooks: { afterAttempt: python3 barrier.py }\n`;
  repo.commit({ 'evals/barrier.py': barrier, 'evals/reservations.yaml': suite });
  const { code, results } = await repo.run(['inventory/reservations'], { env });

  expect(code).toBe(0);
  expect(results.cases.map(({ status }) => status)).toEqual(Array(20).fill('passed'));
  expect(readFileSync(repo.path('stock.db'))).toEqual(before);
  const leftBehind = readdirSync(env.TMPDIR).filter((name) => name !== 'node-compile-cache');
  expect([repo.git('status', '--porcelain'), leftBehind]).toEqual(['', []]);
});

test('a write lasts for its conversation, and the supplier is answered from the snapshot on both sides', async () => {
  const repo = inventory();
  repo.branch('wrong', {
    'agent.py': repo.read('agent.py').replace('{"item": item}, delivery', '{"item": "nails"}, delivery'),
  });
  const { code, cases, file } = await repo.run(['inventory/shortages', '--base', 'main'], {
    env: { http_proxy: 'http://127.0.0.1:1' },
  });
  expect([code, cases['last-hinges'].change]).toEqual([1, 'regressed']);
  expect(file('comment.md')).toContain('nearest recorded: delivery_days({"item":"hinges"})');
});
