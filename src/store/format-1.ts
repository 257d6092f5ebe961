import * as z from 'zod';
import { STOPPED } from '../common/errors.js';
import type { Evidence } from '../results/evidence.js';
import { evidenceSchema } from '../results/evidence.js';

/** Opens what was stored in format 1. No other code knows that format. What is not named here has not changed. */

const turn = z.looseObject({ scores: z.unknown().optional(), assertions: z.unknown().optional() });
const attempt = z.looseObject({ turns: z.array(turn), criteria: z.unknown().optional(), error: z.string().optional() });
const testCase = z.looseObject({
  fingerprints: z.looseObject({ case: z.string() }),
  script: z.array(z.looseObject({ user: z.string() })),
  attempts: z.array(attempt),
  baseAttempts: z.array(attempt).optional(),
});

type Case = z.infer<typeof testCase>;

/** Scores stood inside the turns, and the user's messages only in the case. */
function upgradeAttempt(
  { turns, criteria, ...rest }: z.infer<typeof attempt>,
  { script }: Case,
  variant: string,
): object {
  return {
    ...rest,
    variant,
    turns: turns.map(({ scores: _scores, assertions: _assertions, ...reply }, index) => ({
      user: script[index]?.user ?? '',
      ...reply,
    })),
    scores: { turns: turns.map(({ scores, assertions }) => ({ dimensions: scores, assertions })), criteria },
  };
}

/**
 * One fingerprint covered both what a case asks and what it checks. It equals none of today's, so nothing is reused.
 */
function upgradeCase(old: Case): object {
  return {
    ...old,
    fingerprints: { ...old.fingerprints, checks: old.fingerprints.case },
    attempts: old.attempts.map((one) => upgradeAttempt(one, old, 'head')),
    baseAttempts: old.baseAttempts?.map((one) => upgradeAttempt(one, old, 'base')),
    baseError: old.baseAttempts?.find(({ error }) => error)?.error,
  };
}

export const fromFormat1 = z
  .looseObject({ format: z.literal(1), cases: z.array(testCase) })
  .transform((old): unknown => ({ ...old, format: 2, edited: [], cases: old.cases.map(upgradeCase) }));

/** The file in which the service kept a run that was interrupted: its plan, and then each case that had finished. */
export const FORMAT_1_PROGRESS = 'progress.jsonl';

export function fromFormat1Progress([plan, ...finished]: unknown[]): Evidence | undefined {
  const { data: run } = z.looseObject({ cases: z.array(z.unknown()) }).safeParse(plan);
  const cases = [...(run?.cases ?? []), ...finished].flatMap((one) => testCase.safeParse(one).data ?? []);
  const latest = new Map(cases.map((one) => [`${one.agent}/${one.suite}/${one.id}`, one]));
  return fromFormat1.pipe(evidenceSchema).safeParse({ ...run, cases: [...latest.values()], errors: [STOPPED] }).data;
}
