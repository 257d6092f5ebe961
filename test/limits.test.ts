import { randomBytes } from 'node:crypto';
import { unzipSync, zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/node';
import { ask, ECHO, moduleAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

// Each of these is small on disk, and would take gigabytes if it were read before it is measured.
const env = { NODE_OPTIONS: '--max-old-space-size=256' };
const SUITE = 'bot/evals/main.yaml';
const repo = repository(moduleAgent(ECHO, []), env);

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const params = (lines) => ({ [SUITE]: `params:\n${lines.map((line) => `  ${line}\n`).join('')}` });
const multiplied = (leaf, levels) =>
  params([
    `a0: &a0 ${leaf}`,
    ...times(levels, (level) => `a${level + 1}: &a${level + 1} [${times(9, () => `*a${level}`)}]`),
  ]);
const dataset = (file, content) => ({
  [SUITE]: { dataset: { file, user: '{{q}}' }, assert: ['notEmpty'] },
  [`bot/evals/${file}`]: content,
});

async function workbook(edit) {
  const parts = unzipSync(await writeWorkbook([['q'], ['a']]).toBuffer());
  const sheet = 'xl/worksheets/sheet1.xml';
  return Buffer.from(zipSync({ ...parts, [sheet]: Buffer.from(edit(Buffer.from(parts[sheet]).toString())) }));
}

async function workbookClaiming(size) {
  const bytes = await workbook((xml) => xml + randomBytes(2 ** 18).toString('hex'));
  const ENTRY_NAME = 46;
  const UNPACKED_SIZE = 24;
  bytes.writeUInt32LE(size, bytes.lastIndexOf('xl/worksheets/sheet1.xml') - ENTRY_NAME + UNPACKED_SIZE);
  return bytes;
}

const withCell = (cell) => workbook((xml) => xml.replace('</sheetData>', `<row r="900000">${cell}</row></sheetData>`));

test.each([
  [
    'a YAML file of many values',
    () => ({ [SUITE]: `cases:\n${'  - a\n'.repeat(220_000)}` }),
    '220,000 keys and values',
  ],
  ['a large YAML file', () => ({ [SUITE]: '#'.repeat(17 * 2 ** 20) }), '16 MiB'],
  ['deep brackets', () => params([`a: ${'['.repeat(2e6)}`]), '64 levels'],
  [
    'depth through aliases',
    () => params([`a: &a ${'['.repeat(40)}${']'.repeat(40)}`, `b: ${'['.repeat(40)}*a${']'.repeat(40)}`]),
    '64 levels',
  ],
  ['aliases of empty lists', () => multiplied('[]', 12), '1,000,000 values'],
  ['aliases of a long text', () => multiplied('x'.repeat(1e6), 4), '1,000,000 values or 128 MiB'],
  ['many turns', () => ({ [SUITE]: { cases: [{ turns: times(1001, () => ({ user: 'Hi' })) }] } }), '1000 items'],
  ['many CSV rows', () => dataset('d.csv', `q\n${'a\n'.repeat(5e6)}`), '200,000 rows'],
  ['many JSON rows', () => dataset('d.json', `[${'{"q":"a"},'.repeat(1e6)}{}]`), '200,000 rows'],
  ['many CSV columns', () => dataset('d.csv', `q,${times(1e5, (index) => `c${index}`)}\na\n`), '1,000 columns'],
  [
    'a new key in every row',
    () => dataset('d.jsonl', times(4e4, (index) => `{"q":"a","k${index}":1}\n`).join('')),
    '1,000 columns',
  ],
  [
    'short rows under a wide header',
    () => dataset('d.csv', `q,${times(900, (index) => `c${index}`)}\n${'a\n'.repeat(2e4)}`),
    '10,000,000 cells',
  ],
  [
    'a far cell in a workbook',
    async () => dataset('d.xlsx', await withCell('<c r="XFD900000"><v>1</v></c>')),
    '10,000,000 cells',
  ],
  ['a workbook that unpacks to much', async () => dataset('d.xlsx', await workbookClaiming(2 ** 27 + 1)), '128 MiB'],
])('the limit is named for %s', async (_, files, limit) => {
  const { code, stderr } = await repo.write(await files()).greenroom(['validate']);

  expect(stderr).toMatch(new RegExp(`^bot/evals/\\S+:\\d+: .*the limit of ${limit}.*\\. \\w+.*\\.\n`));
  expect(code).toBe(2);
});

test('a far cell that is only formatted does not count', async () => {
  repo.write(dataset('d.xlsx', await withCell('<c r="XFD900000" s="0"/>')));

  expect((await repo.greenroom(['validate'])).stdout).toContain('1 case');
});

test('aliases and merges within the limits mean what they name', async () => {
  const suite = `
cases:
  - &first
    id: first
    params: { version: &version 1.10 }
    turns: [{ user: *version, assert: [notEmpty] }]
  - { <<: *first, id: second }
`;
  const { cases } = await repository(moduleAgent(ECHO, suite)).run();

  expect(cases.first).toMatchObject({ params: { version: 1.1 }, turns: [{ answer: '1.10' }] });
  expect(cases.second).toMatchObject({ params: { version: 1.1 }, status: 'passed' });
});

test('tool calls count towards the size of a reply', async () => {
  const source = "export default () => ({ answer: 'Hi', toolCalls: [{ name: 'read', result: 'x'.repeat(5e6) }] });";

  const { cases } = await repository(moduleAgent(source, [ask('hi', 'Hi', { assert: ['notEmpty'] })]), env).run();

  expect(cases.hi.error).toContain('the limit of 4 MiB');
});

test('a process that only ever logs meets its timeout', async () => {
  const { cases } = await repository({
    'bot/greenroom.agent.yaml': { command: 'node flood.cjs', keepAlive: true, timeout: 0.5 },
    'bot/flood.cjs': "const flood = () => process.stdout.write('.\\n'.repeat(1e6), flood);\nflood();",
    [SUITE]: { cases: [ask('hi', 'Hi', { assert: ['notEmpty'] })] },
  }).run();

  expect(cases.hi.error).toContain('timed out');
});
