import { stringify } from 'csv-stringify/sync';
import type { CaseResult, Results } from '../results/conclusions.js';
import { scoredTurns, suiteKey } from '../results/results.js';
import type { AssertionResult } from '../results/scores.js';
import { assertionScore } from '../verdict/dimensions.js';

const ROWS_PER_CHUNK = 500;
// Every cell is quoted, or a spreadsheet that splits on semicolons could run part of a cell as a formula.
const CSV_OPTIONS = { escape_formulas: true, quoted: true, record_delimiter: 'windows' } as const;
const LEADING = ['agent', 'suite', 'case', 'row', 'status', 'change'];
const TRAILING = ['score', 'error'];

/** One group of a row's cells, by heading. The second group is the dataset's own columns. */
type Cells = Map<string, string>;

function assertionHeading({ position, type }: AssertionResult): string {
  return `assert ${position + 1}: ${type}`;
}

function* rowsOf(testCase: CaseResult, columns: string[]): Generator<Cells[]> {
  const { agent, suite, id, status, change = '', error = '' } = testCase;
  const turns = scoredTurns(testCase.attempts[testCase.shown ?? -1]);
  for (const [index, { cells, line }] of testCase.script.entries()) {
    if (!cells) continue;
    const turn = turns[index];
    const named = (headings: string[], values: string[]): Cells =>
      new Map(headings.map((heading, at) => [heading, values[at] ?? '']));
    yield [
      named(LEADING, [agent, suite, id, String(line), status, change]),
      named(columns, cells),
      new Map(turn?.steps?.map(({ name, answer }) => [`step ${name}`, answer])),
      named(['answer'], [turn?.answer ?? '']),
      new Map(
        turn?.assertions?.map((assertion) => [
          assertionHeading(assertion),
          assertion.passed === undefined ? '' : assertion.passed ? 'pass' : 'fail',
        ]),
      ),
      new Map(Object.entries(turn?.dimensions ?? {}).map(([dimension, { score }]) => [dimension, String(score)])),
      named(TRAILING, [String((turn && !error ? assertionScore(turn) : undefined) ?? ''), error]),
    ];
  }
}

/** `results.csv`: a row for each row of each dataset. */
export function* renderGrid({ suites, cases }: Results): Generator<string> {
  const columnsBySuite = new Map(suites.map(({ agent, name, columns }) => [suiteKey(agent, name), columns ?? []]));
  function* allRows(): Generator<Cells[]> {
    for (const testCase of cases)
      yield* rowsOf(testCase, columnsBySuite.get(suiteKey(testCase.agent, testCase.suite)) ?? []);
  }
  const groups: Set<string>[] = [];
  for (const row of allRows()) {
    row.forEach((cells, group) => {
      groups[group] ??= new Set();
      for (const heading of cells.keys()) groups[group].add(heading);
    });
  }
  const headings = groups.map((group) => [...group]);
  const ours = new Set(headings.filter((_, group) => group !== 1).flat());
  const header = headings.flatMap((names, group) =>
    names.map((name) => (group === 1 && ours.has(name) ? `${name} (input)` : name)),
  );
  yield stringify([header], { ...CSV_OPTIONS, bom: true });

  let chunk: string[][] = [];
  for (const row of allRows()) {
    chunk.push(headings.flatMap((names, group) => names.map((name) => row[group]?.get(name) ?? '')));
    if (chunk.length < ROWS_PER_CHUNK) continue;
    yield stringify(chunk, CSV_OPTIONS);
    chunk = [];
  }
  yield stringify(chunk, CSV_OPTIONS);
}
