import { once } from 'es-toolkit';
import { groupBy } from '../../common/collections.js';
import { plural } from '../../common/text.js';
import type { CaseResult, Results } from '../../results/conclusions.js';
import { suiteKey } from '../../results/results.js';
import { blocks, fold } from '../markdown.js';
import { byUrgency } from '../summary.js';
import { caseNames, caseTable } from './case-table.js';
import { evidenceFold } from './evidence.js';
import { callouts, remarks, suiteTable, title, whyFold } from './overview.js';

export interface CommentOptions {
  reportUrl?: string;
  /** The most UTF-8 bytes. The default fits a comment and a check run's summary, with room for a marker. */
  limit?: number;
  /** Markdown to show below the failures. It counts towards the limit, and is never shortened. */
  extra?: string;
}

/** How much of each thing is shown. Notable cases past `rows` are named only, up to `names`. */
interface Detail {
  passing: 'rows' | 'names' | 'none';
  textLength: number;
  evidence: number;
  rows: number;
  names: number;
}

const DEFAULT_LIMIT = 64_000;
const UNFOLDED = 10;
const LARGE_DATASET = 20;
const FEWEST_BYTES = { row: 60, name: 8, evidence: 150 };

function* halving(from: number, to: number): Generator<number> {
  for (let count = from; count > to; count = Math.floor(count / 2)) yield count;
  yield Math.min(from, to);
}

/** Levels of detail, from the fullest to the shortest. Details are dropped before the names of failed cases are. */
function* detailLevels(notable: number, quiet: number, limit: number): Generator<Detail> {
  const evidence = Math.min(notable, Math.floor(limit / FEWEST_BYTES.evidence));
  const rows = Math.min(notable, Math.floor(limit / FEWEST_BYTES.row));
  const names = Math.min(notable, Math.floor(limit / FEWEST_BYTES.name));
  const full: Detail = { passing: 'rows', textLength: 1_200, evidence, rows, names };
  if (quiet * FEWEST_BYTES.row <= limit) yield full;
  if (quiet * FEWEST_BYTES.name <= limit) yield { ...full, passing: 'names' };
  const lean: Detail = { ...full, passing: 'none', textLength: 300 };
  for (const count of halving(evidence, 3)) yield { ...lean, evidence: count };
  for (const count of halving(rows, UNFOLDED)) yield { ...lean, evidence: 3, rows: count };
  if (names === notable) yield { ...lean, evidence: 0, rows: UNFOLDED };
  for (let count = names; count > UNFOLDED; count = Math.floor(0.85 * count))
    yield { ...lean, evidence: 3, rows: UNFOLDED, names: count };
  for (const count of halving(UNFOLDED, 0)) yield { ...lean, evidence: 0, rows: count, names: count };
}

/** Of a large dataset, only the rows that block or changed are listed. */
function listedCases({ cases, suites }: Results): CaseResult[] {
  const isLarge = ({ columns, counts }: Results['suites'][number]): boolean =>
    columns !== undefined && counts.passed + counts.failed > LARGE_DATASET;
  const large = new Set(suites.filter(isLarge).map(({ agent, name }) => suiteKey(agent, name)));
  const standsOut = ({ blocks, flaky, change }: CaseResult): boolean =>
    blocks || flaky || change === 'regressed' || change === 'fixed';
  return large.size === 0 ? cases : cases.filter((one) => standsOut(one) || !large.has(suiteKey(one.agent, one.suite)));
}

function isNotable({ status, flaky, change }: CaseResult): boolean {
  return status === 'failed' || status === 'error' || flaky || change === 'fixed';
}

/** A failure that is allowed, and not new, needs no evidence; cases that ended in the same error need it once. */
function withEvidence(notable: CaseResult[]): CaseResult[] {
  const groups = groupBy(
    notable.filter(({ blocks, flaky, change }) => blocks || flaky || change === 'regressed'),
    (one) => one.error ?? one,
  );
  return [...groups.values()].flatMap((group) => group.slice(0, 1));
}

export function renderComment(
  results: Results,
  { reportUrl, limit = DEFAULT_LIMIT, extra }: CommentOptions = {},
): string {
  const listed = listedCases(results);
  const notable = byUrgency(listed.filter(isNotable));
  const quiet = listed.filter((one) => !isNotable(one));
  const explained = withEvidence(notable);
  const opening = blocks(title(results, reportUrl), callouts(results));
  const context = blocks(extra, suiteTable(results), remarks(results));
  const why = whyFold(results);
  const quietAs = {
    rows: once(() => caseTable(results, quiet)),
    names: once(() => caseNames(results, quiet)),
    none: () => '',
  };
  const skipped = quiet.filter(({ status }) => status === 'skipped').length;
  const quietTitle = [
    quiet.length > skipped && plural(quiet.length - skipped, 'passing case'),
    skipped > 0 && `${skipped} skipped`,
  ]
    .filter(Boolean)
    .join(', ');

  function render(detail: Detail): string {
    const { passing } = detail;
    const rows = notable.slice(0, detail.rows);
    const named = notable.slice(rows.length, Math.max(rows.length, detail.names));
    const evidence = explained
      .slice(0, detail.evidence)
      .map((one, index) => evidenceFold(results, one, detail.textLength, index === 0 && one.blocks));
    const further = blocks(
      caseTable(results, rows.slice(UNFOLDED)),
      caseNames(results, named),
      ...evidence.slice(UNFOLDED),
    );
    const unnamed = notable.length - rows.length - named.length;
    const dropped = [
      unnamed > 0 && `${plural(unnamed, 'more case')} that failed or changed`,
      named.length > 0 && `the scores of ${plural(named.length, 'case')}`,
      explained.length > evidence.length && `the evidence for ${plural(explained.length - evidence.length, 'case')}`,
      quiet.length > 0 &&
        passing !== 'rows' &&
        `${passing === 'names' ? 'the scores of ' : ''}${plural(quiet.length, 'passing case')}`,
    ].filter(Boolean);
    return blocks(
      opening,
      caseTable(results, rows.slice(0, UNFOLDED)),
      ...evidence.slice(0, UNFOLDED),
      further && fold(plural(rows.length + named.length - UNFOLDED, 'more case'), further),
      context,
      quiet.length > 0 && passing !== 'none' && fold(quietTitle, quietAs[passing]()),
      why,
      dropped.length > 0 && `*Left out to fit: ${dropped.join('; ')}. The full report has everything.*`,
    );
  }

  for (const detail of detailLevels(notable.length, quiet.length, limit)) {
    const comment = `${render(detail)}\n`;
    if (new TextEncoder().encode(comment).length <= limit) return comment;
  }
  return `${blocks(title(results, reportUrl), '*Left out to fit: all detail. The full report has everything.*')}\n`;
}
