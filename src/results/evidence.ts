import * as z from 'zod';

/** The stored format. A change that older files do not satisfy needs a migration in `read.ts`. */

const count = z.number().int().nonnegative();
const amount = z.number().nonnegative();

/** Cached tokens are part of the input, and reasoning tokens part of the output. */
const usage = z.object({
  inputTokens: amount,
  outputTokens: amount,
  cachedTokens: amount.optional(),
  cacheWriteTokens: amount.optional(),
  reasoningTokens: amount.optional(),
});

/** What an answer took. An absent `usage` or `cost` (US dollars) is unknown, not zero. */
const measures = z.object({ ms: amount, usage: usage.optional(), cost: amount.optional() });

const toolCall = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
  /** Absent when the agent ran the tool itself and only reported it. */
  source: z.enum(['snapshot', 'live', 'missing']).optional(),
  /** For a call that the snapshot lacks: the recorded call most like it. */
  nearest: z.object({ name: z.string(), arguments: z.unknown().optional() }).optional(),
});

const assertionResult = z.object({
  type: z.string(),
  /** Its place in the `assert` list that it is written in. */
  position: count,
  expected: z.string(),
  found: z.string(),
  passed: z.boolean(),
  weight: amount,
  /** Once it fails an attempt, no later attempt and no `passRate` excuses it. */
  prohibition: z.boolean().optional(),
  /** Written `final: true`: it fails the attempt whatever the weights and thresholds. */
  final: z.boolean().optional(),
  step: z.string().optional(),
  path: z.string().optional(),
});

const stepResult = measures.extend({
  name: z.string(),
  input: z.string(),
  answer: z.string(),
  toolCalls: z.array(toolCall).optional(),
  /** Whether its use counts as the agent's. */
  sut: z.boolean(),
});

const turnResult = measures.extend({
  answer: z.string(),
  scores: z.record(z.string(), z.object({ score: z.number(), reason: z.string() })).optional(),
  assertions: z.array(assertionResult).optional(),
  toolCalls: z.array(toolCall).optional(),
  steps: z.array(stepResult).optional(),
});

const attempt = z.object({
  sessionId: z.string(),
  startedAt: z.string(),
  /** Set when the attempt could not be evaluated. `turns` then holds what was answered before that. */
  error: z.string().optional(),
  turns: z.array(turnResult),
  criteria: z.array(z.object({ text: z.string(), passed: z.boolean(), reason: z.string() })).optional(),
  /** The id of the run that made this attempt, when it was not this one. See `reusedRuns`. */
  from: z.string().optional(),
});

const threshold = z.object({ min: z.number().optional(), average: z.number().optional(), max: z.number().optional() });

/** The settings in force for a case, with `${NAME}` unresolved. */
const rules = z.object({
  judge: z.record(z.string(), z.unknown()).optional(),
  dimensions: z.array(z.object({ name: z.string(), instruction: z.string().optional() })),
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

const caseEvidence = z.object({
  agent: z.string(),
  suite: z.string(),
  id: z.string(),
  file: z.string(),
  line: count,
  enabled: z.boolean(),
  /** A key of `settings`. */
  settings: z.string(),
  fingerprints: z.object({ case: z.string(), judge: z.string() }),
  params: z.record(z.string(), z.unknown()),
  now: z.string().optional(),
  script: z.array(scriptTurn),
  attempts: z.array(attempt),
  baseAttempts: z.array(attempt).optional(),
});

const agentEvidence = z.object({
  name: z.string(),
  file: z.string(),
  kind: z.string(),
  ran: z.boolean(),
  reason: z.string(),
  fingerprint: z.string().optional(),
  baseFingerprint: z.string().optional(),
  /** Why base could not be replayed, if that was tried. */
  baseUnavailable: z.string().optional(),
  /** Present for an agent served over HTTP; `tiedTo` identifies the address and commit that `ready` confirmed. */
  deployment: z.object({ tiedTo: z.string().optional() }).optional(),
});

const suiteEvidence = z.object({
  agent: z.string(),
  name: z.string(),
  file: z.string(),
  passRate: z.number().optional(),
  /** Present for a dataset. */
  columns: z.array(z.string()).optional(),
  /** Present for a published version. */
  version: count.optional(),
});

/** `cost` sums the calls whose price is known, and `unpriced` counts the rest. */
const spend = z.object({ calls: count, inputTokens: amount, outputTokens: amount, cost: amount, unpriced: count });

const runReference = z.object({
  id: z.string(),
  startedAt: z.string(),
  commit: z.string().optional(),
  url: z.string().optional(),
});

const run = runReference.extend({
  ms: amount,
  /** Greenroom's version. */
  version: z.string(),
  /** Whether the working tree differed from `commit`. */
  dirty: z.boolean(),
  /** The folder that was searched for agents, from the repository's root; empty for the root. */
  directory: z.string(),
  /** Equal for the shards of one plan, and for no others. */
  plan: z.string(),
  shard: z.object({ index: count, count }).optional(),
  /** What this run paid for: both sides, every attempt, scaffolding included, nothing that was reused. */
  spent: z.object({ agent: spend, judge: spend }),
});

export const evidenceSchema = z.object({
  format: z.literal(1),
  run,
  base: z.object({ ref: z.string(), commit: z.string().optional() }).optional(),
  agents: z.array(agentEvidence),
  suites: z.array(suiteEvidence),
  settings: z.record(z.string(), rules),
  /** Faults of the run as a whole, such as an interruption or a missing shard. Any of them blocks. */
  errors: z.array(z.string()),
  /** Edits that make the gate easier to pass than it is on base. */
  weakened: z.array(z.object({ agent: z.string(), message: z.string() })),
  /** Changed files that are in no agent's footprint. */
  unwatched: z.array(z.string()),
  /** Agents that were not read, each with its `place`, such as "in a submodule". */
  skipped: z.array(z.object({ file: z.string(), place: z.string() })).optional(),
  reusedRuns: z.array(runReference),
  /** `agent/suite/id` of every case in the plan, in all shards. */
  planned: z.array(z.string()),
  cases: z.array(caseEvidence),
});

export type Evidence = z.infer<typeof evidenceSchema>;
export type RunInfo = z.infer<typeof run>;
export type RunReference = z.infer<typeof runReference>;
export type AgentEvidence = z.infer<typeof agentEvidence>;
export type SuiteEvidence = z.infer<typeof suiteEvidence>;
export type CaseEvidence = z.infer<typeof caseEvidence>;
export type ScriptTurn = z.infer<typeof scriptTurn>;
export type Attempt = z.infer<typeof attempt>;
export type TurnResult = z.infer<typeof turnResult>;
export type StepResult = z.infer<typeof stepResult>;
export type AssertionResult = z.infer<typeof assertionResult>;
export type ToolCall = z.infer<typeof toolCall>;
export type Measures = z.infer<typeof measures>;
export type Usage = z.infer<typeof usage>;
export type Spend = z.infer<typeof spend>;
export type Rules = z.infer<typeof rules>;
export type Threshold = z.infer<typeof threshold>;
export type Weakening = Evidence['weakened'][number];
