import * as z from 'zod';
import { agentEvidenceSchema, caseEvidenceSchema, evidenceSchema, suiteEvidenceSchema } from './evidence.js';
import { amount, count } from './fields.js';

/** What the verdict adds to the evidence. */

const verdict = z.enum(['passed', 'failed', 'error']);
const status = z.enum([...verdict.options, 'skipped']);
const figures = z.object({ min: z.number().optional(), average: z.number().optional(), max: z.number().optional() });

/** An attempt that ended in an error counts only if it had already failed. */
const tally = z.object({ passed: count, failed: count });

/** A mean difference with its 95% interval. */
const interval = z.object({ delta: z.number(), low: z.number(), high: z.number() });

export const caseResultSchema = caseEvidenceSchema.extend({
  status,
  /** It passed, although an attempt failed. */
  flaky: z.boolean(),
  /** Present when the run has a base. */
  change: z.enum(['regressed', 'fixed', 'unchanged', 'unknown']).optional(),
  /** Whether it keeps the verdict from `passed`. */
  blocks: z.boolean(),
  excused: z.enum(['passRate', 'failOn']).optional(),
  /** It broke a prohibition that base is not known to break. */
  final: z.boolean().optional(),
  /** Present when `status` is `error`. */
  error: z.string().optional(),
  /** Why one of base's attempts does not count. */
  baseError: z.string().optional(),
  tally,
  baseTally: tally.optional(),
  /** Indexes into `attempts` and `baseAttempts`. Of a failed or flaky case, a failing attempt is shown. */
  shown: count.optional(),
  baseShown: count.optional(),
  dimensions: z.record(z.string(), figures.extend({ base: figures.optional() })),
  overall: z.number().optional(),
  baseOverall: z.number().optional(),
  turns: z.array(z.object({ user: z.string(), answer: z.string() })),
});

const suiteResult = suiteEvidenceSchema.extend({
  counts: z.object({ passed: count, failed: count, error: count, skipped: count, flaky: count }),
  /** The mean over cases of each 1-to-5 dimension, and of `assertions`, on first attempts. */
  means: z.record(z.string(), z.number()),
  /** Head minus base on first attempts, for `passRate` (0 to 1) and each of `means`. */
  deltas: z.object({ passRate: interval, dimensions: z.record(z.string(), interval) }).optional(),
  /** Set when too many cases without a base needed a second chance. It blocks. */
  unsteady: z.object({ flaky: count, cases: count }).optional(),
});

const agentResult = agentEvidenceSchema.extend({
  /** Set when significantly more cases got worse than better on their first attempt. It blocks. */
  decline: z.object({ worse: count, better: count, cases: count }).optional(),
  /** What one pass over the agent's cases takes of the system under test. An absent figure is unknown. */
  use: z.object({ tokens: amount.optional(), cost: amount.optional() }).optional(),
});

export const resultsSchema = evidenceSchema.extend({
  verdict,
  agents: z.array(agentResult),
  suites: z.array(suiteResult),
  cases: z.array(caseResultSchema),
});

export type Results = z.infer<typeof resultsSchema>;
export type AgentResult = z.infer<typeof agentResult>;
export type SuiteResult = z.infer<typeof suiteResult>;
export type CaseResult = z.infer<typeof caseResultSchema>;
export type Verdict = z.infer<typeof verdict>;
export type Status = z.infer<typeof status>;
export type Change = NonNullable<CaseResult['change']>;
export type Figures = z.infer<typeof figures>;
export type Direction = keyof Figures;
export type Tally = z.infer<typeof tally>;
export type Interval = z.infer<typeof interval>;
