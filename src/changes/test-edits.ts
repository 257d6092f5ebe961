import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, difference, intersection, omit, uniq } from 'es-toolkit';
import { cached, groupBy, own } from '../common/collections.js';
import { LIMITS } from '../common/limits.js';
import { isWithin } from '../common/paths.js';
import type { Mask } from '../common/text.js';
import { listSome, plural } from '../common/text.js';
import { assertionFiles } from '../config/check-case.js';
import type { AgentConfig, Case, Snapshot, Suite } from '../config/project.js';
import { DEVIATIONS, isDeviation } from '../results/measures.js';
import { mayHoldSecrets } from '../secrets/recognise.js';
import { deviationThreshold, scoreThreshold } from '../verdict/dimensions.js';
import type { Difference } from './differences.js';
import { describeValues, differences } from './differences.js';
import type { Footprint } from './footprint.js';
import { isWeakening, narrowedWatch } from './weakening.js';

/** Finds every edit to what an agent's cases ask or check. Edits are shown to the reviewer, and do not block. */

const SINGULAR: Record<string, string> = {
  turns: 'turn',
  assert: 'assertion',
  criteria: 'criterion',
  dimensions: 'dimension',
  thresholds: 'threshold',
};

export interface Edit {
  message: string;
  weakens: boolean;
}

/**
 * A case as its suite would spell it. It names only what to leave out, so that a new key is compared without being
 * listed.
 */
function askedAndChecked(testCase: Case): object {
  const rest = omit(testCase, [
    'agent',
    'agentFolder',
    'suite',
    'id',
    'suiteFile',
    'file',
    'line',
    'enabled',
    'settings',
    'snapshot',
  ]);
  const turns = testCase.turns.map(({ line: _line, cells: _cells, assertions, baseline = {}, ...turn }) => ({
    ...turn,
    baseline,
    assert: assertions.map(({ position: _, type, argument, ...options }) => ({ [type]: argument, ...options })),
  }));
  return { ...rest, turns };
}

/** With the thresholds that are in force for each of `names`, whichever level or default they come from. */
function settingsOf({ turns, settings: { rules, prices } }: Case, names: string[]): object {
  const standard = { script: turns, rules, base: [] };
  const thresholds = names.map((name) => [
    name,
    (isDeviation(name) ? deviationThreshold(name, standard) : scoreThreshold(rules, name)) ?? {},
  ]);
  return { ...rules, prices, thresholds: Object.fromEntries(thresholds) };
}

/** Such as "turn 1 expected" or "params.tier". */
function placeName(path: Difference['path']): string {
  const [first] = path;
  if (first === 'params' || first === 'snapshot')
    return path
      .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
      .join('')
      .slice(1);
  return path.map((key) => (typeof key === 'number' ? key + 1 : (own(SINGULAR, key) ?? key))).join(' ');
}

/**
 * A case can be renamed or moved, and an id that is made from its content changes with that. So cases are paired by
 * what stayed the same.
 */
function pairCases(before: Case[], after: Case[]): Map<Case, Case> {
  const checks = ({ turns, criteria }: Case): unknown => [
    turns.map(({ expected, assertions }) => [expected, assertions]),
    criteria,
  ];
  const likenesses: ((one: Case) => unknown)[] = [
    ({ suite, id }) => [suite, id],
    ({ id, turns }) => [id, turns[0]?.user],
    ({ turns, params }) => [turns.map(({ user }) => user), params],
    ({ turns }) => turns[0]?.user,
    ({ id }) => id,
    (one) => [one.file, one.line, checks(one)],
  ];
  const pairs = new Map<Case, Case>();
  for (const likeness of likenesses) {
    const keyOf = (one: Case): string => JSON.stringify(likeness(one));
    const candidates = groupBy(difference(after, [...pairs.values()]), keyOf);
    for (const one of before.filter((unpaired) => !pairs.has(unpaired))) {
      const match = candidates.get(keyOf(one))?.shift();
      if (match) pairs.set(one, match);
    }
  }
  return pairs;
}

export class TestEdits {
  // The rows of a dataset share their snapshot, which may be large.
  private readonly snapshots = new Map<Snapshot | undefined, Map<Snapshot | undefined, Difference[]>>();

  /** `roots` are the checkouts of base and of head. */
  constructor(
    private readonly changed: string[],
    private readonly roots: [base: string, head: string],
    private readonly mask: Mask,
  ) {}

