import { codeIn } from '../agents/implementation.js';
import type { Assertion } from '../assertions/types.js';
import { groupBy } from '../common/collections.js';
import { canonicalJson } from '../common/json.js';
import { listSome, plural } from '../common/text.js';
import { assertionFiles } from '../config/check-case.js';
import type { AgentConfig, Case, Settings, Suite } from '../config/project.js';
import type { Rules, Threshold } from '../results/evidence.js';
import { DEVIATIONS, isDeviation } from '../results/measures.js';
import type { Direction } from '../results/results.js';
import { deviationThreshold, scoreThreshold } from '../verdict/dimensions.js';

/** Finds edits to an agent's tests that could turn a red gate green. They are called out; they do not block. */

function differs(before: unknown, after: unknown): boolean {
  return canonicalJson(before) !== canonicalJson(after);
}

function loosenedLimits(name: string, before: Threshold = {}, after: Threshold = {}): string[] {
  return (Object.entries(before) as [Direction, number][]).flatMap(([direction, limit]) => {
    const now = after[direction];
    if (now === undefined) return [`threshold ${name} ${direction} ${limit} removed`];
    const looser = isDeviation(name) ? now > limit : now < limit;
    return looser
      ? [`threshold ${name} ${direction} ${isDeviation(name) ? 'raised' : 'lowered'} from ${limit} to ${now}`]
      : [];
  });
}

function loosenedRules(before: Rules, after: Rules): string[] {
  const found: string[] = [];
  for (const { name, instruction } of [...before.dimensions, { name: 'assertions', instruction: undefined }]) {
    const kept = after.dimensions.find((dimension) => dimension.name === name);
    if (!kept && name !== 'assertions') found.push(`dimension ${name} removed`);
    else found.push(...loosenedLimits(name, scoreThreshold(before, name), scoreThreshold(after, name)));
    if (kept && kept.instruction !== instruction) found.push(`dimension ${name} reworded`);
  }
  if (before.judge && differs(before.judge, after.judge)) found.push('judge changed');
  if (before.failOn !== after.failOn) found.push(`failOn changed from ${before.failOn} to ${after.failOn}`);
  if (!before.confirm && after.confirm) found.push('confirm switched on');
  if (after.repeat < before.repeat) found.push(`repeat lowered from ${before.repeat} to ${after.repeat}`);
  return found;
}

function loosenedDeviations(before: Case, after: Case): string[] {
  const threshold = (deviation: (typeof DEVIATIONS)[number], { turns, settings }: Case): Threshold | undefined =>
    deviationThreshold(deviation, { script: turns, rules: settings.rules, base: [] });
  return DEVIATIONS.flatMap((deviation) =>
    loosenedLimits(deviation, threshold(deviation, before), threshold(deviation, after)),
  );
}

function meaningOf({ position: _, ...assertion }: Assertion): string {
  return JSON.stringify(assertion);
}

function loosenedTurns(before: Case, after: Case): string[] {
  return before.turns.flatMap((turn, index) => {
    const now = after.turns[index];
    if (!now) return ['turn removed'];
    const kept = new Set(now.assertions.map(meaningOf));
    const found: [boolean, string][] = [
      [turn.user !== now.user, "user's text changed"],
      [
        turn.expected !== undefined && turn.expected !== now.expected,
        `expected answer ${now.expected ? 'changed' : 'removed'}`,
      ],
      [turn.assertions.some((assertion) => !kept.has(meaningOf(assertion))), 'assertion removed or changed'],
      [(now.baseline?.tokens ?? 0) > (turn.baseline?.tokens ?? Number.POSITIVE_INFINITY), 'token baseline raised'],
    ];
    return found.flatMap(([applies, what]) => (applies ? [what] : []));
  });
}

function loosenedCase(
  before: Case,
  after: Case | undefined,
  byRules: (before: Settings, after: Settings) => string[],
): string[] {
  if (!after) return ['case removed'];
  if (!after.enabled) return ['case disabled'];
  const found = [
    ...byRules(before.settings, after.settings),
    ...loosenedDeviations(before, after),
    ...loosenedTurns(before, after),
  ];
  if (before.criteria.some((criterion) => !after.criteria.includes(criterion)))
    found.push('criterion removed or changed');
  return [...new Set(found)];
}

function loosenedSuite(before: Suite, after: Suite | undefined): string[] {
  const enabled = before.cases.filter((testCase) => testCase.enabled);
  if (!after) return [`suite ${before.name} removed (${plural(enabled.length, 'case')})`];
  const afterById = new Map(after.cases.map((testCase) => [testCase.id, testCase]));
  const byRules = (was: Settings, now: Settings): string[] =>
    was.key === now.key ? [] : loosenedRules(was.rules, now.rules);
  const edits = enabled.flatMap((testCase) =>
    loosenedCase(testCase, afterById.get(testCase.id), byRules).map((what) => ({ what, id: testCase.id })),
  );
  const found = Array.from(
    groupBy(edits, ({ what }) => what),
    ([what, group]) => {
      const where =
        group.length > 1 && group.length === enabled.length
          ? `all ${plural(group.length, 'case')}`
          : listSome(group.map(({ id }) => id));
      return `${what} in ${before.name}: ${where}`;
    },
  );
  const [was = 1, now = 1] = [before.passRate, after.passRate];
  return now < was ? [`passRate of ${before.name} lowered from ${was} to ${now}`, ...found] : found;
}

function narrowedWatch(before: AgentConfig, after: AgentConfig): string[] {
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

function editedChecks({ suites }: AgentConfig, changed: string[]): string[] {
  const files = new Set(suites.flatMap(({ cases }) => cases.flatMap(assertionFiles)));
  return changed.filter((file) => files.has(file)).map((file) => `the assertion in ${file} changed`);
}

export function weakenings(before: AgentConfig, after: AgentConfig | undefined, changed: string[]): string[] {
  if (!after) return [`agent removed (${plural(before.suites.flatMap(({ cases }) => cases).length, 'case')})`];
  return [
    ...narrowedWatch(before, after),
    ...editedChecks(before, changed),
    ...before.suites.flatMap((suite) =>
      loosenedSuite(
        suite,
        after.suites.find(({ name }) => name === suite.name),
      ),
    ),
  ];
}
