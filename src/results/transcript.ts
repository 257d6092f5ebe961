import * as z from 'zod';
import { amount, identifier } from './fields.js';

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
  /**
   * Absent when the agent only reported the call. `bypassed`: the agent ran it live, although the case has a snapshot.
   */
  source: z.enum(['snapshot', 'live', 'missing', 'bypassed']).optional(),
  /** For a call that the snapshot lacks: the recorded call most like it. */
  nearest: z.object({ name: z.string(), arguments: z.unknown().optional() }).optional(),
});

const modelCall = measures.extend({ model: z.string() });

/** In each of these lists, absent means unknown, and empty means none. */
const reply = measures.extend({
  answer: z.string(),
  toolCalls: z.array(toolCall).optional(),
  modelCalls: z.array(modelCall).optional(),
  /** Passages that the agent retrieved. */
  context: z.array(z.string()).optional(),
});

const step = reply.extend({
  name: identifier,
  input: z.string(),
  /** Whether the step's tokens, cost and time count as the agent's. */
  sut: z.boolean(),
});

/** An attachment is stored by the hash of its content, so that many turns can share it. */
const attachment = z.object({ file: identifier, mediaType: identifier, hash: identifier });

const turn = reply.extend({
  user: z.string(),
  attachments: z.array(attachment).optional(),
  steps: z.array(step).optional(),
});

/** What happened in one attempt. It holds no judgement, and can be read without its case. */
export const transcriptSchema = z.object({
  /** The variant that answered: `head`, `base`, or a git ref under comparison. */
  variant: identifier,
  sessionId: identifier,
  startedAt: identifier,
  turns: z.array(turn),
  /** Why the conversation did not end well. `turns` holds what was answered before that. */
  error: z.string().optional(),
  /** The user's last message, if it got no answer. */
  unanswered: z.string().optional(),
  /** Why a failure may not be the agent's own, such as a file that its checkout lacks. */
  doubt: z.string().optional(),
  /** A secret was masked in `turns`, so they are no longer what the agent said and cannot be scored again. */
  redacted: z.boolean().optional(),
});

export type Transcript = z.infer<typeof transcriptSchema>;
export type TranscriptTurn = z.infer<typeof turn>;
export type StepResult = z.infer<typeof step>;
export type ToolCall = z.infer<typeof toolCall>;
export type ModelCall = z.infer<typeof modelCall>;
export type Measures = z.infer<typeof measures>;
export type Usage = z.infer<typeof usage>;
