import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { BOT, fakeGitHub } from './fake-github.mjs';
import { storeArtifact } from './fake-github-artifacts.mjs';
import { FORK, pullBody, REPOSITORY, runBody } from './fake-github-routes.mjs';
import { fakeModel } from './fake-model.mjs';
import { ask, promptAgent } from './projects.mjs';
import { repository, scratchFolder } from './repository.mjs';
import { permissionsOf, shallowCheckout, startJob } from './runner.mjs';

/** For `jest.setTimeout`: a test runs up to a dozen jobs, one after another. */
export const MANY_JOBS_MS = 240_000;
export const NO_COMMIT = '0'.repeat(40);
export const BAD = { 'bot/prompt.md': 'Fail at: refund' };
export const GOOD = { 'bot/prompt.md': 'Be brief.' };
export const DOCS = { 'README.md': 'Words.' };

export const okCase = (id) => ask(id, id, { assert: [{ contains: 'ok' }] });

/** A prompt agent. With the model that `hosted` starts, it fails the cases that its prompt names. */
export function bot(settings = {}, cases = ['refund', 'order'].map(okCase)) {
  return promptAgent('Be helpful.', cases, { watch: [], ...settings });
}

export function resultsIn({ zip }) {
  return JSON.parse(strFromU8(unzipSync(zip)['results.json']));
}

/** A repository on the fake GitHub: makes events, and runs the Action for them. */
class Hosted {
  constructor(origin, github, model) {
    Object.assign(this, { origin, github, model });
  }

  event(name, sha, branch, payload = {}, rest = {}) {
    const common = { ref: `refs/heads/${branch}`, headSha: sha, repository: REPOSITORY, actor: 'maintainer' };
    const repository = { ...REPOSITORY, default_branch: 'main' };
    return { name, sha, branch, ...common, ...rest, payload: { repository, ...payload } };
  }

  tip(branch = 'main') {
    return this.origin.git('rev-parse', `refs/heads/${branch}`);
  }

  /** A commit on top of another, which no branch has yet. */
  commitOn(parent, files) {
    this.origin.git('checkout', '--quiet', '--detach', parent);
    return this.origin.commit(files, `Change ${this.github.nextId()}`);
  }

  mergeOf(base, head, ref) {
    this.origin.git('checkout', '--quiet', '--detach', base);
    this.origin.git('merge', '--quiet', '--no-ff', '--no-edit', head);
    this.origin.git('update-ref', ref, 'HEAD');
    return this.origin.git('rev-parse', 'HEAD');
  }

