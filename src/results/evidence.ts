import * as z from 'zod';
import { amount, count, identifier } from './fields.js';
import { scoresSchema } from './scores.js';
import { transcriptSchema } from './transcript.js';

/**
 * What a run found, before any conclusion. A change that stored files do not satisfy needs a new format and a
 * migration.
 */

export const FORMAT = 2;

export const attemptSchema = transcriptSchema.extend({
  scores: scoresSchema,
  /** The id of the run that held the conversation, when it was not this one. See `reusedRuns`. */
  from: identifier.optional(),
});

const threshold = z.object({ min: z.number().optional(), average: z.number().optional(), max: z.number().optional() });

/** The settings in force for a case, with `${NAME}` unresolved. */
const rules = z.object({
  judge: z.record(z.string(), z.unknown()).optional(),
  dimensions: z.array(z.object({ name: identifier, instruction: z.string().optional() })),
  thresholds: z.record(z.string(), threshold),
  timeout: z.number(),
  failOn: z.enum(['failure', 'regression']),
  confirm: z.boolean(),
  repeat: count,
});

const scriptTurn = z.object({
  user: z.string(),
  expected: z.string().optional(),
  baseline: z.object({ tokens: amount.optional(), ms: amount.optional(), cost: amount.optional() }).optional(),
  /** The turn's line in the case's file; in a workbook, its row. */
  line: count,
  /** A dataset row's cells, in the order of its suite's `columns`. */
  cells: z.array(z.string()).optional(),
});

export const caseEvidenceSchema = z.object({
  agent: identifier,
  suite: identifier,
  id: identifier,
  file: identifier,
  line: count,
  enabled: z.boolean(),
  /** A key of `settings`. */
  settings: identifier,
  /** `case` covers what the agent is given, `checks` what it is held to, and `judge` the judge and its questions. */
  fingerprints: z.object({ case: identifier, checks: identifier, judge: identifier }),
  params: z.record(z.string(), z.unknown()),
  now: identifier.optional(),
  script: z.array(scriptTurn),
  attempts: z.array(attemptSchema),
  baseAttempts: z.array(attemptSchema).optional(),
});

export const agentEvidenceSchema = z.object({
  name: identifier,
  file: identifier,
  kind: identifier,
  ran: z.boolean(),
  reason: z.string(),
  fingerprint: identifier.optional(),
  baseFingerprint: identifier.optional(),
  /** A hash of the files that it depends on and git does not list, if there are any. */
  unlisted: identifier.optional(),
  /** Whether base depends on such files. It makes its own, so only its commit identifies them. */
  baseUnlisted: z.boolean().optional(),
  /** Why base could not be replayed, if that was tried. */
  baseUnavailable: z.string().optional(),
  /** Present for an agent served over HTTP; `tiedTo` identifies the address and commit that `ready` confirmed. */
  deployment: z.object({ tiedTo: identifier.optional() }).optional(),
});

export const suiteEvidenceSchema = z.object({
  agent: identifier,
  name: identifier,
  file: identifier,
  passRate: z.number().optional(),
  /** Present for a dataset. */
  columns: z.array(z.string()).optional(),
  /** Present for a published version. */
  version: count.optional(),
});

/** `cost` sums the calls whose price is known, and `unpriced` counts the rest. */
const spend = z.object({ calls: count, inputTokens: amount, outputTokens: amount, cost: amount, unpriced: count });

const runReference = z.object({
  id: identifier,
  startedAt: identifier,
  commit: identifier.optional(),
  url: identifier.optional(),
});

const run = runReference.extend({
  ms: amount,
  /** Greenroom's version. */
  version: identifier,
  /** Whether the working tree differed from `commit`. */
  dirty: z.boolean(),
  /** The folder that was searched for agents, from the repository's root; empty for the root. */
  directory: identifier,
  /** Equal for the shards of one plan, and for no others. */
  plan: identifier,
  shard: z.object({ index: count, count }).optional(),
  /** What this run paid for: both sides, every attempt, scaffolding included, nothing that was reused. */
  spent: z.object({ agent: spend, judge: spend }),
});

const testEdit = z.object({ agent: identifier, message: z.string() });

export const evidenceSchema = z.object({
  format: z.literal(FORMAT),
  run,
  base: z.object({ ref: identifier, commit: identifier.optional() }).optional(),
  agents: z.array(agentEvidenceSchema),
  suites: z.array(suiteEvidenceSchema),
  settings: z.record(z.string(), rules),
  /** Faults of the run as a whole, such as an interruption or a missing shard. Any of them blocks. */
  errors: z.array(z.string()),
  /** Edits that make the gate easier to pass than it is on base. */
  weakened: z.array(testEdit),
  /** Every other edit to what a case asks or checks. */
  edited: z.array(testEdit),
  /** Changed files that are in no agent's footprint. */
  unwatched: z.array(identifier),
  /** Agents that were not read, each with its `place`, such as "in a submodule". */
  skipped: z.array(z.object({ file: identifier, place: identifier })).optional(),
  reusedRuns: z.array(runReference),
  /** `agent/suite/id` of every case in the plan, in all shards. */
  planned: z.array(identifier),
  cases: z.array(caseEvidenceSchema),
});

export type Evidence = z.infer<typeof evidenceSchema>;
export type RunInfo = z.infer<typeof run>;
export type RunReference = z.infer<typeof runReference>;
export type AgentEvidence = z.infer<typeof agentEvidenceSchema>;
export type SuiteEvidence = z.infer<typeof suiteEvidenceSchema>;
export type CaseEvidence = z.infer<typeof caseEvidenceSchema>;
export type ScriptTurn = z.infer<typeof scriptTurn>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Spend = z.infer<typeof spend>;
export type Rules = z.infer<typeof rules>;
export type Threshold = z.infer<typeof threshold>;
export type TestEdit = z.infer<typeof testEdit>;
