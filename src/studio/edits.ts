import * as z from 'zod';
import { editDataset } from '../authoring/dataset-edit.js';
import { editYaml, type YamlPath } from '../authoring/yaml-edit.js';
import type { Workspace } from '../changes/workspace.js';
import { writeAtomically } from '../common/files.js';
import { looseName, placeholdersIn } from '../common/template.js';
import type { Case, Suite } from '../config/project.js';
import type { DatasetEdit, Edit } from '../report/html-studio.js';
import {
  type DatasetSource,
  datasetSource,
  findAgent,
  findSuite,
  isPublished,
  mustRead,
  type ProjectFile,
  PUBLISHED,
  readInside,
  suiteSource,
} from './project-files.js';
import { named, refuse } from './requests.js';

const text = z.string();
const position = z.int().nonnegative();
const onAgent = z.object({ agent: text, revision: text });
const onSuite = onAgent.extend({ suite: text });

export const editSchema: z.ZodType<Edit> = z.discriminatedUnion('kind', [
  onAgent.extend({ kind: z.literal('sut'), step: text, marked: z.boolean() }),
  onSuite.extend({ kind: z.literal('enable'), id: text.optional(), enabled: z.boolean() }),
  onSuite.extend({
    kind: z.literal('accept'),
    id: text,
    turn: position,
    answer: text.regex(/\S/, 'must not be empty'),
  }),
  onSuite.extend({ kind: z.literal('thread'), column: text.optional() }),
  onSuite.extend({
    kind: z.literal('dataset'),
    columns: z
      .array(z.object({ name: text, from: position.optional() }))
      .min(1)
      .max(1_000),
    changed: z.array(z.object({ row: position, column: position, value: text })),
    removed: z.array(position),
    added: z.array(z.array(text)),
  }),
]);

/** A file, and how to make its new text. */
type FileRewrite = [source: ProjectFile, rewrite: () => string | Promise<string>];

/** Sets a key. With `isDefault`, removes the key instead, unless that would also remove a comment. */
function setKey(source: ProjectFile, path: YamlPath, value: unknown, isDefault = false): string {
  const before = source.bytes.toString();
  const without = isDefault ? editYaml(before, [{ remove: path }]) : undefined;
  return without?.split('#').length === before.split('#').length
    ? without
    : editYaml(before, [{ set: path, to: value }]);
}

function findCase(suite: Suite, id: string): Case {
  return named(suite.cases, (one) => one.id, id, 'case');
}

function pathOfCase(source: ProjectFile, suite: Suite, id: string): YamlPath {
  const testCase = findCase(suite, id);
  const own = suite.cases.filter(({ file }) => file === suite.file);
  if (!own.includes(testCase))
    refuse(422, 'A row of a dataset cannot be disabled alone. Remove the row, or disable its suite.');
  if (own.length !== suiteSource(source).written.cases?.length)
    refuse(422, `${suite.file} has a case that cannot be read. Correct that first.`);
  return ['cases', own.indexOf(testCase)];
}

function editTable({ environment }: Workspace, source: DatasetSource, edit: DatasetEdit): Promise<string> {
  const { table, used, file } = source;
  const lost = used.find((column) => !edit.columns.some(({ name }) => looseName(name) === looseName(column)));
  if (lost) refuse(422, `The suite uses the column "${lost}". Change the suite before you rename or remove it.`);
  for (const { row, column } of edit.changed) {
    const cell = table.rows[row]?.cells[edit.columns[column]?.from ?? -1] ?? '';
    if (environment.mask(cell) !== cell)
      refuse(422, `A changed cell holds a secret, shown as ***. Edit it in ${file}.`);
  }
  return editDataset(source, edit);
}

/** The edit that puts an answer into the cell which `expected` reads. */
function acceptInTable(
  { table, written }: DatasetSource,
  cells: string[] | undefined,
  line: number,
  value: string,
): DatasetEdit {
  const [name = ''] = placeholdersIn(written.expected);
  const isOneColumn = /^\s*\{\{[^{}]+\}\}\s*$/.test(written.expected ?? '');
  const column = table.columns.findIndex((one) => isOneColumn && looseName(one) === looseName(name));
  if (column < 0)
    refuse(422, 'The answer has no cell to go into. Make the dataset\'s "expected" one column, such as "{{Answer}}".');
  const row = table.rows.findIndex((one) => one.line === line && one.cells.every((cell, at) => cell === cells?.[at]));
  const columns = table.columns.map((one, from) => ({ name: one, from }));
  if (row < 0) refuse(409, 'The row has changed on disk. Reload, and try again.');
  return { columns, changed: [{ row, column, value }], removed: [], added: [] };
}

async function acceptance(
  workspace: Workspace,
  suite: Suite,
  { id, turn, answer }: Extract<Edit, { kind: 'accept' }>,
): Promise<FileRewrite> {
  const { file, turns } = findCase(suite, id);
  const { cells, line } = turns[turn] ?? refuse(404, `The case has no turn ${turn + 1}. Run it again.`);
  if (file === suite.file) {
    const source = mustRead(workspace, file);
    return [source, () => setKey(source, [...pathOfCase(source, suite, id), 'turns', turn, 'expected'], answer)];
  }
  const source = await datasetSource(workspace, suite);
  return [source, () => editTable(workspace, source, acceptInTable(source, cells, line, answer))];
}

async function changeFor(workspace: Workspace, edit: Edit): Promise<FileRewrite> {
  const agent = findAgent(workspace, edit.agent);
  if (edit.kind === 'sut') {
    const { name } = named(
      agent.implementation.kind === 'steps' ? agent.implementation.steps : [],
      (step) => step.name,
      edit.step,
      'step',
    );
    const source = mustRead(workspace, agent.file);
    return [source, () => setKey(source, ['steps', name, 'sut'], edit.marked, !edit.marked)];
  }
  const suite = await findSuite(agent, edit.suite);
  if (edit.kind === 'accept') return acceptance(workspace, suite, edit);
  const source = mustRead(workspace, suite.file);
  if (edit.kind === 'enable') {
    const owner = (): YamlPath => (edit.id === undefined ? [] : pathOfCase(source, suite, edit.id));
    return [source, () => setKey(source, [...owner(), 'enabled'], edit.enabled, edit.enabled)];
  }
  const dataset = await datasetSource(workspace, suite);
  if (edit.kind === 'dataset') return [dataset, () => editTable(workspace, dataset, edit)];
  const column = edit.column === undefined ? undefined : named(dataset.table.columns, String, edit.column, 'column');
  return [source, () => setKey(source, ['dataset', 'thread'], column)];
}

/** Changes one of the user's files, unless it is no longer what the user saw. Edits must not overlap. */
export async function applyEdit(workspace: Workspace, edit: Edit): Promise<void> {
  const [source, rewrite] = await changeFor(workspace, edit);
  const refuseUnless = (revision: string | undefined): void => {
    if (revision !== edit.revision)
      refuse(
        409,
        `${source.file} has changed on disk since it was shown, so it was left as it is. Reload it, and make the change again.`,
      );
  };
  if (isPublished(workspace, source)) refuse(403, PUBLISHED);
  refuseUnless(source.revision);
  const edited = await rewrite();
  refuseUnless(readInside(workspace, source.file)?.revision);
  await writeAtomically(source.path, edited);
}
