import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { unzipSync } from 'fflate';
import { BOT } from './support/fake-github.mjs';
import { API_KEY } from './support/fake-model.mjs';
import { asked, BAD, bot, DOCS, GOOD, hosted, MANY_JOBS_MS, okCase } from './support/hosted.mjs';
import { moduleAgent } from './support/projects.mjs';
import { PROJECT_ROOT } from './support/repository.mjs';
import { ACTION } from './support/runner.mjs';

jest.setTimeout(MANY_JOBS_MS);

test('main stores a baseline, a bad change goes red against it, and a fix goes green in the same comment', async () => {
  const hub = await hosted();
  const pushed = hub.push(DOCS);
  const baseline = await hub.run(pushed);
  expect([baseline.code, hub.state(pushed), asked(baseline)]).toEqual([0, 'success', ['order', 'refund']]);

  const opened = hub.open(BAD);
  const red = await hub.run(opened);
  expect([red.code, red.outputs.verdict, red.cases.refund.change]).toEqual([1, 'failed', 'regressed']);
  expect(hub.statuses(opened).map(({ state }) => state)).toEqual(['pending', 'failure']);
  expect(hub.statuses(opened)[1].description).toBe('1 regression in bot');
  expect(red.calls.map(({ system }) => system)).not.toContain('Be helpful.');
  const artifact = hub.github.artifacts.at(-1);
  expect(Object.keys(unzipSync(artifact.zip))).toEqual(expect.arrayContaining(['results.json', 'junit.xml']));
  const [comment] = hub.comments(opened);
  expect(comment).toContain(`[full report](${red.outputs['report-url']})`);
  expect(red.outputs['report-url']).toMatch(`/runs/${red.run.id}/artifacts/${artifact.id}`);
  expect(comment).toMatch(new RegExp(`2 cases on base, from .*/runs/${baseline.run.id}/`));
  expect(comment).toContain(red.summary.trim());
  expect(hub.github.checkRuns.at(-1)).toMatchObject({
    name: 'Greenroom results',
    head_sha: opened.headSha,
    conclusion: 'failure',
    output: { annotations: [{ path: 'bot/evals/main.yaml', start_line: 2, annotation_level: 'failure' }] },
  });
  expect(red.output).not.toContain('::warning');

  const fixed = hub.update(opened, GOOD);
  const green = await hub.run(fixed);
  expect([green.code, green.outputs.verdict, hub.state(fixed)]).toEqual([0, 'passed', 'success']);
  expect(hub.comments(opened)).toEqual([expect.stringContaining('all 2 cases passed')]);

  const reverted = hub.update(opened, { 'bot/prompt.md': 'Be helpful.' });
  await hub.run(reverted);
  expect(hub.comments(opened)).toEqual([expect.stringContaining('no agent changed')]);
});

test('a change to no agent is green without a comment, but a deleted agent gets one', async () => {
  const other = Object.entries(bot()).map(([file, content]) => [file.replace('bot/', 'other/'), content]);
  const hub = await hosted({ ...bot(), ...Object.fromEntries(other) });
  const docs = hub.open(DOCS);
  const { code, calls } = await hub.run(docs);
  expect([code, calls, hub.state(docs), hub.comments(docs), hub.github.artifacts]).toEqual([0, [], 'success', [], []]);

  const deletion = hub.open({ other: null });
  await hub.run(deletion);
  expect(hub.comments(deletion)).toEqual([expect.stringContaining('easier to pass')]);
});

test('a fault in the configuration settles the status, and is shown on its line', async () => {
  const hub = await hosted();
  const opened = hub.open({ 'bot/evals/main.yaml': 'cases:\n  - id: a\n    turnz: []\n' });
  const { code, outputs, calls } = await hub.run(opened);
  expect([code, outputs.verdict, calls, hub.state(opened)]).toEqual([1, 'error', [], 'error']);
  expect(hub.comments(opened)).toEqual([expect.stringContaining('bot/evals/main.yaml:3')]);
  expect(hub.github.checkRuns[0].output.annotations).toContainEqual(expect.objectContaining({ start_line: 3 }));
});

test('missing permissions name their lines, and change no verdict', async () => {
  const hub = await hosted();
  const permissions = { contents: 'read' };
  const green = await hub.run(hub.open(GOOD), { permissions });
  expect([green.code, green.outputs.verdict]).toEqual([0, 'passed']);
  for (const line of ['statuses: write', 'pull-requests: write', 'checks: write', 'actions: read'])
    expect(green.output).toContain(`Add "${line}" under "permissions"`);

  const red = await hub.run(hub.open(BAD), { permissions });
  expect([red.code, red.outputs.verdict]).toEqual([1, 'failed']);
  expect(red.output).toMatch(/^::error .*file=bot\/evals\/main.yaml,line=2/m);
  expect(red.summary).toContain('1 regression');
});

