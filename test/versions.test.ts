import { fakeModel } from './support/fake-model.mjs';
import { promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const VERSION = 'bot/evals/published/main/v1';

async function published() {
  const model = await fakeModel({ agent: ({ system }) => system, score: ({ answer }) => Number(answer) });
  const suite = `# The FAQ.
dataset: { file: /data/faq.csv, user: "{{Question}}", expected: "{{Answer}}", id: Id }
assert: [{ custom: checks/any.mjs }]
hooks: { beforeAttempt: node ../seed.mjs }
`;
  const repo = repository(
    {
      ...promptAgent('5', suite, { dimensions: ['accuracy'], thresholds: { accuracy: { min: 4 } }, confirm: false }),
      'data/faq.csv': 'Id,Question,Answer\nopen,When?,Nine.\n',
      'bot/seed.mjs': '',
      'bot/evals/checks/any.mjs': "export { default } from './yes.mjs';",
      'bot/evals/checks/yes.mjs': 'export default () => true;',
    },
    model.env,
  );
  expect((await repo.greenroom(['publish', 'bot/main'])).stdout).toContain('Published bot/main@1');
  repo.commit();
  return repo;
}

test('a version keeps its data, checks, dimensions and thresholds, whatever happens to the original', async () => {
  const repo = await published();
  expect((await repo.greenroom(['publish', 'bot/main'])).stdout).toContain('Nothing has changed since bot/main@1');
  repo.commit({
    'bot/greenroom.agent.yaml': {
      prompt: { file: 'prompt.md', model: 'm' },
      thresholds: { default: { min: 1 } },
      confirm: false,
    },
    'bot/prompt.md': '3',
    'data/faq.csv': 'Id,Question,Answer\nother,Where?,Here.\n',
    'bot/evals/checks/yes.mjs': 'export default () => true; // edited',
  });

  expect((await repo.run()).results.cases).toMatchObject([{ id: 'other', status: 'passed' }]);
  const frozen = await repo.run(['bot/main@1']);
  expect(frozen.results.cases).toMatchObject([{ suite: 'main@1', id: 'open', status: 'failed' }]);
  expect(Object.keys(frozen.cases.open.dimensions)).toEqual(['accuracy', 'assertions']);
  expect((await repo.greenroom(['batches'])).stdout).toMatch(/· [0-9a-f]{7} · v1 +failed[\s\S]*· draft +passed/);
  expect((await repo.greenroom(['publish', 'bot/main'])).stdout).toContain('Published bot/main@2');
  expect((await repo.run(['bot/main@3'])).stderr).toContain('There is no published version "bot/main@3"');
});

test('an edit to a version is refused, but other line endings are no edit', async () => {
  const repo = await published();
  const file = `${VERSION}/data/faq.csv`;
  const original = repo.read(file);

  expect((await repo.write({ [file]: original.replaceAll('\n', '\r\n') }).run(['bot/main@1'])).code).toBe(0);
  const edited = await repo.write({ [file]: original.replace('Nine', 'Ten') }).run();
  expect(edited.code).toBe(2);
  expect(edited.stderr).toContain(`${file}:1: A published version never changes, but this file was edited`);

  repo.branch('rewrite', { [VERSION]: null, 'data/faq.csv': original.replace('Nine', 'Ten') });
  await repo.greenroom(['publish', 'bot/main']);
  expect((await repo.run(['--base', 'main'])).stderr).toContain('this one differs from base');
});

test('compare sets the agent at several refs, or batches, side by side', async () => {
  const repo = await published();
  repo.commit({ 'bot/prompt.md': '3' });
  repo.write({ 'bot/prompt.md': '4' });
  const atRefs = await repo.greenroom(['compare', 'bot/main@1', '--refs', 'HEAD~1', 'HEAD', '.']);

  expect(atRefs.code).toBe(0);
  expect(atRefs.stdout).toMatch(
    /bot\/main@1\/open +passed +failed +passed\n +accuracy +5\.00 +3\.00 ▼2\.00 +4\.00 ▼1\.00/,
  );
  expect(atRefs.stdout).toMatch(/^ {17}HEAD~1 /m);
  expect(repo.git('status', '--porcelain')).toBe('M bot/prompt.md');

  const batches = JSON.parse((await repo.greenroom(['compare', 'previous', 'latest', '--json'])).stdout);
  expect(batches.means.accuracy).toEqual([3, 4]);
  expect(batches.cases).toMatchObject([{ statuses: ['failed', 'passed'], testDiffers: false }]);
});
