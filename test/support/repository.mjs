import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';
import { onCleanup } from './cleanup.mjs';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** `npm test` builds this afresh. */
export const BUNDLE = join(PROJECT_ROOT, process.env.TEST_BUNDLE ?? '.build');
export const NODE = process.env.TEST_NODE ?? process.execPath;

/** Nothing is inherited that could lead to a real service: without a fake, clients meet a closed loopback port. */
export const CLEAN_ENV = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  OPENAI_BASE_URL: 'http://127.0.0.1:1/v1',
  GITHUB_API_URL: 'http://127.0.0.1:1',
  npm_config_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'greenroom-test-')));
  onCleanup(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts a process. `finished` resolves to its exit code and what it printed; `printed()` is what it has so far. */
export function start(command, args, { cwd, env, input } = {}) {
  const child = spawn(command, args, { cwd, env: { ...CLEAN_ENV, ...env } });
  const streams = { stdout: '', stderr: '' };
  for (const name of Object.keys(streams)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      streams[name] += text;
    });
  }
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  onCleanup(() => child.kill());
  const printed = () => streams.stdout + streams.stderr;
  const finished = once(child, 'close').then(([code]) => ({ code, ...streams, output: printed() }));
  return { child, finished, printed };
}

export class Repository {
  constructor(root, env = {}) {
    this.root = root;
    /** Given to every command, such as a fake model's `env`. */
    this.env = env;
  }

  path(file) {
    return join(this.root, file);
  }

  read(file) {
    return readFileSync(this.path(file), 'utf8');
  }

  exists(file) {
    return existsSync(this.path(file));
  }

  /** Text and bytes are written as they are, objects as YAML or JSON by the file's name. `null` deletes. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      const path = this.path(file);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path, { recursive: true });
      else if (typeof content === 'string' || ArrayBuffer.isView(content)) writeFileSync(path, content);
      else if (file.endsWith('.json')) writeFileSync(path, JSON.stringify(content, null, 2));
      else writeFileSync(path, stringify(content, { aliasDuplicateObjects: false }));
    }
    return this;
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, env: CLEAN_ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** Returns the new commit. */
  commit(files = {}, message = 'Change') {
    this.write(files).git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }

  branch(name, files) {
    this.git('checkout', '--quiet', '-b', name);
    return this.commit(files);
  }

  start(args, options = {}) {
    const env = { ...this.env, ...options.env };
    return start(NODE, [join(BUNDLE, 'cli.js'), ...args], { cwd: this.root, ...options, env });
  }

  /** Runs the command line. `options` are `env`, `cwd` and `input`. */
  greenroom(args, options) {
    return this.start(args, options).finished;
  }

  /** `greenroom run`, with what it wrote: `results`, `cases` by id, and `file(name)`. */
  async run(args = [], options = {}) {
    return this.withOutputs(await this.greenroom(['run', ...args], options));
  }

  withOutputs(ended, folder = '.greenroom/latest') {
    const file = (name) => this.read(join(folder, name));
    const results = this.exists(join(folder, 'results.json')) ? JSON.parse(file('results.json')) : undefined;
    return { ...ended, file, results, cases: Object.fromEntries(results?.cases.map((one) => [one.id, one]) ?? []) };
  }
}

/** A git repository with these files committed on `main`. */
export function repository(files, env) {
  const made = new Repository(scratchFolder(), env);
  made.git('init', '--quiet', '--initial-branch=main');
  made.commit(files, 'Start');
  return made;
}
