import { pathToFileURL } from 'node:url';
import { launchBrowser } from '../support/browser.mjs';
import { fakeModel } from '../support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from '../support/projects.mjs';
import { repository } from '../support/repository.mjs';

const MARKUP = '</script><img src="http://127.0.0.1:1/x.png" onerror="document.title=1"><b>bold</b>';
const reportOf = (repo) => pathToFileURL(repo.path('.greenroom/latest/report.html')).href;

const open = await launchBrowser();
const model = await fakeModel({
  agent: ({ system, input }) =>
    input === 'When?' ? `It arrives ${system === 'Be vague.' ? 'eventually' : 'on Monday'}.` : input,
  score: ({ answer, dimension }) =>
    answer.includes('eventually') && dimension === 'accuracy' ? { score: 2, reason: 'It names no day.' } : 5,
});
const turns = [
  { user: 'Hello', expected: 'Hello' },
  { user: 'When?', expected: 'On Monday.' },
];
const repo = repository(
  promptAgent('Be exact.', [{ id: 'late', turns }, ask('markup', MARKUP, { expected: MARKUP })]),
  model.env,
);
const earlier = (await repo.run()).results.run;
await repo.run(['bot/main/markup']);
repo.branch('vague', { 'bot/prompt.md': 'Be vague.' });
await repo.run(['--base', 'main']);
const caseAddress = (id) => `${reportOf(repo)}#agent=bot&suite=main&case=${id}`;

test("a red pill leads to the answer that broke it and the judge's reason, by keyboard and by link", async () => {
  const { page, main } = await open(reportOf(repo));
  await main.getByRole('link', { name: 'Breached accuracy MIN 2.0' }).press('Enter');
  const answer = page.getByRole('article', { name: 'Head, turn 2' });
  await answer.getByText('It names no day.').waitFor();

  expect(await answer.innerText()).toContain('On Monday.');
  expect(await page.getByRole('article', { name: 'Head, turn 1' }).innerText()).not.toContain('reason');
  expect((await main.locator('ins').allInnerTexts()).join('')).toBe('eventually');
  expect((await main.locator('del').allInnerTexts()).join('')).toBe('on Monday');
  await (await open(page.url())).main.getByText('It names no day.').waitFor();

  await answer.getByRole('button', { name: 'tokens' }).click();
  expect(await answer.innerText()).toMatch(/Actual\s+\d+.*Baseline\s+\d+, on base\s+Limit/s);
});

test('every attempt can be seen', async () => {
  const { page, main } = await open(caseAddress('late'));
  const { attempts } = JSON.parse(repo.read('.greenroom/latest/results.json')).cases[0];

  expect(attempts.length).toBeGreaterThan(1);
  for (const [index, { sessionId }] of attempts.entries()) {
    await page.getByRole('navigation', { name: 'Attempts on head' }).getByRole('link').nth(index).click();
    await main.getByText(sessionId).waitFor();
  }
});

test('a case steps to the previous run that has it, and back', async () => {
  const { page, main } = await open(caseAddress('late'));
  await main.getByRole('link', { name: `Previous run ${earlier.startedAt.slice(0, 19).replace('T', ' ')}` }).click();
  await main.getByRole('heading', { name: 'Passed late' }).waitFor();

  expect(await page.getByLabel('Batch').inputValue()).toBe(earlier.id);
  await main.getByRole('link', { name: 'Next run' }).click();
  await main.getByRole('heading', { name: 'Failed late' }).waitFor();
});

test('markup in an answer stays text, and no view makes a request', async () => {
  const { page, main, requests, faults } = await open(caseAddress('markup'));
  await main.getByRole('article', { name: 'Head, turn 1' }).getByText(MARKUP).waitFor();
  expect(await page.locator('img').count()).toBe(0);

  await main.getByRole('link', { name: 'main', exact: true }).click();
  await main.getByRole('cell', { name: MARKUP }).waitFor();
  await page.getByRole('link', { name: 'History' }).click();
  await main.locator('canvas').first().waitFor();
  expect(requests).toEqual([reportOf(repo)]);
  expect(faults).toEqual([]);
});

test('the search and the filters narrow the cases', async () => {
  const { page } = await open(reportOf(repo));
  const link = (name) => page.getByRole('navigation', { name: 'Cases' }).getByRole('link', { name });

  await page.getByRole('searchbox').pressSequentially('BOLD img');
  await link('late').waitFor({ state: 'detached' });
  expect(await link('markup').count()).toBe(1);
  await page.getByRole('searchbox').clear();
  await page.getByRole('button', { name: '1 regressed' }).click();
  await link('markup').waitFor({ state: 'detached' });
  expect(await link('late').count()).toBe(1);
});

test('a grid of 10,000 rows draws few of them, sorts, and scrolls to its end', async () => {
  const rows = Array.from({ length: 10_000 }, (_, n) => `question ${n},${n === 7_777 ? 'absent' : n}`);
  const large = repository({
    ...moduleAgent(ECHO, { dataset: { file: 'rows.csv', user: '{{Q}}' }, assert: [{ contains: '{{Key}}' }] }),
    'bot/evals/rows.csv': `Q,Key\n${rows.join('\n')}\n`,
  });
  await large.run();
  const { main } = await open(`${reportOf(large)}#agent=bot&suite=main`);

  await main.getByRole('button', { name: 'Score' }).click();
  await main.locator('[aria-rowindex="2"]', { hasText: 'question 7777' }).waitFor();
  expect(await main.getByRole('row').count()).toBeLessThan(60);
  await main.locator('.grid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await main.locator('[aria-rowindex="10001"]', { hasText: 'question 9999' }).waitFor();
});
