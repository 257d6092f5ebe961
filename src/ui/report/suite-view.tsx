import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatCount } from '../../common/text.js';
import { suiteChanges } from '../../report/suite-change.js';
import { countsLine } from '../../report/summary.js';
import type { SuiteResult } from '../../results/conclusions.js';
import { inScope, type Listed, markOfGroup } from '../listing.js';
import { Heading, type Parent } from '../parts/basics.js';
import { CellText, type Column, Grid } from '../parts/grid.js';
import { caseResultColumns, statusColumn, turnResultColumns, widthFor } from '../parts/result-columns.js';
import { linkToCase, type Route } from '../route.js';

const SAMPLE_ROWS = 50;

interface CaseRow {
  listed: Listed;
}

interface TurnRow extends CaseRow {
  turn: number;
}

function openCase({ listed }: CaseRow): void {
  location.hash = linkToCase(listed);
}

export function CaseGrid({ cases, sort }: { cases: Listed[]; sort?: string }): JSX.Element {
  const rows = useMemo(() => cases.map((listed) => ({ listed })), [cases]);
  const columns = useMemo(
    (): Column<CaseRow>[] => [
      statusColumn(),
      {
        key: 'case',
        label: 'Case',
        width: 160,
        value: ({ listed }) => listed.id,
        render: ({ listed }) => (
          <b>
            <CellText text={listed.id} />
          </b>
        ),
      },
      { key: 'user', label: 'Opens with', width: 230, value: ({ listed }) => listed.script[0]?.user },
      { key: 'turns', label: 'Turns', width: 64, value: ({ listed }) => listed.script.length },
      ...caseResultColumns(rows),
    ],
    [rows],
  );
  const keyOf = ({ listed }: CaseRow): string => listed.id;
  return <Grid label="Cases" columns={columns} rows={rows} keyOf={keyOf} sort={sort} onOpen={openCase} />;
}

/** Columns used in the user's message or the expected answer come before the results, and the others after them. */
function datasetColumns(names: string[], rows: TurnRow[]): Column<TurnRow>[] {
  const sample = rows.slice(0, SAMPLE_ROWS).flatMap(({ listed, turn }) => listed.script[turn] ?? []);
  const inputs = names.map((label, at) => {
    const cells = sample.map(({ cells }) => cells?.[at] ?? '');
    const used = sample.filter(
      ({ user, expected = '' }, row) => cells[row] && `${user}\n${expected}`.includes(cells[row]),
    );
    const value = ({ listed, turn }: TurnRow): string | undefined => listed.script[turn]?.cells?.[at];
    const column = { key: `input:${label}`, label, width: widthFor(label, cells), value };
    return { column, isSaid: used.length > 0 && used.length === cells.filter(Boolean).length };
  });
  return [
    statusColumn(),
    { key: 'row', label: 'Row', width: 66, value: ({ listed, turn }) => listed.script[turn]?.line },
    ...inputs.flatMap(({ column, isSaid }) => (isSaid ? [column] : [])),
    ...turnResultColumns(rows),
    ...inputs.flatMap(({ column, isSaid }) => (isSaid ? [] : [column])),
  ];
}

function rowsOf(cases: Listed[]): TurnRow[] {
  return cases.flatMap((listed) => listed.script.map((_, turn) => ({ listed, turn })));
}

export function isFromDataset({ script }: Listed): boolean {
  return script[0]?.cells !== undefined;
}

interface SuiteViewProps extends Parent {
  suite: SuiteResult;
  all: Listed[];
  shown: Listed[];
  route: Route;
}

export function SuiteView({ suite, all, shown, route, children }: SuiteViewProps): JSX.Element {
  const own = useMemo(() => inScope(all, route), [all, suite]);
  const cases = useMemo(() => inScope(shown, route), [shown, suite]);
  const written = useMemo(() => cases.filter((one) => !isFromDataset(one)), [cases]);
  const rows = useMemo(() => rowsOf(cases.filter(isFromDataset)), [cases]);
  const columns = useMemo(() => datasetColumns(suite.columns ?? [], rowsOf(own.filter(isFromDataset))), [own]);
  const detail = [
    countsLine({ suites: [suite] }),
    suite.passRate !== undefined && `needs ${Number((suite.passRate * 100).toFixed(2))}%`,
    ...suiteChanges(suite),
    cases.length < own.length && `${formatCount(cases.length)} shown`,
    suite.file,
  ];
  return (
    <div class="page fills">
      <Heading
        title={suite.name}
        mark={markOfGroup(own)}
        under={{ agent: suite.agent }}
        detail={detail.filter(Boolean).join(' · ')}
      >
        {children}
      </Heading>
      {(written.length > 0 || !suite.columns) && <CaseGrid cases={written} sort={route.sort} />}
      {suite.columns && (
        <Grid<TurnRow>
          label="Dataset"
          columns={columns}
          rows={rows}
          keyOf={({ listed, turn }) => `${turn} ${listed.id}`}
          sort={route.sort}
          onOpen={openCase}
        />
      )}
    </div>
  );
}
