import { API_KEY, fakeModel } from './support/fake-model.mjs';
import { GOOD, hosted } from './support/hosted.mjs';
import { ask, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const IGNORE = { '.gitignore': '.env\n.env.*\n' };
const UNSET = { OPENAI_BASE_URL: '' };
const anyAnswer = [ask('a', 'hi', { assert: ['notEmpty'] })];
const shows = (...names) =>
  `export default () => ${JSON.stringify(names)}.map((name) => process.env[name] ?? '-').join(' ');`;
const access = ({ url }) => `OPENAI_API_KEY=${API_KEY}\nOPENAI_BASE_URL=${url}\n`;
const answerOf = async (repo, options?) => (await repo.run([], options)).cases.a.turns[0].answer;

test("supply a prompt agent's and the judge's key, endpoint and ${NAME}, and the key reaches no output", async () => {
  const model = await fakeModel({ agent: ({ headers }) => `Sent ${headers.authorization}` });
  const files = promptAgent('Help.', [ask('a', 'hi', { expected: 'Hello' })], { prompt: { model: '${CHAT}' } });
  const repo = repository(
    { ...files, ...IGNORE, '.env': `${access(model)}OPENAI_ORG_ID=org-1`, 'bot/.env': 'CHAT=m1' },
    UNSET,
  );
  const { code, cases, file } = await repo.run();

  expect([code, cases.a.turns[0].answer]).toEqual([0, 'Sent Bearer ***']);
  expect(model.calls.map(({ body, headers }) => [body.model, headers['openai-organization']])).toEqual([
    ['m1', 'org-1'],
    ['judge-model', 'org-1'],
  ]);
  expect(file('results.json')).not.toContain(API_KEY);
});

test('the real environment wins, then the nearest file, and only model access and what "env" names reach code', async () => {
  const env = { A: '${A}', B: '${B}', C: '${C}', D: '${D}' };
  const names = ['A', 'B', 'C', 'D', 'ANTHROPIC_BASE_URL', 'DATABASE_URL', 'GITHUB_TOKEN'];
  const repo = repository({
    ...moduleAgent(shows(...names), anyAnswer, { env }),
    ...IGNORE,
    '.env':
      'A=root\nB=root\nC=root\nD=root\nHOST=gw\nANTHROPIC_BASE_URL=http://${HOST}\nDATABASE_URL=live\nGITHUB_TOKEN=mine',
    'bot/.env': 'A=near\nB=near\nC=near',
    'bot/.env.local': 'B=local',
    'other/.env': 'D=other',
  });

  expect(await answerOf(repo, { env: { A: 'real', C: '' } })).toBe('real local near root http://gw - -');
});

test('their secrets are masked, also where the agent loads the file for itself', async () => {
  const source = "import { readFileSync } from 'node:fs';\nexport default () => readFileSync('.env', 'utf8');";
  const text =
    'SHOP_SK=sk_0123456789\nSENTRY_DSN=https://abcdef@host/1\nDB=Server=x;Password=pass12345;\nTONE=very polite';

  expect(await answerOf(repository({ ...moduleAgent(source, anyAnswer), 'bot/.env': text }))).toBe(
    'SHOP_SK=***\nSENTRY_DSN=***\nDB=Server=x;Password=***;\nTONE=very polite',
  );
});

test('two agents under one judge setting each use the key beside them', async () => {
  const [one, two] = [await fakeModel(), await fakeModel()];
  const agent = (folder, model) => ({
    [`${folder}/greenroom.agent.yaml`]: { prompt: { file: '/prompt.md', model: 'm' } },
    [`${folder}/evals/main.yaml`]: { cases: [ask(folder, folder, { expected: 'Hello' })] },
    [`${folder}/.env`]: access(model),
  });
  const files = { 'greenroom.yaml': { judge: { model: 'j' } }, 'prompt.md': 'Help.', ...IGNORE };
  await repository({ ...files, ...agent('one', one), ...agent('two', two) }, UNSET).run();

  for (const { counts } of [one, two]) expect(counts).toMatchObject({ agent: 1, judge: 1 });
});

test('a value makes stored results stale, and a rotated secret does not', async () => {
  const repo = repository({ ...moduleAgent(shows('X'), anyAnswer), ...IGNORE });
  const fingerprint = async (text) => (await repo.write({ '.env': text }).run()).results.agents[0].fingerprint;
  const first = await fingerprint('TONE=warm\nSHOP_TOKEN=first-token');

  expect(await fingerprint('TONE=warm\nSHOP_TOKEN=second-token')).toBe(first);
  expect(await fingerprint('TONE=cold\nSHOP_TOKEN=first-token')).not.toBe(first);
});

test("base reads head's ignored files and its own tracked ones, and a tracked one runs the agent", async () => {
  const source = `import { readFileSync } from 'node:fs';
export default () => [process.env.TONE, process.env.SHOP, readFileSync('../.env.test', 'utf8')].join(' ');`;
  const repo = repository({
    ...moduleAgent(source, anyAnswer, { env: { TONE: '${TONE}', SHOP: '${SHOP}' }, watch: [] }),
    '.gitignore': 'bot/.env\n.env.test\n',
    '.env': 'TONE=warm',
    '.env.test': 'own',
    'bot/.env': 'SHOP=s1',
  });
  repo.branch('cold', { '.env': 'TONE=cold' });
  const [{ attempts, baseAttempts }] = (await repo.run(['--base', 'main'])).results.cases;

  expect([attempts, baseAttempts].map(([{ turns }]) => turns[0].answer)).toEqual(['cold s1 own', 'warm s1 own']);
});

test.each([
  ['a byte order mark and CRLF', '\uFEFFA=x\r\nB=y\r\n'],
  ['export, quotes and comments', '# Ours\nexport A="x" # why\nB = \'y\'\n'],
  ['a comment in Latin-1', Buffer.from('# caf\xe9\nA=x\nB=y', 'latin1')],
])('a file with %s reads as a clean one', async (_, text) => {
  const files = moduleAgent(shows('A', 'B'), anyAnswer, { env: { A: '${A}', B: '${B}' } });

  expect(await answerOf(repository({ ...files, '.env': text }))).toBe('x y');
});

test.each([
  [1, Buffer.from('\uFEFFA=x\r\n', 'utf16le')],
  [2, Buffer.from('A=x\nB=caf\xe9', 'latin1')],
])('a file whose line %i is not UTF-8 is refused', async (line, text) => {
  const { code, stderr } = await repository({ ...moduleAgent(shows(), anyAnswer), '.env': text }).run();

  expect([code, stderr]).toEqual([2, expect.stringMatching(new RegExp(`\\.env:${line}.*Save the file as UTF-8`))]);
});

test('a virtual environment named .env is passed over', async () => {
  expect((await repository({ ...moduleAgent(shows('A'), anyAnswer), '.env/pyvenv.cfg': '' }).run()).code).toBe(0);
});

test('nothing in them reaches the GitHub client', async () => {
  const hub = await hosted();
  const opened = hub.open({
    ...GOOD,
    '.env': 'GITHUB_API_URL=http://127.0.0.1:1\nINPUT_KEY=other\nHTTP_PROXY=http://127.0.0.1:1',
  });

  expect([(await hub.run(opened)).code, hub.state(opened)]).toEqual([0, 'success']);
});
