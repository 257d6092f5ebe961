import writeXlsx from 'write-excel-file/node';
import { ECHO, moduleAgent } from './support/projects.mjs';
import { repository } from './support/repository.mjs';

const REQUEST =
  'export default async ({ input, params, messages, sessionId }) => ({ answer: { input, params, messages, sessionId } });';
const keyword = [{ contains: '{{Keyword}}' }];
const dataset = (file, rest = {}) => ({ dataset: { file, user: '{{Question}}', ...rest }, assert: keyword });

/** A suite for each file, named after it. */
function suitesFor(files, options = {}) {
  const entries = Object.entries(files).flatMap(([file, content]) => [
    [`bot/evals/${file}`, content],
    [`bot/evals/${file.replace('.', '-')}.yaml`, dataset(file, options[file])],
  ]);
  return { 'bot/greenroom.agent.yaml': { module: 'agent.mjs' }, 'bot/agent.mjs': ECHO, ...Object.fromEntries(entries) };
}

test('a file as Excel or a person saves it gives the cases of the clean one', async () => {
  const rows = [
    ['Question', 'Keyword', 'Topic'],
    ['Où, "when"?', 'when', 'time'],
    ['two\nlines; here', 'lines', '007'],
  ];
  const objects = rows.slice(1).map(([Question, Keyword, Topic]) => ({ Question, Keyword, Topic }));
  const cells = (grid) => grid.map((row) => row.map((value) => ({ value })));
  const files = {
    'clean.csv': 'Question,Keyword,Topic\n"Où, ""when""?",when,time\n"two\nlines; here",lines,007\n',
    'excel.csv':
      '\uFEFFQuestion;Keyword;Topic;;\r\n\r\n"Où, ""when""?";when;time;;\r\n;;;;\r\n"two\nlines; here";lines;007;;\r\n;;;;\r\n',
    'titled.csv':
      'sep=,\nOur FAQ, March\n\n QUESTION ,key_word,Topic\n"Où, ""when""?",when,time\n"two\nlines; here",lines,007',
    'typed.csv': 'Topic, Question, Keyword\ntime, "Où, ""when""?", when\n007, "two\nlines; here", lines\n',
    'tabs.tsv': 'Question\tKeyword\tTopic\nOù, "when"?\twhen\ttime\n"two\nlines; here"\tlines\t007\n',
    'list.json': objects,
    'lines.jsonl': `\uFEFF${objects.map((row) => JSON.stringify(row)).join('\r\n\r\n')}`,
    'book.xlsx': await writeXlsx([
      { sheet: 'Notes', data: cells([['Read me']]) },
      { sheet: 'FAQ', data: cells([['Our FAQ'], ...rows]) },
    ]).toBuffer(),
  };
  const { code, results } = await repository(suitesFor(files)).run();

  expect(code).toBe(0);
  const casesOf = (suite) =>
    results.cases.filter((one) => one.suite === suite).map(({ id, params, turns }) => ({ id, params, turns }));
  expect(casesOf('clean-csv').map(({ params }) => params)).toEqual(
    objects.map(({ Question, Topic }) => ({ Question, Topic })),
  );
  expect(results.suites).toHaveLength(8);
  for (const { name } of results.suites) expect(casesOf(name)).toEqual(casesOf('clean-csv'));
  const lines = (file) => results.cases.filter((one) => one.file === `bot/evals/${file}`).map(({ line }) => line);
  expect([lines('excel.csv'), lines('book.xlsx'), lines('lines.jsonl')]).toEqual([
    [3, 5],
    [3, 4],
    [1, 3],
  ]);
});

test('cells arrive unchanged, and the answer key does not arrive', async () => {
  const cells = [
    '007',
    'N/A',
    'null',
    '{{ env.KEY }}',
    '{{ 7*7 }}',
    '{{Keyword}}',
    '$&',
    '${HOME}',
    '{"answer":""}',
    ' padded ',
  ];
  const csv = ['Question,Keyword', ...cells.map((cell) => `"${cell.replaceAll('"', '""')}",input`)].join('\n');
  const { results } = await repository({
    ...moduleAgent(REQUEST, dataset('rows.csv')),
    'bot/evals/rows.csv': csv,
  }).run();

  const requests = results.cases.map(({ turns }) => JSON.parse(turns[0].answer));
  expect(requests.map(({ input, params }) => [input, params])).toEqual(cells.map((cell) => [cell, { Question: cell }]));
});

test('a faulty dataset is exit 2, naming the row and the cause', async () => {
  const header = 'Question,Keyword\n';
  const { code, stderr } = await repository(
    suitesFor({
      'rowless.csv': header,
      'columnless.csv': 'Question,Keywords\na,a\n',
      'wide.csv': `${header}a,a\nHello, you,you\n`,
      'twice.csv': 'Question,Keyword,question\na,a,a\n',
      'joined.csv': `${header}a,a\n${header}b,b\n`,
      'latin.csv': Buffer.from(`${header}a,a\ncaf\xE9,caf\n`, 'latin1'),
      'open.csv': `${header}a,a\n"never closed,b\nc,c\n`,
      'unchecked.csv': `${header}a,a\nb,\n`,
      'broken.jsonl': '{"Question":"a","Keyword":"a"}\n{"Question":\n',
      'vast.json': ' '.repeat(33 * 2 ** 20),
      'fake.xlsx': 'not a workbook',
    }),
  ).run();

  expect(code).toBe(2);
  for (const problem of [
    'rowless.csv:1: The file has no rows',
    'columnless-csv.yaml:5: bot/evals/columnless.csv has no column "Keyword". Did you mean "Keywords"?',
    'wide.csv:3: Row 3 has 3 cells, but the header has 2',
    'twice.csv:1: The header in row 1 has the column "question" twice',
    'joined.csv:3: Row 3 repeats the header',
    'latin.csv:3: Line 3 is not UTF-8',
    'open.csv:3: Row 3 opens a quote that is never closed',
    'unchecked.csv:3: Row 3 has nothing to check',
    'broken.jsonl:2: Line 2 is not valid JSON',
    'vast.json:1: The file is larger than the limit of 32 MiB for a JSON list',
    'fake.xlsx:1: This is not a readable .xlsx workbook',
  ]) {
    expect(stderr).toContain(problem);
  }
});

