import { assertionNamed } from '../assertions/types.js';
import { repositoryPath } from '../common/paths.js';
import { SIMILARITY } from './dimensions.js';
import type { Case, Turn } from './project.js';
import { toInstant } from './schema/suite.js';

export function isChecked({ expected, assertions }: Turn, { criteria, settings }: Case): boolean {
  return (
    criteria.length > 0 || assertions.length > 0 || (expected !== undefined && settings.rules.dimensions.length > 0)
  );
}

export function turnNeedsJudge({ expected, assertions }: Turn, { settings }: Case): boolean {
  const scored = expected !== undefined && settings.rules.dimensions.some(({ name }) => name !== SIMILARITY);
  return scored || assertions.some(({ type }) => 'question' in assertionNamed(type));
}

export function needsJudge(testCase: Case): boolean {
  return testCase.criteria.length > 0 || testCase.turns.some((turn) => turnNeedsJudge(turn, testCase));
}

/** The schemas and modules that a case's assertions name. */
export function assertionFiles({ turns, suiteFile }: Case): string[] {
  const written = turns.flatMap(({ assertions }) =>
    assertions.flatMap(({ type, argument }) => assertionNamed(type).file?.(argument) ?? []),
  );
  return written.map((path) => repositoryPath(suiteFile, path));
}

export function readNow(written: string | undefined, report: (message: string) => undefined): string | undefined {
  if (written === undefined) return undefined;
  return (
    toInstant(written) ??
    report(`"now" must be a date such as 2026-03-01 or 2026-03-01T09:30:00+01:00, not "${written}".`)
  );
}
