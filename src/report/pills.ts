import { own } from '../common/collections.js';
import type { CaseResult, Figures } from '../results/conclusions.js';
import { amountOf, isDeviation, totalMeasures } from '../results/measures.js';
import type { Assessment } from '../verdict/assess.js';
import type { DimensionResult, Level, Reading } from '../verdict/dimensions.js';
import { formatAmount, formatDelta, formatFigure, formatLimit } from './numbers.js';

/** A pill in words. `dimension` is the user's text; `figures` is ours. */
export interface Pill {
  level: Level;
  dimension: string;
  figures: string;
}

const DIRECTION_LABELS = { min: 'MIN', average: 'AVG', max: 'MAX' } as const;
const LEVEL_ORDER: Level[] = ['red', 'amber', 'green', 'none'];

function wordReading(
  kind: DimensionResult['kind'],
  { direction, value, limit, level }: Reading,
  base: Figures | undefined,
): string {
  const onBase = kind === 'deviation' ? undefined : base?.[direction];
  const remarks = [
    onBase !== undefined && formatDelta(value - onBase, kind === 'assertions' ? 2 : 1),
    level === 'red' && limit !== undefined && `${kind === 'deviation' ? 'limit' : 'needs'} ${formatLimit(kind, limit)}`,
    level === 'amber' && kind !== 'assertions' && 'at limit',
  ].filter(Boolean);
  return `${DIRECTION_LABELS[direction]} ${formatFigure(kind, value, limit)}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`;
}

function wordScores({ kind, level, dimension, readings }: DimensionResult, base: Figures | undefined): Pill {
  const configured = readings.filter(({ limit }) => limit !== undefined);
  const shown = configured.length > 0 ? configured : readings.slice(-1);
  const figures = shown.map((reading) => wordReading(kind, reading, base)).join(' ');
  return { level, dimension, figures: figures || 'no baseline to compare with' };
}

/** Red first. Tokens and time without a threshold are shown as they are. */
export function wordPills({ attempt, dimensions: measured }: Assessment, { dimensions }: CaseResult): Pill[] {
  const gated = measured.filter(
    ({ dimension, level, readings }) => !isDeviation(dimension) || level !== 'none' || readings.length === 0,
  );
  const total = totalMeasures(attempt.turns);
  const ungated = (['tokens', 'time'] as const).flatMap((dimension): Pill[] => {
    const amount = amountOf(total, dimension);
    if (amount === undefined || gated.some((pill) => pill.dimension === dimension)) return [];
    const percent = dimension === 'tokens' ? (dimensions.tokens?.average ?? 0) : 0;
    const change = Math.round(percent) === 0 ? '' : ` (${formatFigure('deviation', percent)})`;
    return [{ level: 'none', dimension, figures: `${formatAmount(dimension, amount)}${change}` }];
  });
  const worded = [...gated.map((pill) => wordScores(pill, own(dimensions, pill.dimension)?.base)), ...ungated];
  if (attempt.scores.criteria?.length) {
    const met = attempt.scores.criteria.filter(({ passed }) => passed).length;
    worded.push({
      level: met < attempt.scores.criteria.length ? 'red' : 'green',
      dimension: 'criteria',
      figures: `${met} of ${attempt.scores.criteria.length}`,
    });
  }
  return worded.sort((a, b) => LEVEL_ORDER.indexOf(a.level) - LEVEL_ORDER.indexOf(b.level));
}

export function wordOverall({ overall, baseOverall }: CaseResult): string {
  if (overall === undefined) return '';
  const delta = baseOverall !== undefined && formatDelta(overall - baseOverall);
  return `${overall.toFixed(1)}${delta ? ` (${delta})` : ''}`;
}
