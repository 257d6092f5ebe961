import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { info, warning } from '@actions/core';
import { context } from '@actions/github';
import type { WorkspaceOptions } from '../changes/workspace.js';
import { messageOf } from '../common/errors.js';
import type { Variables } from '../common/processes.js';
import { GitHub, GitHubError } from '../github/client.js';
import { Names } from '../github/names.js';
import { StoredRuns } from '../github/stored-runs.js';
import { logSafe } from '../report/plain-text.js';
import { Environment } from '../secrets/environment.js';
import type { ReportingInputs } from './inputs.js';

/** Lets git fetch from a private repository whether or not the checkout kept its credentials. */
function gitCredentials(token: string): Variables {
  const key = `http.${new URL(context.serverUrl).origin}/.extraheader`;
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return {
    GIT_CONFIG_COUNT: String(first + 2),
    // The empty value drops the checkout's header: GitHub refuses a request with two.
    [`GIT_CONFIG_KEY_${first}`]: key,
    [`GIT_CONFIG_VALUE_${first}`]: '',
    [`GIT_CONFIG_KEY_${first + 1}`]: key,
    [`GIT_CONFIG_VALUE_${first + 1}`]: `AUTHORIZATION: basic ${btoa(`x-access-token:${token}`)}`,
  };
}

/** One use of the Action in a job: its connection to GitHub, and its log. */
export class Step {
  readonly startedAt = Date.now();
  readonly github: GitHub;
  readonly names: Names;
  readonly stored: StoredRuns;
  readonly workspaceOptions: WorkspaceOptions;
  /** True for a fork's run, whose token cannot write whatever the workflow's `permissions` say. */
  expectsRefusals = false;
  private environment: Environment;
  private readonly warned = new Set<string>();

  constructor(
    { token, workspace, directory, key }: ReportingInputs,
    readonly signal: AbortSignal,
  ) {
    this.github = new GitHub(token);
    this.names = new Names(key);
    this.stored = new StoredRuns(this.github, this.names, (error) =>
      this.warn(error, 'Earlier results are not reused.'),
    );
    this.environment = Environment.of(process.env, [token]);
    this.workspaceOptions = {
      cwd: workspace,
      directory,
      env: process.env,
      withheld: [token],
      trackedOnly: true,
      anyOwner: true,
      fetchEnv: token ? gitCredentials(token) : undefined,
    };
  }

  /** Masks with the project's environment from now on, since it also knows the secrets in the project's files. */
  useSecretsOf(environment: Environment): void {
    this.environment = environment;
  }

  /** GitHub masks secrets in the log, but not in what is sent to its API. */
  mask(text: string): string {
    return this.environment.mask(text);
  }

  log(text: string): void {
    info(logSafe(this.mask(text)));
  }

  /** Logs a warning, once per message, for an error that does not change the verdict. */
  readonly warn = (error: unknown, consequence?: string): undefined => {
    const message = [consequence, messageOf(error)].filter(Boolean).join(' ');
    if (this.warned.has(message)) return;
    this.warned.add(message);
    if (this.expectsRefusals && error instanceof GitHubError && error.refused)
      this.log(`The token of a fork's run cannot ${error.purpose.what}.`);
    else warning(logSafe(this.mask(message)));
  };

  /** Creates a folder that later steps can read, outside the workspace so that its files never count as changes. */
  newFolder(): Promise<string> {
    return mkdtemp(join(process.env.RUNNER_TEMP ?? tmpdir(), 'greenroom-'));
  }
}
