import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import writeWorkbook from 'write-excel-file/node';
import { editDataset } from '../src/authoring/dataset-edit.js';
import { readTable } from '../src/config/dataset/formats.js';
import { ECHO, moduleAgent } from './support/projects.mjs';
import { Repository, repository, scratchFolder } from './support/repository.mjs';
import { serveProject } from './support/service.mjs';

const SUITE = `# Refunds
cases:
  - id: first # the usual one
    turns:
      - user: hello
        expected: old   # keep this

  - id: second
    turns: [{ user: bye, expected: bye }]
`.replaceAll('\n', '\r\n');
const WORKFLOW = `steps:
  draft: { module: ../bot/agent.mjs } # scaffolding
  polish:
    module: ../bot/agent.mjs
    input: "{{steps.draft}}"
dimensions: [similarity]
`;
const SECRET = 'secret-in-a-cell-4711';

const repo = repository(
  {
    ...moduleAgent(ECHO, SUITE, { dimensions: ['similarity'] }),
    'flow/greenroom.agent.yaml': WORKFLOW,
    'flow/evals/main.yaml': SUITE,
  },
  { SHOP_API_KEY: SECRET },
);
const { call } = await serveProject(repo);

beforeEach(() => {
  repo.git('checkout', '--quiet', '.');
  repo.git('clean', '-fdq');
});

async function suiteView(suite) {
  const { agents } = (await call(`studio/project?agent=bot&suite=${suite}`)).body;
  return agents[0].suites.find(({ name }) => name === suite);
}

async function editSuite(suite, edit) {
  return call('studio/edit', { agent: 'bot', suite, revision: (await suiteView(suite)).revision, ...edit });
}

/** Writes a dataset and opens it. `edit` sends changes against what was opened. */
async function openDataset(file, content) {
  const yaml = `dataset:\n  file: ${file} # the data\n  user: "{{Q}}"\n  expected: "{{A}}"\n`;
  repo.write({ 'bot/evals/data.yaml': yaml, ...(content && { [`bot/evals/${file}`]: content }) });
  const { status, body: view } = await call('studio/dataset?agent=bot&suite=data');
  const unchanged = {
    columns: view.columns?.map((name, from) => ({ name, from })),
    changed: [],
    removed: [],
    added: [],
  };
  const edit = (changes) =>
    call('studio/edit', {
      kind: 'dataset',
      agent: 'bot',
      suite: 'data',
      revision: view.revision,
      ...unchanged,
      ...changes,
    });
  return { status, view, edit, yaml, text: () => repo.read(`bot/evals/${file}`) };
}

