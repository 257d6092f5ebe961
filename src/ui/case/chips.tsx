import type { JSX } from 'preact';
import { own } from '../../common/collections.js';
import { formatCount } from '../../common/text.js';
import { formatAmount, formatFigure, formatLimit } from '../../report/numbers.js';
import type { Rules, ScriptTurn } from '../../results/evidence.js';
import { amountOf, DEVIATIONS, type Deviation } from '../../results/measures.js';
import type { ScoredTurn } from '../../results/results.js';
import type { Assessment } from '../../verdict/assess.js';
import { type DimensionResult, type Level, levelOf } from '../../verdict/dimensions.js';
import { Facts } from '../parts/basics.js';

/** One score or measure of one answer, and what opens under it. */
export interface Chip {
  dimension: string;
  level: Level;
  figure: string;
  detail: JSX.Element;
}

export interface AnswerContext {
  turn: number;
  result: ScoredTurn;
  script: ScriptTurn;
  rules: Rules;
  /** Absent when the attempt ended in an error. */
  assessment?: Assessment;
}

export function breachedOn(
  { assessment, turn }: Pick<AnswerContext, 'assessment' | 'turn'>,
  dimension: string,
): boolean {
  return assessment?.breaches.some((breach) => breach.dimension === dimension && breach.turns.includes(turn)) ?? false;
}

/** A turn's level: red if it caused a breach, and otherwise its value compared with the per-turn limit. */
function levelOn(context: AnswerContext, measured: DimensionResult | undefined): Level {
  const value = measured?.byTurn[context.turn];
  if (!measured || value === undefined) return 'none';
  if (breachedOn(context, measured.dimension)) return 'red';
  return levelOf(measured.kind, value, measured.readings.find(({ direction }) => direction !== 'average')?.limit);
}

function limitsOf(measured: DimensionResult | undefined, asAmount?: (percent: number) => string): string | undefined {
  const limits = measured?.readings.flatMap(({ direction, limit }) => {
    if (limit === undefined) return [];
    const figure = formatLimit(measured.kind, limit);
    return direction === 'average' ? `${figure} on average` : `${figure}${asAmount?.(limit) ?? ''} on each turn`;
  });
  return limits?.join(', ') || undefined;
}

function measuredOn({ assessment }: AnswerContext, dimension: string): DimensionResult | undefined {
  return assessment?.dimensions.find((measured) => measured.dimension === dimension);
}

function scoreChip(context: AnswerContext, { name, instruction }: Rules['dimensions'][number]): Chip[] {
  const grade = own(context.result.dimensions ?? {}, name);
  if (!grade) return [];
  const measured = measuredOn(context, name);
  const detail = (
    <Facts
      facts={[
        [name === 'similarity' ? 'Reason' : "Judge's reason", grade.reason],
        ['Expected', context.script.expected],
        ['Instruction', instruction],
        ['Needs', limitsOf(measured)],
      ]}
    />
  );
  const figure = formatFigure('quality', grade.score, measured?.readings[0]?.limit).replace(/\.0$/, '');
  return [{ dimension: name, level: levelOn(context, measured), figure, detail }];
}

function measureChip(context: AnswerContext, dimension: Deviation): Chip[] {
  const { result, turn } = context;
  const actual = amountOf(result, dimension);
  if (actual === undefined) return [];
  const measured = measuredOn(context, dimension);
  const [reference, percent] = [measured?.references?.[turn], measured?.byTurn[turn]];
  const level = levelOn(context, measured);
  const amount = (value: number): string => formatAmount(dimension, value);
  const change = percent === undefined ? '' : ` (${formatFigure('deviation', percent, measured?.readings[0]?.limit)})`;
  const { usage } = result;
  const split =
    dimension === 'tokens' && usage
      ? `: ${formatCount(usage.inputTokens)} in, ${formatCount(usage.outputTokens)} out`
      : '';
  const isRecorded = context.script.baseline?.[dimension === 'time' ? 'ms' : dimension] !== undefined;
  const limits = limitsOf(measured, (limit) =>
    reference === undefined ? '' : ` (${amount(reference * (1 + limit / 100))})`,
  );
  const detail = (
    <Facts
      facts={[
        ['Actual', `${amount(actual)}${change}${split}`],
        [
          'Baseline',
          reference === undefined ? 'None' : `${amount(reference)}, ${isRecorded ? 'as recorded' : 'on base'}`,
        ],
        ['Limit', limits ?? 'None'],
      ]}
    />
  );
  return [{ dimension, level, figure: `${amount(actual)}${level === 'none' ? '' : change}`, detail }];
}

export function chipsOf(context: AnswerContext): Chip[] {
  return [
    ...context.rules.dimensions.flatMap((dimension) => scoreChip(context, dimension)),
    ...DEVIATIONS.flatMap((dimension) => measureChip(context, dimension)),
  ];
}
