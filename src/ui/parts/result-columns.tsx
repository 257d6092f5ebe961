import type { JSX } from 'preact';
import { own } from '../../common/collections.js';
import { assessAttempt } from '../../report/findings.js';
import { formatFigure } from '../../report/numbers.js';
import { wordOverall } from '../../report/pills.js';
import type { ScoredTurn } from '../../results/results.js';
import { rulesOf, scoredTurns } from '../../results/results.js';
import type { AssertionResult } from '../../results/scores.js';
import { assertionScore, type Level, levelOf, scoreThreshold } from '../../verdict/dimensions.js';
import { isOutdated, type Listed, MARKS_BY_URGENCY, noteOf } from '../listing.js';
import { linkToCase } from '../route.js';
import { CellText, type Column } from './grid.js';
import { Icon, LevelIcon, MARK_WORDS } from './icons.js';

/** A case, or one turn of it. A row that was just added belongs to no case yet. */
export interface ResultRow {
  listed?: Listed;
  turn?: number;
}

const SHORT_WORDS = { ...MARK_WORDS, edited: 'Edited', new: 'Not run' };

function turnsOf({ listed, turn }: ResultRow): ScoredTurn[] {
  const result = listed?.outcome?.result;
  const turns = scoredTurns(result?.attempts[result.shown ?? -1]);
  return turn === undefined ? turns : turns.slice(turn, turn + 1);
}

function Score({ level, text }: { level: Level; text: string }): JSX.Element {
  return (
    <span class={`score level-${level}`}>
      <LevelIcon level={level} />
      {text}
    </span>
  );
}

export function statusColumn<Row extends ResultRow>(): Column<Row> {
  return {
    key: 'status',
    label: 'Status',
    width: 100,
    value: ({ listed }) => MARKS_BY_URGENCY.indexOf(listed?.mark ?? 'new'),
    render: ({ listed }) => {
      if (!listed) return <span class="muted">New</span>;
      const note = noteOf(listed);
      return (
        <a class={isOutdated(listed) ? 'status outdated' : 'status'} href={linkToCase(listed)} title={listed.id}>
          <Icon name={listed.mark} />
          <span>
            {SHORT_WORDS[listed.mark]} {note && <small class={`note-${note}`}>{note}</small>}
          </span>
        </a>
      );
    },
  };
}

/** A column of one dimension's scores. A row for a whole case shows the score of its worst turn. */
function scoreColumn<Row extends ResultRow>(dimension: string, label = dimension): Column<Row> {
  const kind = dimension === 'assertions' ? 'assertions' : 'quality';
  const value = (row: Row): number | undefined => {
    const scores = turnsOf(row).flatMap(
      (turn) => (kind === 'assertions' ? assertionScore(turn) : own(turn.dimensions ?? {}, dimension)?.score) ?? [],
    );
    return scores.length > 0 ? Math.min(...scores) : undefined;
  };
  const render = (row: Row): JSX.Element | undefined => {
    const [score, outcome] = [value(row), row.listed?.outcome];
    if (score === undefined || !outcome) return undefined;
    const limit = scoreThreshold(rulesOf(outcome.results, outcome.result), dimension)?.min;
    const isBreached = assessAttempt(outcome.results, outcome.result)?.breaches.some(
      ({ dimension: name, turns }) => name === dimension && (row.turn === undefined || turns.includes(row.turn)),
    );
    const level = kind === 'assertions' && score === 1 ? 'green' : levelOf(kind, score, limit);
    return <Score level={isBreached ? 'red' : level} text={formatFigure(kind, score, limit)} />;
  };
  return { key: `score:${dimension}`, label, width: 88, value, render };
}

function assertionColumn<Row extends ResultRow>({ position, type }: AssertionResult): Column<Row> {
  const find = (row: Row): AssertionResult | undefined =>
    turnsOf(row)[0]?.assertions?.find((one) => one.position === position && one.passed !== undefined);
  return {
    key: `assert:${position}`,
    label: `${position + 1}. ${type}`,
    width: 126,
    value: (row) => find(row) && Number(find(row)?.passed),
    render: (row) => {
      const found = find(row);
      return (
        found && (
          <span title={`${found.expected}\n${found.found}`}>
            <Score level={found.passed ? 'green' : 'red'} text={found.passed ? 'pass' : 'fail'} />
          </span>
        )
      );
    },
  };
}

function scoreColumns<Row extends ResultRow>(turns: ScoredTurn[], assertionsLabel: string): Column<Row>[] {
  const dimensions = new Set(turns.flatMap(({ dimensions = {} }) => Object.keys(dimensions)));
  return [
    ...(turns.some(({ assertions }) => assertions?.length) ? [scoreColumn<Row>('assertions', assertionsLabel)] : []),
    ...Array.from(dimensions, (dimension) => scoreColumn<Row>(dimension)),
  ];
}

/** For rows that are whole cases. */
export function caseResultColumns<Row extends ResultRow>(rows: Row[]): Column<Row>[] {
  const overall: Column<Row> = {
    key: 'overall',
    label: 'Overall',
    width: 96,
    value: ({ listed }) => listed?.outcome?.result.overall,
    render: ({ listed }) => listed?.outcome && <span>{wordOverall(listed.outcome.result)}</span>,
  };
  const hasOverall = rows.some((row) => overall.value(row) !== undefined);
  return [...scoreColumns<Row>(rows.flatMap(turnsOf), 'assertions'), ...(hasOverall ? [overall] : [])].map(asOutput);
}

/** For the rows of a dataset: the answer, its scores, each assertion, and what each step answered. */
export function turnResultColumns<Row extends ResultRow>(rows: Row[]): Column<Row>[] {
  const turns = rows.flatMap(turnsOf);
  const steps = new Set(turns.flatMap(({ steps = [] }) => steps.map(({ name }) => name)));
  const assertions = new Map(turns.flatMap(({ assertions = [] }) => assertions.map((one) => [one.position, one])));
  const answer: Column<Row> = {
    key: 'answer',
    label: 'Answer',
    width: 230,
    value: (row) => turnsOf(row)[0]?.answer ?? row.listed?.outcome?.result.error,
    render: (row) => (
      <div class={turnsOf(row)[0] ? undefined : 'note-error'}>
        <CellText text={String(answer.value(row) ?? '')} />
      </div>
    ),
  };
  return [
    answer,
    ...scoreColumns<Row>(turns, 'Score'),
    ...[...assertions.values()].sort((a, b) => a.position - b.position).map(assertionColumn<Row>),
    ...Array.from(steps, (name): Column<Row> => {
      const value = (row: Row): string | undefined => turnsOf(row)[0]?.steps?.find((one) => one.name === name)?.answer;
      return { key: `step:${name}`, label: `Step ${name}`, width: 170, value };
    }),
  ].map(asOutput);
}

function asOutput<Row>(column: Column<Row>): Column<Row> {
  return { ...column, isOutput: true };
}

/** Wide enough for most of a column's first cells. */
export function widthFor(label: string, cells: string[]): number {
  const lengths = cells.map(({ length }) => length).sort((a, b) => a - b);
  const usual = lengths[Math.floor(lengths.length * 0.8)] ?? 0;
  return Math.min(230, 36 + 7 * Math.max(label.length, Math.min(usual, 14), usual / 1.8, 5));
}
