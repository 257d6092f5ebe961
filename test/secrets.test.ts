import { fakeModel } from './support/fake-model.mjs';
import { ask, ECHO, moduleAgent, promptAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';
import { serve } from './support/server.mjs';

const everything = ({ output, file }) =>
  [output, ...['results.json', 'comment.md', 'junit.xml', 'report.html'].map(file)].join('\n');
const anyAnswer = [ask('a', 'Hi', { assert: ['notEmpty'] })];

test('no output shows the part of a key that a pattern matched', async () => {
  const source = 'export default () => `The key is ${process.env.SHOP_API_KEY}`;';
  const cases = [ask('key', 'Hi', { assert: [{ notRegex: 'sk-\\w{20}' }] })];

  const ran = await repository(moduleAgent(source, cases), { SHOP_API_KEY: 'sk-0123456789abcdefghijklmn' }).run();

  expect(ran.code).toBe(1);
  expect(everything(ran)).not.toContain('0123456789abcdef');
});

test('no output shows a password in a URL, a numbered key, a header or the end of a private key', async () => {
  const lines = Array.from({ length: 25 }, (_, index) => `hidden${index}`.padEnd(64, 'x'));
  const env = {
    DATABASE_URL: 'postgres://shop:hidden-password@db/shop',
    OPENAI_API_KEY_2: 'hidden-second-key',
    API_KEY_SEARCH: 'hidden-search-key',
    OPENAI_CUSTOM_HEADERS: 'X-Gateway: Bearer hidden-gateway-key',
    SIGNING_KEY: lines.join('\n'),
    API_KEY_FILE: 'keys/search.txt',
  };
  const source = `export default ({ input }) => {
    if (input === 'all') return ${JSON.stringify(Object.keys(env))}.map((name) => process.env[name]).join(' ');
    console.error(process.env.SIGNING_KEY);
    process.exit(1);
  };`;
  const suite = { assert: ['notEmpty'], cases: [ask('all', 'all'), ask('crash', 'crash')] };

  const ran = await repository(moduleAgent(source, suite), env).run();

  expect(ran.cases.all.turns[0].answer).toBe(
    'postgres://shop:***@db/shop *** *** X-Gateway: Bearer *** *** keys/search.txt',
  );
  expect(ran.cases.crash.error).toContain('***');
  expect(everything(ran)).not.toMatch(/hidden[-\d]/);
});

test("the default endpoint's headers go to no other endpoint", async () => {
  const [usual, other] = [await fakeModel(), await fakeModel()];
  const files = promptAgent('Help.', [ask('hi', 'Hi', { expected: 'Hello.' })], {
    prompt: { baseUrl: other.url, apiKeyEnv: 'OPENAI_API_KEY' },
  });
  const env = { ...usual.env, OPENAI_ORG_ID: 'org-1', OPENAI_CUSTOM_HEADERS: 'X-Gateway: gateway-key' };

  expect((await repository(files, env).run()).code).toBe(0);

  expect(usual.calls[0].headers).toMatchObject({ 'x-gateway': 'gateway-key', 'openai-organization': 'org-1' });
  expect(JSON.stringify(other.calls[0].headers)).not.toMatch(/gateway|org-1/);
});

test('OPENAI_API_KEY goes to another host only when "apiKeyEnv" asks for that', async () => {
  const [usual, seen] = [await fakeModel(), []];
  const url = await serve((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(401).end('{"error":{"message":"No key"}}');
  });

  const { code, output } = await repository(
    promptAgent('Help.', anyAnswer, { prompt: { baseUrl: url } }),
    usual.env,
  ).run();

  expect([code, seen]).toEqual([3, [undefined]]);
  expect(output).toContain('Name the key\'s variable in "apiKeyEnv"');
});

test.each([
  ['OPENAI_KEY_PROD', 'hidden-production', 'value'],
  ['MYSQL_PWD', 'hidden-mysql', 'value'],
  ['SLACK_WEBHOOK', 'https://hooks.example.com/services/T01/B02/hidden0123456789abcd', 'new URL(value).pathname'],
  ['API_KEYS', 'hidden-first,hidden-second', "value.split(',')[1]"],
  ['GCP_ACCOUNT', '{"type":"service_account","private_key":"hidden-private"}', 'JSON.parse(value).private_key'],
  [
    'SEARCH_URL',
    'https://search.example.com/?index=shop&api_key=hidden-in-query',
    "new URL(value).searchParams.get('api_key')",
  ],
  ['DATABASE_URL', 'postgres://shop:hidden%40password@db/shop', 'decodeURIComponent(new URL(value).password)'],
  ['FORM_PASSWORD', 'hidden-pass phrase!', 'new URLSearchParams({ value })'],
  ['QUOTED_PASSWORD', 'hidden-qu"o\\te<é>', 'JSON.stringify(JSON.stringify(value))'],
  ['PARSED_PASSWORD', 'hidden-horse-battery-staple', 'JSON.parse(value)'],
  ['LONG_TOKEN', 'hidden0'.repeat(5_000), 'value'],
  ['SHOP_THING', 'hiddenA1b2C3d4E5f6G7h8I9j0K1l2M3n4', 'value'],
])('the secret in %s is masked where an agent shows it', async (name, value, part) => {
  const source = `const value = process.env.${name}; export default () => { throw new Error('Refused: ' + ${part}); };`;

  const ran = await repository(moduleAgent(source, anyAnswer), { [name]: value }).run();

  expect(ran.cases.a.error).toContain('***');
  expect(everything(ran)).not.toMatch(/hidden[-%@0A]/);
});

test('Basic auth of a user and a token is masked, whatever the length of the name', async () => {
  const source = 'export default ({ input }) => `Basic ${btoa(`${input}:${process.env.JIRA_TOKEN}`)}`;';
  const cases = ['a', 'an', 'ann'].map((user) => ask(user, user, { assert: ['notEmpty'] }));

  const { results } = await repository(moduleAgent(source, cases), { JIRA_TOKEN: 'a-token-for-jira' }).run();

  expect(results.cases.map(({ turns }) => turns[0].answer)).toEqual(
    Array(3).fill(expect.stringMatching(/^Basic \w{2,7}\*\*\*\w?={0,2}$/)),
  );
});

test('a key that the agent loads from a file of its own is masked, in the journal and the batch too', async () => {
  const source = `import { readFileSync } from 'node:fs';
export default () => { throw new Error(['../config/prod.env', 'vault.txt'].map((file) => readFileSync(file, 'utf8')).join()); };`;
  const repo = repository({
    ...moduleAgent(source, anyAnswer),
    '.gitignore': '*.env\nvault.txt\n',
    'config/notes.md': '',
  });
  repo.write({
    'config/prod.env': 'SHOP_SECRET=hidden-in-a-file',
    'bot/vault.txt': `sk-proj-hiddenA${'1b2C'.repeat(10)}`,
  });

  const ran = await repo.run();

  expect(ran.cases.a.error).toContain('SHOP_SECRET=***,***');
  expect(everything(ran) + repo.read(`.greenroom/batches/${ran.results.run.id}/results.json`)).not.toMatch(
    /hidden[-A]/,
  );
});

describe('text that the repository already holds is no secret', () => {
  const env = { POSTGRES_PASSWORD: 'password', CACHE_PASSWORD: 'letmein-please', RANK_BY: 'relevance' };
  const QUESTION = 'I forgot my password, letmein-please. Sort by relevance.';

  test('for the judge, whose own keys are never masked', async () => {
    const model = await fakeModel();
    const settings = { judge: { model: 'judge' }, env: { RANK: '${RANK_BY}' } };
    const repo = repository(moduleAgent(ECHO, [ask('a', QUESTION, { expected: 'Reset it.' })], settings), {
      ...model.env,
      ...env,
    });

    const { code, cases } = await repo.run();

    expect([code, cases.a.turns[0].answer]).toEqual([0, QUESTION]);
    expect(JSON.parse(model.calls[0].input)).toMatchObject({
      conversation: [{ user: QUESTION }],
      grade: expect.arrayContaining(['relevance_turn1']),
    });
  });

  test('for record', async () => {
    const repo = repository({ ...moduleAgent(ECHO, anyAnswer), 'compose.yml': 'CACHE_PASSWORD: letmein-please' }, env);

    await repo.greenroom(['record', 'bot'], { input: `${QUESTION}\n` });

    expect(repo.read('bot/evals/recorded.yaml')).toContain(`user: ${QUESTION}`);
  });

  test('unless it looks like a real key, or only a file of secrets holds it', async () => {
    const source = 'export default () => `${process.env.SHOP_KEY} ${process.env.DB_PASSWORD}`;';
    const files = {
      ...moduleAgent(source, anyAnswer),
      'notes.md': 'a1b2c3d4e5f6a7b8c9',
      'prod.env': 'DB_PASSWORD=swordfish',
    };

    const { cases } = await repository(files, { SHOP_KEY: 'a1b2c3d4e5f6a7b8c9', DB_PASSWORD: 'swordfish' }).run();

    expect(cases.a.turns[0].answer).toBe('*** ***');
  });
});

test('the report says when the judge read a conversation with a secret masked in it', async () => {
  const source = 'export default () => `It is ${process.env.SHOP_KEY}.`;';
  const files = moduleAgent(source, [ask('a', 'Hi', { expected: 'Hello.' })], { judge: { model: 'judge' } });

  const { file } = await repository(files, { ...(await fakeModel()).env, SHOP_KEY: 'hidden-shop-key' }).run();

  expect(file('comment.md')).toContain('In 1 case, a secret was masked in the conversation before the judge read it');
});
