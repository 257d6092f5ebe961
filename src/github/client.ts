import { context } from '@actions/github';
import { defaults } from '@actions/github/lib/utils';
import { Octokit } from '@octokit/rest';
import { messageOf } from '../common/errors.js';
import { VERSION } from '../common/version.js';
import { isRefusal, withRetries } from './retry.js';

const REQUEST_MS = 30_000;
const SILENT = { debug(): void {}, info(): void {}, warn(): void {}, error(): void {} };

/** What a request is for, in words that follow "could not", and the line under `permissions` that allows it. */
export interface Purpose {
  what: string;
  permission: string;
}

function remedyFor({ permission }: Purpose, cause: unknown): string {
  // GitHub sends these errors for a personal token, which the workflow's "permissions" do not affect.
  if (/via a GitHub App|by personal access token/i.test(messageOf(cause))) {
    return permission.startsWith('checks')
      ? 'A personal token cannot do that. Remove the "github-token" input, or give it the token of a GitHub App.'
      : `Give the token in "github-token" the permission "${permission}".`;
  }
  if (/not accessible/i.test(messageOf(cause))) return `Add "${permission}" under "permissions" in the workflow.`;
  if ((cause as { status?: number }).status === 401) return 'Check the "github-token" input.';
  return 'Run the job again once that is over.';
}

/** A request that failed for good. Its message says what to do. */
export class GitHubError extends Error {
  /** True when the token lacks permission, as opposed to an outage or a rate limit. */
  readonly refused: boolean;

  constructor(
    readonly purpose: Purpose,
    cause: unknown,
  ) {
    const reason = messageOf(cause).replace(/ - https:\S+$/, '');
    super(`Could not ${purpose.what} (${reason}). ${remedyFor(purpose, cause)}`, { cause });
    this.refused = isRefusal(cause);
  }
}

/** The API of the repository that the workflow runs in. */
export class GitHub {
  readonly repo = context.repo;
  readonly api: Octokit;

  constructor(token: string) {
    // The toolkit's defaults know the runner's API address and proxy.
    this.api = new Octokit({ ...defaults, auth: token, userAgent: `greenroom/${VERSION}`, log: SILENT });
    this.api.hook.wrap('request', async (request, options) => {
      // `options` is mutated rather than copied, because the inner hooks are bound to the same object.
      options.request = { signal: AbortSignal.timeout(REQUEST_MS), ...options.request };
      const response = await request(options);
      // Octokit returns a truncated JSON response as a string, which would be read as an empty list.
      if (response.status === 200 && typeof response.data === 'string')
        throw Object.assign(new Error('the reply broke off'), { status: 502 });
      return response;
    });
  }

  /** `operation` is repeated as a whole, so one that posts must first look for what an earlier try posted. */
  async call<T>(purpose: Purpose, operation: (isRetry: boolean) => Promise<T>): Promise<T> {
    try {
      return await withRetries(operation);
    } catch (error) {
      throw new GitHubError(purpose, error);
    }
  }
}
