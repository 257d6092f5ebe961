import { fakeModel } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const reuse = ['--base', 'main', '--reuse'];
const judged = (id, rest) => ask(id, id, { expected: 'Hello' }, rest);

describe('--reuse', () => {
  const settings = { prompt: { model: '${MODEL:-first}' }, watch: ['data.txt'] };

  async function evaluatedOnce() {
    const model = await fakeModel({ agent: ({ system, input }) => `${system} ${input}` });
    const repo = repository(
      { ...promptAgent('One.', [judged('a'), judged('b')], settings), 'bot/data.txt': 'one' },
      model.env,
    );
    repo.branch('change', { 'bot/prompt.md': 'Two.' });
    const first = await repo.run(reuse);
    const again = async (files, env) => {
      model.calls.length = 0;
      repo.write(files);
      const ran = await repo.run(reuse, { env });
      return {
        ...ran,
        asked: model.calls
          .filter(({ role }) => role === 'agent')
          .map(({ system, input }) => `${system} ${input}`)
          .sort(),
      };
    };
    return { model, repo, first, again };
  }

  test('pays only for what changed, on either side, and says what it reused', async () => {
    const { first, again, model } = await evaluatedOnce();

    const unrelated = await again({ 'README.md': 'New.' });
    expect(model.calls).toEqual([]);
    expect(unrelated.file('comment.md')).toContain(
      `Reused stored results for 2 cases on head and 2 cases on base, from run \`${first.results.run.id}\``,
    );
    expect(
      (await again({ 'bot/evals/main.yaml': { cases: [judged('new'), judged('a'), judged('b')] } })).asked,
    ).toEqual(['One. new', 'Two. new']);
    expect((await again({ 'bot/prompt.md': 'Three.' })).asked).toEqual(['Three. a', 'Three. b', 'Three. new']);

    const stricter = await again({
      'greenroom.yaml': { judge: { model: 'judge-model' }, thresholds: { default: { min: 5 } } },
    });
    expect([stricter.asked, stricter.code]).toEqual([[], 0]);
  });

  test('takes nothing stale after a change to a param, a data file, or a model named in the environment', async () => {
    const { again } = await evaluatedOnce();
    const both = ['One. a', 'One. b', 'Two. a', 'Two. b'];

    expect(
      (await again({ 'bot/evals/main.yaml': { cases: [judged('a', { params: { n: 1 } }), judged('b')] } })).asked,
    ).toEqual(['One. a', 'Two. a']);
    expect((await again({ 'bot/data.txt': 'two' })).asked).toEqual(['Two. a', 'Two. b']);
    expect((await again({}, { MODEL: 'second' })).asked).toEqual(both);
  });

  test('scores stored transcripts again for a new assertion, judge or dimension, and calls no agent', async () => {
    const { again, model } = await evaluatedOnce();
    const judgedBy = () => model.calls.map(({ body }) => body.model);
    const suite = (assert) => ({
      'bot/evals/main.yaml': { confirm: false, assert, cases: [judged('a'), judged('b')] },
    });

    const asserted = await again(suite([{ notContains: 'Two. b' }]));
    expect([model.calls, asserted.cases.a.status, asserted.cases.b.change]).toEqual([[], 'passed', 'regressed']);

    await again({ ...suite([]), 'greenroom.yaml': { judge: { model: 'another' } } });
    expect(judgedBy()).toEqual(Array(4).fill('another'));

    const toned = await again({ 'greenroom.yaml': { judge: { model: 'another' }, dimensions: [{ tone: 'Warm.' }] } });
    expect([judgedBy().length, toned.asked, Object.keys(toned.cases.a.dimensions)]).toEqual([
      4,
      [],
      expect.arrayContaining(['tone']),
    ]);
  });

  test('does not judge an answer again that base gave too, and keeps answers through an outage of the judge', async () => {
    const { again, model } = await evaluatedOnce();
    const { judge } = model;
    model.agent = ({ input }) => `One. ${input}`;
    await again({ 'bot/prompt.md': 'Three.' });
    expect(model.calls.map(({ role }) => role)).toEqual(['agent', 'agent']);

    Object.assign(model, { agent: ({ input }) => `Four. ${input}`, judge: () => 'No verdict.' });
    expect((await again({ 'bot/prompt.md': 'Four.' })).code).toBe(3);
    model.judge = judge;
    expect(await again({})).toMatchObject({ code: 0, asked: [] });
  });

  test('never scores a transcript that a secret was masked in', async () => {
    const source = 'export default () => `The key is ${process.env.SHOP_KEY}.`;';
    const repo = repository(moduleAgent(source, [ask('a', 'Hi', { assert: ['notEmpty'] })]), {
      SHOP_KEY: 'shop-key-4711',
    });
    await repo.run();
    expect((await repo.run(['--reuse'])).cases.a.attempts).toMatchObject([
      { redacted: true, from: expect.any(String) },
    ]);

    repo.write({ 'bot/evals/main.yaml': { cases: [ask('a', 'Hi', { assert: [{ notContains: '-key-' }] })] } });

    expect((await repo.run(['--reuse'])).cases.a).toMatchObject({ status: 'failed', final: true });
  });

  test.each([
    ['a cost threshold for an agent with no cost', { thresholds: { cost: { max: 10 } } }, 'The cost threshold needs'],
    ['a lower timeout', { timeout: 0.3 }, 'timed out'],
  ])('ends in the error that a fresh run has, after %s', async (_, settings, error) => {
    const source = "export default () => new Promise((resolve) => setTimeout(resolve, 600, 'Hello.'));";
    const cases = [ask('a', 'Hi', { assert: ['notEmpty'] })];
    const repo = repository(moduleAgent(source, cases));
    expect((await repo.run()).code).toBe(0);

    const reused = await repo.write({ 'bot/evals/main.yaml': { ...settings, cases } }).run(['--reuse']);

    expect([reused.code, reused.cases.a.error]).toEqual([3, expect.stringContaining(error)]);
  });

  test.each([
    ['expired', (text) => text.replaceAll(/"startedAt": ?"\d{4}/g, '"startedAt":"2020')],
    ['corrupt', (text) => text.slice(0, 500)],
    ['newer', (text) => text.replace('"format": 2', '"format": 3')],
  ])('treats a batch that is %s as a miss', async (_, spoil) => {
    const { repo, first, again } = await evaluatedOnce();
    const file = `.greenroom/batches/${first.results.run.id}/results.json`;
    const { code, asked } = await again({ [file]: spoil(repo.read(file)) });

    expect([code, asked.length]).toEqual([0, 4]);
  });

  test('never reuses an error, and notices an edit to what a custom assertion imports', async () => {
    const source = "export default async () => { if (process.env.BROKEN) throw new Error('boom'); return 'hi'; };";
    const repo = repository({
      ...moduleAgent(source, [ask('a', 'hi', { assert: [{ custom: 'check.mjs' }] })]),
      'bot/evals/check.mjs': "import { verdict } from './verdict.mjs';\nexport default () => verdict;",
      'bot/evals/verdict.mjs': 'export const verdict = true;',
    });

    expect((await repo.run(['--reuse'], { env: { BROKEN: '1' } })).code).toBe(3);
    expect((await repo.run(['--reuse'])).code).toBe(0);
    expect((await repo.write({ 'bot/evals/verdict.mjs': 'export const verdict = false;' }).run(['--reuse'])).code).toBe(
      1,
    );
  });
});

describe('shards', () => {
  let repo: ReturnType<typeof repository>;
  let shards: Awaited<ReturnType<typeof repo.run>>[];
  const merge = async (...folders) =>
    repo.withOutputs(await repo.greenroom(['merge', ...folders, '--out', 'merged']), 'merged');
  const summary = ({ verdict, cases, suites, agents }) => ({
    verdict,
    suites,
    decline: agents[0].decline,
    cases: cases.map(({ id, status, change, turns }) => ({ id, status, change, turns })),
  });

  beforeAll(async () => {
    const rows = Array.from({ length: 2_600 }, (_, row) => `t${row % 2_000},row ${row}.`);
    const suite = {
      dataset: { file: 'rows.csv', user: '{{Question}}', thread: 'Thread' },
      assert: [{ contains: 'row' }],
    };
    repo = repository({ ...moduleAgent(ECHO, suite), 'bot/evals/rows.csv': ['Thread,Question', ...rows].join('\n') });
    repo.branch('slip', {
      'bot/agent.mjs': "export default async ({ input }) => (/^row 1\\d00/.test(input) ? 'oops' : input);",
    });
    shards = [];
    for (const index of [1, 2, 3, 4]) {
      shards.push(
        repo.withOutputs(
          await repo.greenroom(['run', '--base', 'main', '--shard', `${index}/4`, '--out', `parts/${index}`]),
          `parts/${index}`,
        ),
      );
    }
  });

  test('are balanced, and four of 2,000 cases merge to the verdict and cases of a single run', async () => {
    const whole = await repo.run(['--base', 'main']);
    const merged = await merge('parts');

    expect(shards.map(({ results }) => results.cases.flatMap(({ turns }) => turns).length)).toEqual([
      650, 650, 650, 650,
    ]);
    expect(merged.code).toBe(1);
    expect(merged.results.agents[0].decline).toEqual({ worse: 10, better: 0, cases: 2_000 });
    expect(summary(merged.results)).toEqual(summary(whole.results));
  });

  test('a missing, repeated or foreign shard is an error, and a failing one is never outvoted', async () => {
    const passing = shards.flatMap(({ code }, index) => (code === 0 ? `parts/${index + 1}` : []));
    const incomplete = await merge(passing[0], passing[0], 'parts/none');
    expect(incomplete.code).toBe(3);
    expect(incomplete.output).toMatch(/is missing[\s\S]*There is no parts\/none/);
    expect(incomplete.output).toContain('was given more than once');

    await repo.greenroom(['run', 'bot/main/t1', '--shard', '4/4', '--out', 'foreign']);
    const mixed = await merge('parts/1', 'parts/2', 'parts/3', 'foreign');
    expect(mixed.code).toBe(1);
    expect(mixed.results.errors).toContainEqual(expect.stringContaining('Shard 4/4 is from another'));
  });
});