  /** A new branch starts from main. */
  push(files = {}, branch = 'main') {
    const before = this.origin.git('for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`);
    const after = this.commitOn(before || this.tip(), files);
    this.origin.git('update-ref', `refs/heads/${branch}`, after);
    return this.event('push', after, branch, { before: before || NO_COMMIT, after });
  }

  /** `head` is a commit that exists already. The event has the pull request as `pull`. */
  open(files, { base = 'main', fork, branch, actor, head = this.commitOn(this.tip(base), files) } = {}) {
    const number = this.github.pulls.length + 1;
    const pull = {
      number,
      actor,
      state: 'open',
      head: { ref: branch ?? `change-${number}`, sha: head, repo: fork ? FORK : REPOSITORY },
      base: { ref: base, sha: this.tip(base), repo: REPOSITORY },
    };
    this.github.pulls.push(pull);
    return this.pullEvent(pull, 'opened');
  }

  update({ pull }, files) {
    pull.head.sha = this.commitOn(pull.head.sha, files);
    return this.pullEvent(pull, 'synchronize');
  }

  retarget({ pull }, base) {
    const changes = { base: { ref: { from: pull.base.ref }, sha: { from: pull.base.sha } } };
    Object.assign(pull.base, { ref: base, sha: this.tip(base) });
    return this.pullEvent(pull, 'edited', { changes });
  }

  retitle({ pull }) {
    return this.pullEvent(pull, 'edited', { changes: { title: { from: 'Old' } } });
  }

  pullEvent(pull, action, payload) {
    const { number, head, base, actor = 'maintainer' } = pull;
    const ref = `refs/pull/${number}/merge`;
    const merge = this.mergeOf(this.tip(base.ref), head.sha, ref);
    const body = { action, number, pull_request: pullBody(this.github, pull), ...payload };
    return this.event('pull_request', merge, head.ref, body, {
      ref,
      pull,
      actor,
      headSha: head.sha,
      repository: head.repo,
    });
  }

  /** `parent` is the entry ahead in the merge queue. */
  enqueue({ pull }, parent = this.tip()) {
    const branch = `gh-readonly-queue/main/pr-${pull.number}-${parent}`;
    const head_ref = `refs/heads/${branch}`;
    const sha = this.mergeOf(parent, pull.head.sha, head_ref);
    const merge_group = { head_sha: sha, head_ref, base_sha: parent, base_ref: 'refs/heads/main' };
    return this.event('merge_group', sha, branch, { action: 'checks_requested', merge_group });
  }

  newRun(event) {
    const run = { id: this.github.nextId(), attempt: 1, status: 'queued', conclusion: null, event };
    this.github.runs.push(run);
    return run;
  }

  /** An artifact from a run that the test does not carry out. `content` is results, text, or the archive itself. */
  plant(event, name, content) {
    const text = () => (typeof content === 'string' ? content : JSON.stringify(content));
    const zip = ArrayBuffer.isView(content) ? content : zipSync({ 'results.json': strToU8(text()) });
    return storeArtifact(this.github, Object.assign(this.newRun(event), { status: 'completed' }), name, zip);
  }

  /**
   * Starts a job. `run` is the run that it belongs to, `checkout` a commit or false, `prepare(checkout)` an earlier
   * step. A fork's and Dependabot's jobs get no key, and a fork's a read-only token.
   */
  start(event, options = {}) {
    const { github, model } = this;
    const {
      run = this.newRun(event),
      checkout = event.sha,
      permissions = permissionsOf('basic', 'evaluate'),
    } = options;
    const isOutsider = event.repository === FORK || event.actor === 'dependabot[bot]';
    const readOnly = Object.fromEntries(Object.keys(permissions).map((scope) => [scope, 'read']));
    const token = github.newToken(event.repository === FORK ? readOnly : permissions, options.user);
    const clone = checkout && (options.checkOut ?? shallowCheckout)(this.origin, checkout);
    options.prepare?.(clone);
    const env = { ...model.env, ...(isOutsider && { OPENAI_API_KEY: '' }), ...options.env };
    const callsBefore = model.calls.length;
    run.status = 'in_progress';
    const job = startJob(github, run, {
      token,
      env,
      inputs: options.inputs,
      workspace: clone ? clone.root : scratchFolder(),
    });
    const finished = job.finished.then((ended) => {
      Object.assign(run, { status: 'completed', conclusion: ended.code === 0 ? 'success' : 'failure' });
      const requests = github.requests.filter(({ headers }) => headers.authorization === `token ${token}`);
      return { ...ended, run, token, requests, calls: model.calls.slice(callsBefore) };
    });
    return { child: job.child, run, token, finished };
  }

  run(event, options) {
    return this.start(event, options).finished;
  }

  rerun({ run }, options) {
    return this.run(run.event, { run: this.github.restart(run), ...options });
  }

  /** The "forks" recipe, after a run. */
  relay({ run }, options) {
    const event = this.event('workflow_run', this.tip(), 'main', { action: 'completed', workflow_run: runBody(run) });
    return this.run(event, { permissions: permissionsOf('forks', 'relay'), env: { OPENAI_API_KEY: '' }, ...options });
  }

  /** The "commands" recipe, after a comment. */
  say({ pull }, body, login = 'maintainer', options = {}) {
    const comment = this.github.addComment(pull.number, { login, type: 'User' }, body);
    const payload = { action: 'created', issue: { number: pull.number, pull_request: {} }, comment };
    const event = this.event('issue_comment', this.tip(), 'main', payload);
    return this.run(event, { checkout: false, permissions: permissionsOf('commands', 'answer'), ...options });
  }

  /** Every status of the event's commit, oldest first. */
  statuses({ headSha }, context = 'greenroom') {
    return this.github.statuses.filter((one) => one.sha === headSha && one.context === context);
  }

  state(event, context) {
    return this.statuses(event, context).at(-1)?.state;
  }

  /** The text of the workflow's comments on the event's pull request. */
  comments({ pull }) {
    return this.github.comments.filter((one) => one.pull === pull.number && one.user === BOT).map(({ body }) => body);
  }
}

export async function hosted(files = bot(), modelOptions = {}) {
  const origin = repository(files);
  origin.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  const agent = ({ system, input }) => (system.includes(`Fail at: ${input}`) || system === 'Fail.' ? 'no' : 'ok');
  return new Hosted(origin, await fakeGitHub(origin), await fakeModel({ agent, ...modelOptions }));
}

/** What the agent was asked during a job, in a fixed order. */
export function asked({ calls }) {
  return calls.flatMap(({ role, input }) => (role === 'agent' ? input : [])).sort();
}

/** Keeps the model's next answer back until `release()`. `reached` resolves when it is asked for. */
export function holdModel(model) {
  const { agent } = model;
  const held = {};
  const released = new Promise((resolve) => Object.assign(held, { release: resolve }));
  held.reached = new Promise((resolve) => {
    model.agent = async (call) => {
      model.agent = agent;
      resolve();
      await released;
      return agent(call);
    };
  });
  return held;
}
