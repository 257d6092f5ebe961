import { once } from 'es-toolkit';
import * as z from 'zod';
import { cached } from '../common/collections.js';
import { mapParts, mapStrings } from '../common/json.js';
import type { Mask } from '../common/text.js';
import { caseResultSchema, resultsSchema } from './conclusions.js';
import type { Attempt, CaseEvidence, Evidence } from './evidence.js';
import { attemptSchema } from './evidence.js';
import { identifier } from './fields.js';
import type { Transcript, TranscriptTurn } from './transcript.js';
import { transcriptSchema } from './transcript.js';

/** Masks the secrets in what a run found. Every string that the schemas do not call an identifier is free text. */

/** Each returns the value itself where nothing in it changes, so that clean results are not copied. */
type Redactor = (value: never, mask: Mask) => unknown;

const unchanged: Redactor = (value) => value;
const forObjects = new Map<z.ZodObject, Redactor>();

function objectRedactor(schema: z.ZodObject): Redactor {
  const fields = Object.entries(schema.shape)
    .map(([key, field]) => [key, redactorFor(field)] as const)
    .filter(([, redact]) => redact !== unchanged);
  return (value: Record<string, never>, mask) => {
    let result: Record<string, unknown> = value;
    for (const [key, redact] of fields) {
      const redacted = value[key] === undefined ? undefined : redact(value[key], mask);
      if (redacted !== value[key]) result = { ...result, [key]: redacted };
    }
    return schema === attemptSchema && result.turns !== value.turns ? { ...result, redacted: true } : result;
  };
}

function redactorFor(schema: z.core.$ZodType): Redactor {
  if (schema instanceof z.ZodOptional) return redactorFor(schema.unwrap());
  if (schema instanceof z.ZodObject) return cached(forObjects, schema, () => objectRedactor(schema));
  if (schema instanceof z.ZodString) return schema === identifier ? unchanged : (text, mask) => mask(text);
  // A tool's arguments or result, or a param: its keys are the user's text too.
  if (schema instanceof z.ZodUnknown) return (value, mask) => mapStrings(value, mask, mask);
  if (!(schema instanceof z.ZodArray || schema instanceof z.ZodRecord)) return unchanged;
  const redact = redactorFor(schema instanceof z.ZodArray ? schema.element : schema.valueType);
  return redact === unchanged
    ? unchanged
    : (whole, mask) => mapParts<object>(whole, (part) => redact(part as never, mask));
}

function typed<Value>(schema: z.ZodObject): <T extends Value>(value: T, mask: Mask) => T {
  const redactor = once(() => redactorFor(schema));
  return <T>(value: T, mask: Mask) => redactor()(value as never, mask) as T;
}

export const redactTurn = typed<TranscriptTurn>(transcriptSchema.shape.turns.element);
export const redactTranscript = typed<Transcript>(transcriptSchema);
export const redactAttempt = typed<Attempt>(attemptSchema);
export const redactCase = typed<CaseEvidence>(caseResultSchema);
export const redactRun = typed<Evidence>(resultsSchema);