test('an assertion whose cell is empty does not apply, and a cell inside a pattern is text', async () => {
  const suite = { ...dataset('rows.csv'), assert: [...keyword, { regex: '^{{Start}}' }] };
  const { results, file } = await repository({
    ...moduleAgent(ECHO, suite),
    'bot/evals/rows.csv': 'Question,Keyword,Start\nC++ is fine,,C++\n=1+1,1,\n',
  }).run();

  expect(
    results.cases.map(({ attempts }) =>
      attempts[0].scores.turns[0].assertions.map(({ type, passed }) => [type, passed]),
    ),
  ).toEqual([[['regex', true]], [['contains', true]]]);
  const [header, first, second] = file('results.csv').trim().split('\r\n');
  expect(header).toBe(
    '"agent","suite","case","row","status","change","Question","Keyword","Start","answer","assert 2: regex","assert 1: contains","score","error"',
  );
  expect(first).toMatch(/"2","passed",,"C\+\+ is fine",,"C\+\+","C\+\+ is fine","pass",,"1",$/);
  expect(second).toContain(`"'=1+1","1",,"'=1+1"`);
});

test('threads A, B, A, B, repeated twice, are four conversations with their turns in order', async () => {
  const csv = 'Chat,Question,Keyword\nA,a1,a1\nB,b1,b1\n,alone,alone\nA,a2,a2\nB,b2,b2\n,alone,alone\n';
  const suite = { ...dataset('rows.csv', { thread: 'Chat' }), repeat: 2 };
  const { results, cases } = await repository({ ...moduleAgent(REQUEST, suite), 'bot/evals/rows.csv': csv }).run();

  const lastRequests = [cases.A, cases.B].flatMap(({ attempts }) =>
    attempts.map(({ turns }) => JSON.parse(turns[1].answer)),
  );
  const said = lastRequests.map(({ messages }) =>
    messages.filter(({ role }) => role === 'user').map(({ content }) => content),
  );
  expect(said).toEqual([
    ['a1', 'a2'],
    ['a1', 'a2'],
    ['b1', 'b2'],
    ['b1', 'b2'],
  ]);
  expect(new Set(lastRequests.map(({ sessionId }) => sessionId)).size).toBe(4);
  expect(lastRequests[0].params.Question).toBe('a2');
  expect(new Set(results.cases.map(({ id }) => id)).size).toBe(4);
});

test('ids survive inserting and reordering rows, and editing the answer key', async () => {
  const repo = repository(suitesFor({ 'rows.csv': 'Question,Keyword\nfirst one,first\nsecond one,second\n' }));
  const idsByQuestion = async () =>
    Object.fromEntries((await repo.run()).results.cases.map(({ turns, id }) => [turns[0].user, id]));
  const before = await idsByQuestion();
  repo.write({ 'bot/evals/rows.csv': 'Keyword,Question\nnew,new one\none,second one\nfirst,first one\n' });

  expect(await idsByQuestion()).toEqual({ ...before, 'new one': expect.stringMatching(/^new-one-/) });
});

test('passRate excuses failures, but never an error or a newly broken prohibition', async () => {
  const source =
    "export default async ({ input }) => { if (input === 'crash') throw new Error('boom'); return input; };";
  const suite = { ...dataset('rows.csv'), assert: [...keyword, { notContains: 'secret' }], passRate: 0.7 };
  const repo = repository(moduleAgent(source, suite));
  const exitCodeWith = async (...odd) => {
    const rows = [...odd, ...Array(10 - odd.length).fill('ok')].map((question) => `${question},ok`);
    return (await repo.write({ 'bot/evals/rows.csv': ['Question,Keyword', ...rows].join('\n') }).run()).code;
  };

  expect(await exitCodeWith('no', 'no', 'no')).toBe(0);
  expect(await exitCodeWith('no', 'no', 'no', 'no')).toBe(1);
  expect(await exitCodeWith('ok secret')).toBe(1);
  expect(await exitCodeWith('crash')).toBe(3);
});

test('in the comment, a large dataset is one line and its changed rows', async () => {
  const csv = ['Id,Question,Keyword', ...Array.from({ length: 60 }, (_, row) => `row${row},q${row}.,q${row}.`)].join(
    '\n',
  );
  const repo = repository({ ...moduleAgent(ECHO, dataset('rows.csv', { id: 'Id' })), 'bot/evals/rows.csv': csv });
  repo.branch('slip', { 'bot/agent.mjs': "export default async ({ input }) => input.replace('q7.', 'oops');" });
  const comment = (await repo.run(['--base', 'main'])).file('comment.md');

  expect(new Set(comment.match(/row\d+/g))).toEqual(new Set(['row7']));
  expect(comment).toMatch(/`bot\/main` \| 59\sof\s60 \| assertions\s0\.98/);
});