test.each([BOT, { login: 'gate[bot]', type: 'Bot' }])(
  'the 101st comment is updated as $login, and not a quotation of its marker',
  async (user) => {
    const hub = await hosted();
    const opened = hub.open(GOOD);
    const marked = '<!-- greenroom 1 -->\nOld';
    const person = { login: 'reviewer', type: 'User' };
    for (let count = 0; count < 100; count++) hub.github.addComment(1, person, marked);
    const ours = hub.github.addComment(1, user, marked);
    await hub.run(opened, { user });
    expect(hub.github.comments.filter(({ body }) => body !== marked)).toEqual([ours]);
  },
);

test('an agent gets no token, and what it says is acted on nowhere', async () => {
  const hostile =
    '@team #12 </details> | ![x](http://example.invalid/x.png)\n::error::boom\n::add-mask::a ##[error]bang';
  const source = `export default async () => ${JSON.stringify(hostile)} + process.env.OPENAI_API_KEY + JSON.stringify(process.env);`;
  const hub = await hosted(moduleAgent('export default async () => "ok";', [okCase('a')]));
  const opened = hub.open({ 'bot/agent.mjs': source });
  const { output, summary, token, cases } = await hub.run(opened, { permissions: { 'pull-requests': 'write' } });

  expect(cases.a.turns[0].answer).toContain('GITHUB_WORKSPACE');
  expect(cases.a.turns[0].answer).not.toMatch(/INPUT_|ACTIONS_RUNTIME|GITHUB_(OUTPUT|STATE)|GIT_CONFIG_VALUE/);
  const stored = Object.values(unzipSync(hub.github.artifacts[0].zip)).map((bytes) => Buffer.from(bytes).toString());
  const sent = hub.github.requests.map(({ raw }) => raw.toString());
  for (const secret of [API_KEY, token]) expect([output, summary, ...stored, ...sent].join()).not.toContain(secret);
  expect(output).not.toMatch(/^\s*::(error::boom|add-mask::a\b)|##\[/m);
  const [comment] = hub.comments(opened);
  expect(comment).toContain('@team');
  expect(comment.replace(/`[^`\n]*`/g, '')).not.toMatch(/@team|#12|!\[/);
});

test('the manual gives every input and output as action.yml does', () => {
  const manual = readFileSync(join(PROJECT_ROOT, 'docs/action.md'), 'utf8');
  const rows = (heading) =>
    manual
      .split(`## ${heading}\n`)[1]
      .split('\n## ')[0]
      .match(/^\| `.*/gm);
  expect(rows('Inputs')).toEqual(
    Object.entries(ACTION.inputs).map(
      ([name, input]) => `| \`${name}\` | ${input.default ? `\`${input.default}\`` : 'none'} | ${input.description} |`,
    ),
  );
  expect(rows('Outputs')).toEqual(
    Object.entries(ACTION.outputs).map(([name, { description }]) => `| \`${name}\` | ${description} |`),
  );
});

test('the input "key" is ordinary text', async () => {
  const source = 'export default () => `ok ${process.env.FLOW}`;';
  const hub = await hosted(moduleAgent(source, [okCase('a')]));
  const ran = await hub.run(hub.open({ 'bot/notes.md': '' }), {
    inputs: { key: 'checkout' },
    env: { FLOW: 'checkout flow' },
  });

  expect(ran.cases.a.turns[0].answer).toBe('ok checkout flow');
});

test('a personal token that cannot make check runs is told what can', async () => {
  const hub = await hosted();
  hub.github.intercept = ({ route }) =>
    route === 'POST /check-runs' ? [403, { message: 'You must authenticate via a GitHub App.' }] : undefined;
  const { code, output } = await hub.run(hub.open(GOOD));

  expect([code, output]).toEqual([0, expect.stringMatching(/::warning::.*check run.*Remove the "github-token" input/)]);
});

test('each suite in junit.xml has its time', async () => {
  const hub = await hosted(bot(), { latency: 20 });
  const xml = (await hub.run(hub.open(GOOD))).file('junit.xml');
  const [suite, ...cases] = Array.from(xml.matchAll(/<test(?:suite|case) .*time="([\d.]+)"/g), ([, time]) =>
    Number(time),
  );

  expect(cases).toHaveLength(2);
  expect(suite).toBeCloseTo(cases[0] + cases[1], 5);
});
