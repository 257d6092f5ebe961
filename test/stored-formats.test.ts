import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fakeModel } from './support/fake-model.mjs';
import { PROJECT_ROOT, repository } from './support/repository.mjs';

// What users stored with a release must open in every later one, so these fixtures are added to and never edited.
const FIXTURES = join(PROJECT_ROOT, 'test', 'fixtures');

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
    expect(results).toMatchObject(JSON.parse(readFileSync(resultsFile, 'utf8')));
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
