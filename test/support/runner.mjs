import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { runtimeToken } from './fake-github-artifacts.mjs';
import { REPOSITORY } from './fake-github-routes.mjs';
import { BUNDLE, NODE, PROJECT_ROOT, Repository, scratchFolder, start } from './repository.mjs';

/** Runs the Action as GitHub's runner does. */

export const SERVER_URL = 'http://github.localhost';
export const readYaml = (file) => parse(readFileSync(join(PROJECT_ROOT, file), 'utf8'));
export const ACTION = readYaml('action.yml');

/** The permissions that a recipe gives to one of its jobs, so that tests show them to be enough. */
export function permissionsOf(recipe, job) {
  const { permissions, jobs } = readYaml(`examples/workflows/${recipe}.yml`);
  return jobs[job].permissions ?? permissions;
}

/** One commit, without history, as `actions/checkout` makes it. */
export function shallowCheckout(origin, commit) {
  const checkout = new Repository(join(scratchFolder(), REPOSITORY.name));
  mkdirSync(checkout.root);
  checkout.git('init', '--quiet', '--template=');
  checkout.git('remote', 'add', 'origin', pathToFileURL(origin.root).href);
  checkout.git('fetch', '--quiet', '--no-tags', '--depth=1', 'origin', `${commit}:refs/remotes/checked-out`);
  checkout.git('checkout', '--quiet', '--detach', commit);
  return checkout;
}

function readCommandFile(file) {
  const entries = readFileSync(file, 'utf8').matchAll(/^(.+)<<(\S+)\r?\n([\s\S]*?)\r?\n\2$/gm);
  return Object.fromEntries(Array.from(entries, ([, name, , value]) => [name, value]));
}

function prefixed(prefix, values, rename = (name) => name) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + rename(name), String(value)]));
}

/** Starts one job of a run. `finished` follows the closing step, and has the job's `outputs` and `summary`. */
export function startJob(github, run, { token, workspace, inputs = {}, env }) {
  const { event } = run;
  const temp = scratchFolder();
  const files = { EVENT_PATH: JSON.stringify(event.payload), OUTPUT: '', STATE: '', STEP_SUMMARY: '' };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(temp, name), content);
  const unknown = Object.keys(inputs).find((name) => !ACTION.inputs[name]);
  if (unknown) throw new Error(`action.yml has no input "${unknown}".`);
  const defaults = Object.fromEntries(
    Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']),
  );
  const variables = {
    CI: 'true',
    RUNNER_TEMP: temp,
    ACTIONS_RESULTS_URL: github.url,
    ACTIONS_RUNTIME_TOKEN: runtimeToken(run),
    ...prefixed('INPUT_', { ...defaults, 'github-token': token, ...inputs }, (name) => name.toUpperCase()),
    ...prefixed('GITHUB_', {
      ...Object.fromEntries(Object.keys(files).map((name) => [name, join(temp, name)])),
      ACTIONS: true,
      API_URL: github.url,
      SERVER_URL,
      REPOSITORY: REPOSITORY.full_name,
      WORKSPACE: workspace,
      EVENT_NAME: event.name,
      SHA: event.sha,
      REF: event.ref,
      ACTOR: event.actor,
      RUN_ID: run.id,
      RUN_ATTEMPT: run.attempt,
    }),
    ...env,
  };
  const step = (script, more) =>
    start(NODE, [join(BUNDLE, script.replace('dist/', ''))], { cwd: workspace, env: { ...variables, ...more } });

  const main = step(ACTION.runs.main);
  const finished = main.finished.then(async (ended) => {
    const state = readCommandFile(join(temp, 'STATE'));
    const closing = await step(ACTION.runs.post, prefixed('STATE_', state)).finished;
    const outputs = readCommandFile(join(temp, 'OUTPUT'));
    const file = (name) => readFileSync(join(outputs.results, name), 'utf8');
    const results = outputs.results && JSON.parse(file('results.json'));
    const cases = results && Object.fromEntries(results.cases.map((one) => [one.id, one]));
    const summary = readFileSync(join(temp, 'STEP_SUMMARY'), 'utf8');
    return { ...ended, closing, outputs, summary, file, results, cases };
  });
  return { child: main.child, finished };
}