describe('editing a dataset', () => {
  const rowEdits = { changed: [{ row: 0, column: 1, value: 'x;"y"' }], removed: [1], added: [['new', 'row', '8']] };
  const columnEdits = {
    columns: [{ name: 'Q', from: 0 }, { name: 'A', from: 1 }, { name: 'Note' }],
    changed: [{ row: 2, column: 2, value: 'n' }],
  };

  test.each([
    [
      'data.csv',
      '\uFEFFTitle;;\r\n\r\nQ; A ;N\r\n"a";b;007\r\nc;d;2\r\n;;\r\n"e\r\nf";5" nail;3',
      '\uFEFFTitle;;\r\n\r\nQ; A ;N\r\n"a";"x;""y""";007\r\n;;\r\n"e\r\nf";5" nail;3\r\nnew;row;8',
      '\uFEFFTitle;;\r\n\r\nQ; A ;Note\r\n"a";b;\r\nc;d;\r\n;;\r\n"e\r\nf";5" nail;n',
    ],
    [
      'data.tsv',
      'Q\tA\tN\na\tb\t1\nc\td\ne\tf\t3\n\n',
      'Q\tA\tN\na\t"x;""y"""\t1\ne\tf\t3\nnew\trow\t8\n\n',
      'Q\tA\tNote\na\tb\t\nc\td\t\ne\tf\tn\n\n',
    ],
    [
      'data.jsonl',
      '{"Q":"\\u0061","A":"b","N":1.50}\r\n{"Q":"c","A":"d"}\r\n{ "Q": "e", "A": "f", "N": [3] }\r\n',
      '{"Q":"\\u0061","A":"x;\\"y\\"","N":1.50}\r\n{ "Q": "e", "A": "f", "N": [3] }\r\n{ "Q": "new", "A": "row", "N": 8 }\r\n',
      '{"Q":"\\u0061","A":"b","Note":""}\r\n{"Q":"c","A":"d","Note":""}\r\n{ "Q": "e", "A": "f", "Note": "n" }\r\n',
    ],
    [
      'data.json',
      '{"v": 1, "rows": [\n\t{"Q": "a", "A": "b", "N": 1},\n\t{"Q": "c", "A": "d"},\n\t{"Q": "e", "A": "f", "N": 3}\n]}',
      '{"v": 1, "rows": [\n\t{"Q": "a", "A": "x;\\"y\\"", "N": 1},\n\t{"Q": "e", "A": "f", "N": 3},\n\t{"Q": "new", "A": "row", "N": 8}\n]}',
      '{"v": 1, "rows": [\n\t{"Q": "a", "A": "b", "Note": ""},\n\t{"Q": "c", "A": "d", "Note": ""},\n\t{"Q": "e", "A": "f", "Note": "n"}\n]}',
    ],
  ])('changes only what was edited in %s', async (file, before, afterRows, afterColumns) => {
    for (const [changes, after] of [
      [rowEdits, afterRows],
      [columnEdits, afterColumns],
    ]) {
      const { edit, text } = await openDataset(file, before);
      expect(await edit(changes)).toMatchObject({ status: 200 });
      expect(text()).toBe(after);
    }
  });

  test('a table typed with a space after each separator keeps its other cells', async () => {
    const text = 'Q, A, B\na, "b, c", d\n';
    const request = { bytes: Buffer.from(text), wanted: ['Q', 'A'] };
    const columns = ['Q', 'A', 'B'].map((name, from) => ({ name, from }));
    const edit = { columns, changed: [{ row: 0, column: 2, value: 'e,f' }], removed: [], added: [] };

    expect(await editDataset({ file: 'd.csv', ...request, table: await readTable('d.csv', request) }, edit)).toBe(
      'Q, A, B\na, "b, c", "e,f"\n',
    );
  });

  test('any text can go into a cell of any format', async () => {
    const value = fc.string({ unit: fc.constantFrom('a', '1', ' ', ',', '"', '\t', '\n', '\r', '\\', 'é', '{', '}') });
    const files = fc.constantFrom(
      ['d.csv', 'Q,A\na,b\n'],
      ['d.csv', 'Q, A\na, b\n'],
      ['d.tsv', '"Q"\t"A"\ra\t"b"'],
      ['d.jsonl', '{"Q":"a","A":1}'],
      ['d.json', '[{"Q":"a","A":null}]'],
    );
    await fc.assert(
      fc.asyncProperty(files, value, value, async ([file, text], changed, added) => {
        const request = { bytes: Buffer.from(text), wanted: ['Q', 'A'] };
        const edited = await editDataset(
          { file, ...request, table: await readTable(file, request) },
          {
            columns: [
              { name: 'Q', from: 0 },
              { name: 'A', from: 1 },
            ],
            changed: [{ row: 0, column: 1, value: changed }],
            removed: [],
            added: [['z', added]],
          },
        );
        const { rows } = await readTable(file, { ...request, bytes: Buffer.from(edited) });
        expect(rows.map(({ cells }) => cells)).toEqual([
          ['a', changed],
          ['z', added],
        ]);
      }),
      { seed: 20270102, numRuns: 300, examples: [[['d.jsonl', '{"Q":"a","A":1}'], '{\n}', '{\r}']] },
    );
  });

  test('a file that changed on disk is never overwritten, nor is one edit lost to another', async () => {
    const { edit, text } = await openDataset('data.csv', 'Q,A\na,b\n');
    const replies = await Promise.all(['one', 'two'].map((value) => edit({ changed: [{ row: 0, column: 1, value }] })));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);

    repo.write({ 'bot/evals/data.csv': 'Q,A\nby,hand\n' });
    expect(await edit({ added: [['c', 'd']] })).toMatchObject({ status: 409 });
    expect(text()).toBe('Q,A\nby,hand\n');
  });

  test.each([
    [
      'removing a column that the suite uses',
      { columns: [{ name: 'Q', from: 0 }] },
      'uses the column "A". Change the suite',
    ],
    [
      'two columns of one name',
      { columns: [{ name: 'Q', from: 0 }, { name: 'A', from: 1 }, { name: 'q' }] },
      'a name of its own',
    ],
    ['removing every row', { removed: [0] }, 'at least one row'],
    ['a row that is not there', { removed: [7] }, 'that the dataset lacks'],
    ['replacing a masked cell', { changed: [{ row: 0, column: 1, value: '***!' }] }, 'holds a secret'],
  ])('refuses %s', async (_, changes, message) => {
    const { view, edit, text } = await openDataset('data.csv', `Q,A\na,${SECRET}\n`);

    expect(view.rows).toEqual([['a', '***']]);
    expect(await edit(changes)).toEqual({ status: 422, body: { message: expect.stringContaining(message) } });
    expect(text()).toBe(`Q,A\na,${SECRET}\n`);
  });

  test('a workbook is shown read-only', async () => {
    const { view, edit } = await openDataset(
      'data.xlsx',
      await writeWorkbook([
        ['Q', 'A'],
        ['a', 'b'],
      ]).toBuffer(),
    );

    expect(view).toMatchObject({ rows: [['a', 'b']], readOnly: expect.stringContaining('formatting') });
    expect((await edit({ added: [['c', 'd']] })).status).toBe(422);
  });

  test('a link that leads out of the project is neither shown nor written through', async () => {
    const outside = new Repository(scratchFolder()).write({ 'data.csv': 'Q,A\nelsewhere,b\n' });
    symlinkSync(outside.path('data.csv'), repo.path('bot/evals/link.csv'));
    const { status, edit } = await openDataset('link.csv');

    expect([status, (await edit({ revision: '', columns: [{ name: 'Q' }] })).status]).toEqual([403, 403]);
    expect(JSON.stringify(await call('studio/project'))).not.toContain('elsewhere');
  });

  test('marks the thread column, and accepts an answer into its cell', async () => {
    const { view, yaml, text } = await openDataset('data.csv', 'T,Q,A\n1,a,b\n2,c,d\n1,e,f\n');
    await editSuite('data', { kind: 'thread', column: 'T' });
    await editSuite('data', { kind: 'accept', id: '1', turn: 1, answer: 'yes, so', revision: view.revision });

    expect(repo.read('bot/evals/data.yaml')).toBe(`${yaml}  thread: T\n`);
    expect(text()).toBe('T,Q,A\n1,a,b\n2,c,d\n1,e,"yes, so"\n');
    await editSuite('data', { kind: 'thread' });
    expect(repo.read('bot/evals/data.yaml')).toBe(yaml);
  });
});

