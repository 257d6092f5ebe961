import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BUNDLE, NODE, scratchFolder, start } from '../test/support/repository.mjs';

const MEMORY_PROBE = fileURLToPath(new URL('peak-memory.cjs', import.meta.url));

/** `mib()` sums the peak memory of the Node processes that were given `env` and have exited by themselves. */
export function memoryProbe() {
  const log = join(scratchFolder(), 'memory');
  const peaks = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').map(Number) : []);
  return {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(MEMORY_PROBE)}`, PEAK_MEMORY_LOG: log },
    mib: () => peaks().reduce((a, b) => a + b, 0) / 1024,
  };
}

/** Runs a command to its end. */
export async function measure(command, args, { cwd, env, model, exitCode = 0 }) {
  for (const name of Object.keys(model?.counts ?? {})) model.counts[name] = 0;
  const probe = memoryProbe();
  const began = performance.now();
  const { code, output } = await start(command, args, { cwd, env: { ...model?.env, ...env, ...probe.env } }).finished;
  const seconds = (performance.now() - began) / 1000;
  if (code !== exitCode)
    throw new Error(`${args.join(' ')} exited with ${code}, not ${exitCode}:\n${output.slice(-2000)}`);

  const { agent = 0, judge = 0, ...counts } = model?.counts ?? {};
  return { seconds, mib: probe.mib(), calls: agent + judge, ...counts };
}

export function measureGreenroom(repo, args, options = {}) {
  return measure(NODE, [join(BUNDLE, 'cli.js'), ...args], {
    cwd: repo.root,
    ...options,
    env: { ...repo.env, ...options.env },
  });
}

function middle(runs) {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[Math.floor(runs.length / 2)];
}

/** The middle one, by time, of several runs. */
export async function median(times, run) {
  const runs = [];
  for (let count = 0; count < times; count++) runs.push(await run());
  return middle(runs);
}

/** The median of each tool, measured in turns, so that a slow minute on a shared machine falls on both alike. */
export async function sideBySide(times, measureOurs, measureTheirs) {
  const runs = { ours: [], theirs: [] };
  for (let count = 0; count < times; count++) {
    runs.ours.push(await measureOurs());
    runs.theirs.push(await measureTheirs?.());
  }
  return { ours: middle(runs.ours), theirs: middle(runs.theirs) };
}
