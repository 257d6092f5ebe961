import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask } from '../support/projects.mjs';
import { repository } from '../support/repository.mjs';

/** Head breaks a library in `src/`, which the agent's virtual environment does not hold. */
function withBrokenLibrary() {
  const repo = repository({
    '.gitignore': '.venv\n__pycache__\n',
    'src/library.py': 'WORD = "please"\n',
    'bot/agent.py': 'import library\nprint(library.WORD)\n',
    'bot/greenroom.agent.yaml': { command: '../.venv/bin/python agent.py', failOn: 'regression' },
    'bot/evals/main.yaml': { cases: [ask('a', 'hi', { assert: [{ contains: 'please' }] })] },
  });
  repo.branch('rude', { 'src/library.py': 'WORD = "no"\n' });
  execFileSync('python3', ['-m', 'venv', '--without-pip', repo.path('.venv')]);
  return repo;
}

test('an editable install that leads to the working tree makes base unavailable, never "unchanged"', async () => {
  const repo = withBrokenLibrary();
  const packages = execFileSync(
    repo.path('.venv/bin/python'),
    ['-c', 'import site; print(site.getsitepackages()[0])'],
    { encoding: 'utf8' },
  );
  writeFileSync(join(packages.trim(), '__editable__.library.pth'), repo.path('src'));
  const { code, cases, output } = await repo.run(['--base', 'main']);

  expect([code, cases.a.status, cases.a.change]).toEqual([1, 'failed', 'unknown']);
  expect(output).toContain("Its Python would load head's code from src");
});

test("a PYTHONPATH into the working tree leads to base's own copy", async () => {
  const repo = withBrokenLibrary();

  expect((await repo.run(['--base', 'main'], { env: { PYTHONPATH: repo.path('src') } })).cases.a.change).toBe(
    'regressed',
  );
});
