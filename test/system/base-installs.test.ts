import { execFileSync, execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { gitServer, runInPrivateCheckout } from '../support/git-server.mjs';
import { hosted, okCase } from '../support/hosted.mjs';
import { ask, moduleAgent } from '../support/projects.mjs';
import { CLEAN_ENV, Repository, repository, scratchFolder } from '../support/repository.mjs';

/** Base with the real pnpm, Yarn, uv, pip and Git LFS. Every package is local. */

jest.setTimeout(180_000);

const polite = [ask('a', 'hi', { assert: [{ contains: 'please' }] })];
const wheels = new Repository(scratchFolder());
const OFFLINE = {
  PIP_NO_INDEX: '1',
  PIP_FIND_LINKS: wheels.root,
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  UV_OFFLINE: '1',
  UV_NO_CONFIG: '1',
  UV_FIND_LINKS: wheels.root,
  YARN_ENABLE_NETWORK: '0',
  YARN_ENABLE_TELEMETRY: '0',
  YARN_NODE_LINKER: 'node-modules',
};
const shell = ({ root }, command) => execSync(command, { cwd: root, env: { ...CLEAN_ENV, ...OFFLINE }, stdio: 'pipe' });

async function expectRegression(repo, command) {
  const { code, cases, output } = await repo.run(['--base', 'main']);
  expect(output).toMatch(command);
  expect([code, cases.a.change, cases.a.baseTally?.passed]).toEqual([1, 'regressed', 1]);
}

test.each([
  ['pnpm', { 'pnpm-workspace.yaml': { packages: ['*'] }, 'package.json': {} }],
  ['yarn', { 'package.json': { workspaces: ['*'] }, 'yarn.lock': '' }],
])('in a %s workspace, base installs and builds a package that head broke', async (manager, root) => {
  const repo = repository(
    {
      ...root,
      ...moduleAgent("import { word } from 'library';\nexport default () => word;", polite, { confirm: false }),
      '.gitignore': 'node_modules\ndist\n.yarn\n',
      'bot/package.json': { name: 'bot', dependencies: { library: 'workspace:*' } },
      'library/package.json': { name: 'library', main: 'dist/index.mjs', scripts: { build: 'cp -r src dist' } },
      'library/src/index.mjs': "export const word = 'please';",
    },
    OFFLINE,
  );
  shell(repo, `${manager} install`);
  repo.commit();
  repo.branch('rude', { 'library/src/index.mjs': "export const word = 'no';" });
  shell(repo, `cd library && ${manager} run build`);

  await expectRegression(repo, `Preparing base: ${manager} install --frozen-lockfile`);
});

describe('Python', () => {
  for (const [version, word] of Object.entries({ 1: 'please', 2: 'no' })) {
    const info = `library-${version}.dist-info`;
    const files = {
      'library.py': `WORD = "${word}"`,
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: library\nVersion: ${version}\n`,
      [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      [`${info}/RECORD`]: '',
    };
    const wheel = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
    wheels.write({ [`library-${version}-py3-none-any.whl`]: wheel });
  }
  const FUNCTION = { python: 'agent.py' };
  const COMMAND = { command: '../.venv/bin/python -c "import agent; print(agent.reply({}))"' };
  const project = (agent, files) =>
    repository(
      {
        '.gitignore': '.venv\n__pycache__\n',
        'bot/agent.py': 'import library\ndef reply(request): return library.WORD\n',
        'bot/greenroom.agent.yaml': { ...agent, failOn: 'regression', confirm: false },
        'bot/evals/main.yaml': { cases: polite },
        ...files,
      },
      OFFLINE,
    );
  const pyproject = (version, more = '') =>
    `[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.10"\ndependencies = [${version}]\n${more}\n[tool.uv]\nno-index = true\n`;

  test.each([FUNCTION, COMMAND])('%j gets its own requirements.txt with pip, and head keeps its own', async (agent) => {
    const repo = project(agent, { 'requirements.txt': 'library==1' });
    repo.branch('bump', { 'requirements.txt': 'library==2' });
    shell(repo, 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt');
    // As in a shell where head's environment is active.
    repo.env = { ...OFFLINE, VIRTUAL_ENV: repo.path('.venv'), PATH: `${repo.path('.venv/bin')}:${process.env.PATH}` };

    await expectRegression(repo, 'Preparing base: pip install -r requirements.txt');
    expect(String(shell(repo, '.venv/bin/pip freeze'))).toBe('library==2\n');
  });

  test("never falls back on head's environment where a command names one that base did not install", async () => {
    const repo = project(COMMAND, { 'bot/requirements.txt': 'library==1' });
    repo.branch('bump', { 'bot/requirements.txt': 'library==2' });
    shell(repo, 'python3 -m venv .venv && .venv/bin/pip install -r bot/requirements.txt');
    const { code, cases } = await repo.run(['--base', 'main']);

    expect([code, cases.a.change]).toEqual([1, 'unknown']);
  });

  test('gets its own pins from a folder of requirements, which runs an agent that watches nothing else', async () => {
    const files = { 'requirements.txt': '-r requirements/base.txt', 'requirements/base.txt': 'library==1' };
    const repo = project({ ...FUNCTION, watch: [] }, files);
    repo.branch('bump', { 'requirements/base.txt': 'library==2' });
    shell(repo, 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt');

    await expectRegression(repo, 'Preparing base: pip install');
  });

  test.each([
    ['installs nothing', 'true', 'Base lacks the packages of its own requirements.txt'],
    [
      "installs into head's environment",
      'pip install -r ../requirements.txt',
      '"setup" changed the Python environment',
    ],
  ])('with a "setup" that %s, a bad bump is not excused', async (_, setup, message) => {
    const repo = project({ ...FUNCTION, setup }, { 'requirements.txt': 'library==1' });
    repo.branch('bump', { 'requirements.txt': 'library==2' });
    shell(repo, 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt');
    const env = { PATH: `${repo.path('.venv/bin')}:${process.env.PATH}` };
    const { code, output } = await repo.run(['--base', 'main'], { env });

    expect(output).toContain(message);
    expect(code).not.toBe(0);
  });

  describe('where head has a package that a plain install lacks', () => {
    const optional = {
      'bot/agent.py':
        'def reply(request):\n    try: import os, library\n    except ImportError: return "Sorry."\n    return library.WORD',
    };

    test('uv installs the extras', async () => {
      const withExtra = (version) => pyproject('', `[project.optional-dependencies]\nmore = ["library==${version}"]`);
      const repo = project(FUNCTION, { ...optional, 'pyproject.toml': withExtra(1) });
      shell(repo, 'uv lock --no-index');
      repo.commit();
      repo.branch('bump', { 'pyproject.toml': withExtra(2) });
      shell(repo, 'uv sync --no-index --all-extras');

      await expectRegression(repo, '--all-extras');
    });

    test('base otherwise excuses nothing', async () => {
      const repo = project(FUNCTION, { ...optional, 'requirements.txt': '' });
      repo.branch('change', { 'requirements.txt': '# Ours.' });
      shell(repo, 'python3 -m venv .venv && .venv/bin/pip install library==2');
      const { code, output } = await repo.run(['--base', 'main']);

      expect([code, output]).toEqual([1, expect.stringContaining('Base lacks library')]);
    });
  });

  test('gets its own uv.lock', async () => {
    const repo = project(FUNCTION, { 'pyproject.toml': pyproject('"library==1"') });
    shell(repo, 'uv sync --no-index');
    repo.commit();
    repo.branch('bump', { 'pyproject.toml': pyproject('"library==2"') });
    shell(repo, 'uv sync --no-index');

    await expectRegression(repo, 'Preparing base: uv sync');
  });

  test("installs for itself where head's environment holds the project as an editable install", async () => {
    const backend = '[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"';
    const repo = project(FUNCTION, {
      'pyproject.toml': pyproject('', backend).replace('shop', 'library'),
      'src/library/__init__.py': 'WORD = "please"',
    });
    shell(repo, 'uv sync --no-index');
    repo.commit();
    repo.branch('rude', { 'src/library/__init__.py': 'WORD = "no"' });

    await expectRegression(repo, 'Preparing base: uv sync');
  });

  /** Head breaks a library in `src/`, which the agent's virtual environment does not hold. */
  function withBrokenLibrary(agent) {
    const repo = project(agent, { 'src/library.py': 'WORD = "please"\n' });
    repo.branch('rude', { 'src/library.py': 'WORD = "no"\n' });
    execFileSync('python3', ['-m', 'venv', '--without-pip', repo.path('.venv')]);
    return repo;
  }

  test.each([FUNCTION, COMMAND])('%j, with a path to head and nothing to install from, has no base', async (agent) => {
    const repo = withBrokenLibrary(agent);
    const packages = shell(repo, '.venv/bin/python -c "import site; print(site.getsitepackages()[0])"');
    writeFileSync(join(String(packages).trim(), '__editable__.library.pth'), repo.path('src'));
    const { code, cases, output } = await repo.run(['--base', 'main']);

    expect([code, cases.a.status, cases.a.change]).toEqual([1, 'failed', 'unknown']);
    expect(output).toContain("its Python would load head's code from src");
  });

  test.each([FUNCTION, COMMAND])(
    "%j borrows head's environment, with PYTHONPATH led to base's own copy",
    async (agent) => {
      const repo = withBrokenLibrary(agent);
      repo.env = { PYTHONPATH: repo.path('src') };

      await expectRegression(repo, /^(?![\s\S]*Preparing base)/);
    },
  );
});

test('in a private repository, base gets the files in Git LFS that head has, and no others', async () => {
  const source = "import { readFileSync } from 'node:fs';\nexport default () => readFileSync('words.bin', 'utf8');";
  const hub = await hosted(moduleAgent(source, [okCase('a'), okCase('dropped')]));
  hub.origin.git('lfs', 'install', '--local');
  hub.push({ '.gitattributes': '*.bin filter=lfs -text\n', 'bot/words.bin': 'ok', 'video.bin': 'large' });
  const server = await gitServer(hub.origin);
  const change = { 'bot/words.bin': 'no', 'bot/evals/main.yaml': { cases: [okCase('a')] } };
  const { cases, results } = await runInPrivateCheckout(hub, server, hub.open(change), { lfs: ['bot/words.bin'] });

  expect([cases.a.change, results.weakened.length]).toEqual(['regressed', 1]);
  expect(server.downloads).toEqual(['ok']);
});
