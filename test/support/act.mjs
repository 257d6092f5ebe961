import { cpSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { runtimeToken } from './fake-github-artifacts.mjs';
import { REPOSITORY } from './fake-github-routes.mjs';
import { hosted, resultsIn } from './hosted.mjs';
import { BUNDLE, PROJECT_ROOT, Repository, scratchFolder, start } from './repository.mjs';
import { readYaml, SERVER_URL, shallowCheckout } from './runner.mjs';

/** `act`, model servers and gateways contact outside hosts unless they are prevented. */
export function requireLoopbackOnly() {
  if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('Run this through .ci/loopback-only.');
}

/** A repository with one of the recipes, and `act(event)`, which runs it. `modelEnv` replaces the fake model. */
export async function hostedUnderAct(name, files, modelEnv) {
  requireLoopbackOnly();
  const project = new Repository(PROJECT_ROOT);
  const recipe = `examples/workflows/${name}.yml`;
  const action = scratchFolder();
  cpSync(BUNDLE, join(action, 'dist'), { recursive: true });
  cpSync(project.path('action.yml'), join(action, 'action.yml'));

  const hub = await hosted({ ...files, '.github/workflows/greenroom.yml': project.read(recipe) });
  const { permissions, jobs } = readYaml(recipe);
  const { OPENAI_BASE_URL, OPENAI_API_KEY } = modelEnv ?? hub.model.env;

  async function act(event) {
    const run = hub.newRun(event);
    const home = new Repository(scratchFolder()).write({ 'event.json': event.payload });
    const variables = {
      GITHUB_API_URL: hub.github.url,
      GITHUB_SERVER_URL: SERVER_URL,
      GITHUB_REPOSITORY: REPOSITORY.full_name,
      GITHUB_REF: event.ref,
      GITHUB_RUN_ID: run.id,
      ACTIONS_RESULTS_URL: hub.github.url,
      ACTIONS_RUNTIME_TOKEN: runtimeToken(run),
      OPENAI_BASE_URL,
    };
    const args = [
      [event.name, '--eventpath', home.path('event.json'), '--platform', 'ubuntu-latest=-self-hosted'],
      ['--container-daemon-socket', '-', '--no-cache-server', '--action-offline-mode'],
      ['--local-repository', `OWNER/greenroom@v1=${action}`],
      ['--secret', `GITHUB_TOKEN=${hub.github.newToken(jobs.plan?.permissions ?? permissions)}`],
      ['--secret', `OPENAI_API_KEY=${OPENAI_API_KEY}`],
      Object.entries(variables).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ];
    const cwd = shallowCheckout(hub.origin, event.sha).root;
    const env = { HOME: home.root, ACT_DISABLE_VERSION_CHECK: '1' };
    const { code, output } = await start('act', args.flat(), { cwd, env }).finished;
    const artifacts = hub.github.artifacts.filter((one) => one.run === run);
    return {
      id: run.id,
      code,
      output,
      states: hub.statuses(event).map(({ state }) => state),
      comments: structuredClone(hub.github.comments),
      artifacts: artifacts.map(({ name }) => name),
      results: artifacts.length > 0 ? resultsIn(artifacts.at(-1)) : undefined,
    };
  }

  return { hub, act };
}
