import { launchBrowser } from '../support/browser.mjs';
import { fakeModel, verdictFor } from '../support/fake-model.mjs';
import { ask, promptAgent } from '../support/projects.mjs';
import { repository } from '../support/repository.mjs';
import { serveProject, TOKEN, until } from '../support/service.mjs';

const CSV = 'Question,Keyword\r\nsay blue,blue\r\nsay green,gren\r\n';
const ANALYSIS = {
  cases: ['bot/talk/greeting'],
  blame: 'test',
  cause: 'The <b>expected</b> answer is stale.',
  fix: 'Accept the answer.',
  patch: '',
};

const open = await launchBrowser();
const model = await fakeModel({
  agent: ({ input }) => (input === 'hang' ? new Promise(() => {}) : input),
  judge: (call) =>
    call.schema.properties.groups
      ? JSON.stringify({ groups: [ANALYSIS] })
      : verdictFor(call, ({ answer, expected }) => (answer === expected ? 5 : 1)),
});
const files = {
  ...promptAgent('Help.', {
    dataset: { file: 'faq.csv', user: '{{Question}}' },
    assert: [{ contains: '{{Keyword}}' }],
  }),
  'bot/evals/faq.csv': CSV,
  'bot/evals/talk.yaml': {
    cases: [ask('greeting', 'hello', { expected: 'stale' }), ask('stuck', 'hang', { expected: 'x' })],
  },
  'flow/greenroom.agent.yaml': {
    steps: { draft: { agent: 'bot' }, polish: { agent: 'bot', input: '{{steps.draft}}' } },
  },
  'flow/evals/main.yaml': { cases: [ask('a', 'a', { expected: 'a' })] },
};

async function studioAt(place) {
  const repo = repository(files, model.env);
  const { link } = await serveProject(repo, { env: {} });
  const opened = await open(`${link}&${place}`);
  const press = (name) => opened.page.getByRole('button', { name, exact: true }).click();
  async function type(cell, text) {
    await opened.main.getByRole('button', { name: cell }).click();
    await opened.main.getByRole('textbox').fill(text);
  }
  return { ...opened, repo, press, type };
}

test('edit a cell, run, and see it go green', async () => {
  const { page, main, repo, press, type, faults } = await studioAt('agent=bot&suite=main');
  const row = main.getByRole('row', { name: 'say green' });
  await press('Run suite');
  await row.getByRole('link', { name: 'Failed' }).waitFor();

  await type('Keyword, row 2', 'green');
  await press('Run suite');
  await row.getByRole('link', { name: 'Passed' }).waitFor();
  expect(repo.read('bot/evals/faq.csv')).toBe(CSV.replace('gren', 'green'));
  expect(page.url()).not.toContain('token');

  await page.getByText('all 2 cases passed').waitFor();
  await page.getByLabel('Batch').selectOption({ index: 2 });
  await row.getByRole('link', { name: 'Failed' }).waitFor();
  expect(faults).toEqual([]);
});

test('rows and columns are added, removed and imported, and nothing is written until they are saved', async () => {
  const { page, main, repo, press, type } = await studioAt('agent=bot&suite=main');
  await press('Remove row 1');
  await press('Add column');
  await page.getByLabel('Name', { exact: true }).fill('Topic');
  await page.keyboard.press('Enter');
  await press('Add row');
  await type('Question, row 2', 'say red');
  await page.keyboard.press('Enter');
  for (const key of ['ArrowRight', 'Enter', 'r', 'Enter']) await page.keyboard.press(key);
  const buffer = Buffer.from('\uFEFFtopic;question;KEYWORD\r\npaint;say pink, please;pink\r\n');
  await main.locator('input[type=file]').setInputFiles({ name: 'more.csv', mimeType: 'text/csv', buffer });
  await page.getByText('Added 1 row from more.csv').waitFor();
  expect(repo.read('bot/evals/faq.csv')).toBe(CSV);

  await press('Save');
  await main.getByText('Saved', { exact: true }).waitFor();
  expect(repo.read('bot/evals/faq.csv')).toBe(
    'Question,Keyword,Topic\r\nsay green,gren,\r\nsay red,r,\r\n"say pink, please",pink,paint\r\n',
  );
});

test('when the file has changed on disk, both it and what was typed are kept', async () => {
  const { page, main, repo, press, type } = await studioAt('agent=bot&suite=main');
  await type('Keyword, row 1', 'mine');
  repo.write({ 'bot/evals/faq.csv': `${CSV}by,hand\r\n` });
  await press('Save');

  await page.getByText('so it was left as it is').waitFor();
  await main.getByRole('button', { name: 'Keyword, row 1: mine' }).waitFor();
  expect(repo.read('bot/evals/faq.csv')).toBe(`${CSV}by,hand\r\n`);
  await press('Discard');
  await main.getByRole('button', { name: 'Keyword, row 3: hand' }).waitFor();
});

test('cases spin and settle; a run is stopped; a failure is analysed, accepted, disabled and published', async () => {
  const { page, main, repo, press } = await studioAt('agent=bot&suite=talk');
  await press('Run suite');
  await main.getByRole('row', { name: 'stuck' }).getByText('Running').waitFor();
  await main.getByRole('link', { name: 'Failed' }).click();
  await press('Stop');
  await page.getByText('The run was stopped').waitFor();
  await page.getByRole('link', { name: 'Not run yet stuck' }).waitFor();

  await press('Analyze');
  await page.getByRole('dialog').getByText(ANALYSIS.cause).waitFor();
  await page.keyboard.press('Escape');
  expect(repo.git('status', '--porcelain')).toBe('');

  await press('Accept as expected');
  await main.getByText('has been edited').waitFor();
  await press('Run case');
  await main.getByRole('heading', { name: 'Passed greeting' }).waitFor();
  await press('Disable');
  await main.getByText('This case is disabled').waitFor();
  expect(repo.read('bot/evals/talk.yaml')).toMatch(/expected: hello.*enabled: false/s);

  await main.getByRole('link', { name: 'talk', exact: true }).click();
  await press('Publish');
  await main.getByRole('link', { name: 'version 1' }).click();
  await main.getByText('published, read-only').waitFor();
});

test("the system under test is marked in a workflow's diagram", async () => {
  const { main, repo } = await studioAt('agent=flow');
  await main.getByLabel('polish is under test').click();

  await main.getByText('Only the steps under test count').waitFor();
  expect(await until(() => repo.git('diff', '--unified=0'))).toMatch(/\n\+ {4}sut: true$/);
});

test('without a token in the link, the page asks for it', async () => {
  const { page, main } = await open((await serveProject(repository(files))).link);
  await page.getByLabel('Token').fill('wrong');
  await page.keyboard.press('Enter');
  await page.getByText("not this server's token").waitFor();

  await page.getByLabel('Token').fill(TOKEN);
  await page.keyboard.press('Enter');
  await main.getByRole('button', { name: 'Run all' }).waitFor();
});