test('disables and enables a case, and accepts an answer, around the comments', async () => {
  await editSuite('main', { kind: 'enable', id: 'second', enabled: false });
  expect((await suiteView('main')).cases.map(({ enabled }) => enabled)).toEqual([true, false]);

  await editSuite('main', { kind: 'enable', id: 'second', enabled: true });
  await editSuite('main', { kind: 'accept', id: 'first', turn: 0, answer: 'hello' });
  expect(repo.read('bot/evals/main.yaml')).toBe(SUITE.replace('old', 'hello'));
});

test('marks the system under test of a workflow', async () => {
  const flow = async () => (await call('studio/project')).body.agents[1];
  await call('studio/edit', {
    kind: 'sut',
    agent: 'flow',
    step: 'polish',
    marked: true,
    revision: (await flow()).revision,
  });

  expect(repo.read('flow/greenroom.agent.yaml')).toBe(WORKFLOW.replace('dimensions', '    sut: true\ndimensions'));
  expect((await flow()).workflow.steps).toMatchObject([
    { needs: [], marked: false },
    { needs: ['draft'], marked: true },
  ]);
});

test('publishes a version, which cannot be edited', async () => {
  await openDataset('data.csv', 'Q,A\na,b\n');

  expect((await call('studio/publish', { agent: 'bot', suite: 'data' })).body).toMatchObject({ version: 1 });
  expect((await call('studio/dataset?agent=bot&suite=data@1')).body.readOnly).toContain('never changes');
  expect((await editSuite('data@1', { kind: 'enable', enabled: false })).status).toBe(403);
});