  ofAgent(before: AgentConfig, after: AgentConfig | undefined, footprint: Footprint | undefined): Edit[] {
    const weakening = (message: string): Edit => ({ message, weakens: true });
    if (!after)
      return [weakening(`agent removed (${plural(before.suites.flatMap(({ cases }) => cases).length, 'case')})`)];
    const pairs = pairCases(
      before.suites.flatMap(({ cases }) => cases),
      after.suites.flatMap(({ cases }) => cases),
    );
    const inSuites = before.suites.flatMap((suite) => {
      const enabled = suite.cases.filter((testCase) => testCase.enabled);
      const isGone = !after.suites.some(({ name }) => name === suite.name) && !enabled.some((one) => pairs.has(one));
      if (isGone) return weakening(`suite ${suite.name} removed (${plural(enabled.length, 'case')})`);
      return this.ofSuite({ ...suite, cases: enabled }, after.suites, pairs);
    });
    return [...narrowedWatch(before, after).map(weakening), ...this.ofFiles(after, footprint), ...inSuites];
  }

  private describe(found: Difference): Edit {
    return { message: `${placeName(found.path)} ${describeValues(found, this.mask)}`, weakens: isWeakening(found) };
  }

  /**
   * Schemas, custom assertions with what they import, and a snapshot's files. The rest shows in the cases themselves.
   */
  private ofFiles({ suites }: AgentConfig, footprint: Footprint | undefined): Edit[] {
    const cases = suites.flatMap((suite) => suite.cases);
    const copied = uniq(cases.flatMap(({ snapshot }) => Object.values(snapshot?.files ?? {})));
    const readIntoCases = difference(
      suites.flatMap(({ file, files }) => [file, ...files]),
      [...cases.flatMap(assertionFiles), ...copied],
    );
    const files = this.changed.filter((file) => footprint?.shapesSuites(file) && !readIntoCases.includes(file));
    return files.flatMap((file) => {
      const [before, after] = this.roots.map((root) => attempt(() => readFileSync(join(root, file)))[1] ?? undefined);
      // A file that is new or gone matters only through the edit that names it, unless it is in a folder that is
      // copied.
      if (!(before && after) && !copied.some((folder) => folder !== file && isWithin(folder, file))) return [];
      const isText = [before, after].every(
        (bytes) => !bytes || (bytes.length <= LIMITS.answerBytes && !bytes.includes(0)),
      );
      const values =
        isText && !mayHoldSecrets(file)
          ? describeValues({ path: [], before: before?.toString(), after: after?.toString() }, this.mask)
          : 'changed';
      return { message: `${file} ${values}`, weakens: false };
    });
  }

  private ofCase(before: Case, after: Case | undefined): Edit[] {
    if (!after?.enabled) return [{ message: after ? 'case disabled' : 'case removed', weakens: true }];
    const [was = [], is = []] = [before, after].map(({ settings }) =>
      settings.rules.dimensions.map(({ name }) => name),
    );
    const names = [...intersection(was, is), 'assertions', ...DEVIATIONS];
    const snapshots = cached(this.snapshots, before.snapshot, () => new Map());
    return [
      ...differences(settingsOf(before, names), settingsOf(after, names)),
      ...differences(askedAndChecked(before), askedAndChecked(after)),
      ...cached(snapshots, after.snapshot, () => differences(before.snapshot, after.snapshot, ['snapshot'])),
    ].map((found) => this.describe(found));
  }

  /** An edit that many cases share is told once. */
  private ofSuite(before: Suite, suites: Suite[], pairs: Map<Case, Case>): Edit[] {
    const edits = before.cases.flatMap((one) =>
      this.ofCase(one, pairs.get(one)).map((edit) => ({ ...edit, id: (pairs.get(one) ?? one).id })),
    );
    const grouped = Array.from(
      groupBy(edits, ({ message }) => message),
      ([message, group]): Edit => {
        const isAll = group.length > 1 && group.length === before.cases.length;
        const where = isAll ? `all ${plural(group.length, 'case')}` : listSome(group.map(({ id }) => id));
        return { message: `${before.name} (${where}): ${message}`, weakens: group.some(({ weakens }) => weakens) };
      },
    );
    const homes = new Set(before.cases.map((one) => pairs.get(one)?.suite));
    const rates = uniq(suites.flatMap(({ name, passRate = 1 }) => (homes.has(name) ? passRate : [])));
    const passRate = rates
      .flatMap((rate) => differences(before.passRate ?? 1, rate, ['passRate']))
      .map((found) => this.describe(found));
    return [...passRate.map((edit) => ({ ...edit, message: `${before.name}: ${edit.message}` })), ...grouped];
  }
}
