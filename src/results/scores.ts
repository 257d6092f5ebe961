import * as z from 'zod';
import { amount, count, identifier } from './fields.js';

const grade = z.object({ score: z.number(), reason: z.string() });

const assertionResult = z.object({
  type: identifier,
  /** Its place in the `assert` list that it is written in. */
  position: count,
  expected: z.string(),
  found: z.string(),
  /** Absent when it could not be checked. */
  passed: z.boolean().optional(),
  weight: amount,
  /** Once it fails an attempt, no later attempt and no `passRate` excuses it. */
  prohibition: z.boolean().optional(),
  /** Written `final: true`: it fails the attempt whatever the weights and thresholds. */
  final: z.boolean().optional(),
  step: identifier.optional(),
  path: identifier.optional(),
});

const turnScores = z.object({
  dimensions: z.record(z.string(), grade).optional(),
  assertions: z.array(assertionResult).optional(),
});

/** What a case's checks make of one transcript. Thresholds are applied later, by the verdict. */
export const scoresSchema = z.object({
  /** One for each turn of the transcript. */
  turns: z.array(turnScores),
  criteria: z.array(z.object({ text: z.string(), passed: z.boolean(), reason: z.string() })).optional(),
  /** Why some check could not be made. The results of the others are kept. */
  error: z.string().optional(),
});

export type Scores = z.infer<typeof scoresSchema>;
export type TurnScores = z.infer<typeof turnScores>;
export type Grade = z.infer<typeof grade>;
export type AssertionResult = z.infer<typeof assertionResult>;
