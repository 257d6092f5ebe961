import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { fakeModel } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent } from './support/projects.mjs';
import { PROJECT_ROOT, repository } from './support/repository.mjs';
import { serveProject } from './support/service.mjs';

// What users stored with a release must open in every later one, so these fixtures are added to and never edited.
const FIXTURES = join(PROJECT_ROOT, 'test', 'fixtures');

/** Puts the scores back into the turns, so that every stored value can be looked for where it was. */
function inFormat1(results) {
  const attempt = ({ scores, ...transcript }) => ({
    ...transcript,
    criteria: scores.criteria,
    turns: transcript.turns.map((turn, index) => ({
      ...turn,
      scores: scores.turns[index].dimensions,
      assertions: scores.turns[index].assertions,
    })),
  });
  const cases = results.cases.map((one) => ({
    ...one,
    attempts: one.attempts.map(attempt),
    baseAttempts: one.baseAttempts?.map(attempt),
  }));
  return { ...results, format: 1, cases };
}

describe.each(readdirSync(FIXTURES).filter((name) => name.startsWith('format-')))('files in %s', (format) => {
  const [batch] = readdirSync(join(FIXTURES, format, 'batches'));
  const resultsFile = join(FIXTURES, format, 'batches', batch, 'results.json');

  function restored(env) {
    const repo = repository({}, env);
    cpSync(join(FIXTURES, format, 'project'), repo.root, { recursive: true });
    cpSync(join(FIXTURES, format, 'batches'), repo.path('.greenroom/batches'), { recursive: true });
    return repo;
  }

  test('results.json opens whole, and gives the verdict that it gave', async () => {
    const repo = restored();
    const { code, results } = repo.withOutputs(await repo.greenroom(['merge', resultsFile, '--out', 'again']), 'again');

    expect(code).toBe(1);
    expect(inFormat1(results)).toMatchObject(JSON.parse(readFileSync(resultsFile, 'utf8')));
  });

  test('the studio and the service read the batch', async () => {
    const { call } = await serveProject(restored());
    const stored = JSON.parse(readFileSync(resultsFile, 'utf8'));

    expect(inFormat1((await call(`studio/batches/${batch}`)).body)).toMatchObject(stored);
    const judged = stored.cases.find(({ attempts }) => attempts[0]?.criteria);
    expect((await call(`case/conversation?sessionid=${judged.attempts[0].sessionId}`)).body).toMatchObject({
      conversation: [{ user: judged.script[0].user, ratings: judged.attempts[0].turns[0].scores }],
    });
  });

  test('the batch is listed, and its report opens', async () => {
    const repo = restored();

    expect((await repo.greenroom(['batches'])).stdout).toMatch(new RegExp(`^${batch} .*failed`));
    expect((await repo.greenroom(['report', batch, '--out', 'report.html'])).code).toBe(0);
    expect(repo.read('report.html')).toContain('It will come eventually.');
  });

  test('the suite and its published version still run on their snapshot', async () => {
    const { code, results } = await restored((await fakeModel()).env).run(['shop/orders', 'shop/orders@1']);

    expect(code).toBe(0);
    expect(results.cases.map(({ turns }) => turns[0].answer)).toEqual(Array(4).fill('It is sent.'));
  });
});

describe('runs in format 1 that did not end well', () => {
  const stored = (name) => readFileSync(join(FIXTURES, 'unfinished-1', name));

  test("an artifact keeps its verdict, although today's rules would give another", async () => {
    const repo = repository({
      'artifact.zip': zipSync({ 'results.json': stored('results.json') }),
      'results.json': stored('results.json'),
    });

    await repo.greenroom(['report', 'artifact.zip', '--out', 'report.html']);

    expect(repo.read('report.html')).toContain('<title>Greenroom: 1 case could not be evaluated</title>');
    expect((await repo.greenroom(['merge', 'results.json', '--out', 'again'])).code).toBe(1);
  });

  test('the service reads a run that was interrupted', async () => {
    const { id } = JSON.parse(String(stored('progress.jsonl')).split('\n')[0]).run;
    const repo = repository(moduleAgent(ECHO, [ask('a', 'a', { assert: ['notEmpty'] })]));
    repo.write({ [`.greenroom/batches/${id}/progress.jsonl`]: stored('progress.jsonl') });

    const { body } = await (await serveProject(repo)).status(id);

    expect(body.map((row) => [row.id, row.process_status])).toEqual([
      ['quick', 'completed'],
      ['slow', 'stopped'],
    ]);
  });
});
