import { groupBy } from '../common/collections.js';
import { LIMITS } from '../common/limits.js';
import { fill, type Lookup, lookupIn, looseName, placeholdersIn } from '../common/template.js';
import { didYouMean, listSome } from '../common/text.js';
import { isChecked, readNow } from './check-case.js';
import { readTable } from './dataset/formats.js';
import type { Row, Table } from './dataset/table.js';
import type { Case, Turn } from './project.js';
import { fillAssertions, isLeftBlank } from './read-assertions.js';
import type { WrittenDataset } from './schema/suite.js';
import type { SuiteScope } from './suite-scope.js';
import type { YamlPlace } from './yaml-place.js';

/** A name that must be a column or a param. A column used only for checks (`checkOnly`) is not sent to the agent. */
interface Use {
  name: string;
  place: YamlPlace;
  checkOnly: boolean;
}

function usesOf(dataset: WrittenDataset, { place, written, assertions, agent }: SuiteScope): Use[] {
  const uses = (names: (string | undefined)[], at: YamlPlace, checkOnly: boolean): Use[] =>
    names.flatMap((name) => (name === undefined ? [] : [{ name, place: at, checkOnly }]));
  return [
    ...uses(placeholdersIn(dataset.user), place.at('dataset', 'user'), false),
    ...uses([dataset.id], place.at('dataset', 'id'), false),
    ...uses([dataset.thread], place.at('dataset', 'thread'), false),
    ...uses(placeholdersIn(written.now), place.at('now'), false),
    ...uses(agent.requiredParams, place.at('dataset'), false),
    ...uses(placeholdersIn(dataset.expected), place.at('dataset', 'expected'), true),
    ...uses(placeholdersIn(written.criteria), place.at('criteria'), true),
    ...assertions.flatMap((template) => uses(template.placeholders, template.place, true)),
  ];
}

class DatasetCases {
  /** The column names as the suite spells them, so that the header's case and spacing do not matter. */
  readonly columns: string[];
  private readonly positions = new Map<string, number>();
  private readonly paramColumns: [name: string, position: number][];
  private readonly inSuiteParams: Lookup;
  private readonly expectedPlaceholders: string[];

  constructor(
    private readonly dataset: WrittenDataset,
    private readonly scope: SuiteScope,
    private readonly file: string,
    table: Table,
    uses: Use[],
  ) {
    const usesOfColumn = table.columns.map((column) =>
      uses.filter(({ name }) => looseName(name) === looseName(column)),
    );
    this.columns = table.columns.map((column, position) => usesOfColumn[position]?.[0]?.name ?? column);
    usesOfColumn.forEach((used, position) => {
      for (const { name } of used) this.positions.set(name, position);
    });
    this.paramColumns = this.columns.flatMap((name, position): [string, number][] => {
      const used = usesOfColumn[position] ?? [];
      return used.length > 0 && used.every(({ checkOnly }) => checkOnly) ? [] : [[name, position]];
    });
    this.inSuiteParams = lookupIn(scope.written.params ?? {});
    this.expectedPlaceholders = placeholdersIn(dataset.expected);
  }

  knows(name: string): boolean {
    return this.positions.has(name) || this.inSuiteParams(name) !== undefined;
  }

  cell({ cells }: Row, column: string | undefined): string {
    return cells[this.positions.get(column ?? '') ?? -1]?.trim() ?? '';
  }

  async caseOf([first, ...later]: [Row, ...Row[]]): Promise<Case> {
    const { scope, dataset } = this;
    const lookup = this.lookupIn(first);
    const applies = (template: string): boolean => !isLeftBlank(placeholdersIn(template), lookup);
    const { now, criteria = [], hooks = {}, enabled = true } = scope.written;
    const turns = [await this.turnOf(first)];
    for (const row of later) turns.push({ ...(await this.turnOf(row)), params: this.paramsOf(row) });
    const testCase: Case = {
      agent: scope.agent.name,
      suite: scope.name,
      id: this.cell(first, dataset.id) || this.cell(first, dataset.thread),
      agentFolder: scope.agent.folder,
      suiteFile: scope.place.file,
      file: this.file,
      line: first.line,
      enabled,
      params: this.paramsOf(first),
      now: readNow(now && applies(now) ? fill(now, lookup) : undefined, (message) => this.report(first, message)),
      criteria: criteria.filter(applies).map((criterion) => fill(criterion, lookup)),
      turns,
      snapshot: scope.snapshot,
      hooks,
      settings: scope.cascade.settings,
    };
    if (turns.length > LIMITS.turns)
      this.report(first, `This thread has more than the limit of ${LIMITS.turns} turns. Split it.`);
    if (enabled && !turns.some((turn) => isChecked(turn, testCase))) {
      this.report(
        first,
        `Row ${first.line} has nothing to check. Fill in the cells that "expected" or an assertion uses, or remove the row.`,
      );
    }
    return testCase;
  }

  private lookupIn({ cells }: Row): Lookup {
    return (name) => cells[this.positions.get(name) ?? -1] ?? this.inSuiteParams(name);
  }

  private paramsOf({ cells }: Row): Record<string, unknown> {
    return {
      ...this.scope.written.params,
      ...Object.fromEntries(this.paramColumns.map(([name, position]) => [name, cells[position]])),
    };
  }

  private async turnOf(row: Row): Promise<Turn> {
    const { dataset } = this;
    const lookup = this.lookupIn(row);
    const hasExpected = dataset.expected !== undefined && !isLeftBlank(this.expectedPlaceholders, lookup);
    return {
      user: fill(dataset.user, lookup),
      expected: hasExpected ? fill(dataset.expected ?? '', lookup) : undefined,
      assertions: await fillAssertions(this.scope.assertions, lookup, (message) => this.report(row, message)),
      line: row.line,
      cells: row.cells,
    };
  }

  private report({ line }: Row, message: string): undefined {
    this.scope.place.reader.report({ file: this.file, line, message });
  }
}

/** A case's id is empty where neither the id nor the thread column gives one. */
export async function readDataset(
  dataset: WrittenDataset,
  scope: SuiteScope,
): Promise<{ file: string; columns: string[]; cases: Case[] } | undefined> {
  const { reader } = scope.place;
  const file = scope.place.at('dataset', 'file').existing(dataset.file);
  if (!file) return undefined;
  scope.files.add(file);
  const uses = usesOf(dataset, scope);
  const request = { wanted: uses.map(({ name }) => name), sheet: dataset.sheet };
  const table = await reader.attempt(file, () => readTable(file, { bytes: reader.bytes(file), ...request }));
  if (!table) return undefined;

  const source = new DatasetCases(dataset, scope, file, table, uses);
  const unknown = uses.filter(({ name }) => !source.knows(name));
  for (const { name, place } of unknown) {
    place.report(
      `${file} has no column "${name}". ${didYouMean(name, table.columns)} Its columns: ${listSome(table.columns, 12)}.`,
    );
  }
  if (unknown.length > 0) return undefined;

  const threads = groupBy(table.rows, (row) => source.cell(row, dataset.thread) || row);
  const cases: Case[] = [];
  for (const rows of threads.values()) cases.push(await source.caseOf(rows as [Row, ...Row[]]));
  return { file, columns: source.columns, cases };
}
