import { codeIn } from '../agents/implementation.js';
import { listSome } from '../common/text.js';
import type { AgentConfig } from '../config/project.js';
import type { Difference } from './differences.js';

/** Which edits to a test can only make it easier to pass. Any other edit is shown too, but is not called weakening. */

type Rule = [place: RegExp, weakens: (before: unknown, after: unknown) => boolean];

const isRemoved: Rule[1] = (_, after) => after === undefined;
const isLowered: Rule[1] = (before, after) =>
  before !== undefined && (after === undefined || Number(after) < Number(before));
const isRaised: Rule[1] = (before, after) =>
  before !== undefined && (after === undefined || Number(after) > Number(before));

/** The first rule for a place decides. Places are paths into a case, such as `turns.0.assert.1`. */
const RULES: Rule[] = [
  [/^(turns|criteria|dimensions)\.\d+$|^turns\.\d+\.(expected|assert\.\d+)$/, isRemoved],
  [/^turns\.\d+\.assert\.\d+\.final$/, (before, after) => before === true || after === false],
  [/^turns\.\d+\.assert\.\d+\.weight$/, (_, after) => after === 0],
  [/^turns\.\d+\.baseline\.tokens$|^thresholds\.(tokens|time|cost)\./, isRaised],
  [/^thresholds\.|^(repeat|passRate)$/, isLowered],
  [/^failOn$/, (_, after) => after === 'regression'],
  [/^confirm$/, (_, after) => after === true],
];

export function isWeakening({ path, before, after }: Difference): boolean {
  return RULES.find(([place]) => place.test(path.join('.')))?.[1](before, after) ?? false;
}

export function narrowedWatch(before: AgentConfig, after: AgentConfig): string[] {
  const runsCode = codeIn(before.implementation).length > 0;
  if (after.watch === undefined) return before.watch?.length && !runsCode ? ['watch removed'] : [];
  if (before.watch === undefined) return runsCode ? ['watch narrowed from every file to a list'] : [];
  const dropped = before.watch.filter((glob) => !glob.startsWith('!') && !after.watch?.includes(glob));
  const excluded = after.watch
    .filter((glob) => glob.startsWith('!') && !before.watch?.includes(glob))
    .map((glob) => glob.slice(1));
  const lost = [...dropped, ...excluded];
  return lost.length > 0 ? [`watch narrowed: no longer ${listSome(lost)}`] : [];
}
