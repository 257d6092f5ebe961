import { mapValues } from 'es-toolkit';
import * as z from 'zod';
import type { AssertionType } from '../../assertions/assertion.js';
import { ASSERTIONS } from '../../assertions/types.js';
import { own } from '../../common/collections.js';
import { LIMITS } from '../../common/limits.js';
import { settingsShape } from './settings.js';

const text = z.string().min(1);
const INSTANT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** A date or time without a zone is in UTC, so that it is the same instant on every machine. */
export function toInstant(written: string): string | undefined {
  const [, day, time = '00:00', zone = 'Z'] = INSTANT.exec(written.trim()) ?? [];
  const instant = new Date(`${day}T${time}${zone}`);
  const isRealDay = !Number.isNaN(instant.getTime()) && new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`);
  return isRealDay ? instant.toISOString() : undefined;
}

export const assertionOptions = {
  weight: z.number().min(0).max(1).optional().describe("Its share in the turn's score, from 0 to 1. Default: 1."),
  ignoreCase: z.boolean().optional().describe('For the assertions that compare text.'),
  path: text
    .optional()
    .describe('Check this part of a JSON answer, such as `items[0].name`. If it is not there, the assertion fails.'),
  step: text.optional().describe("Check this step's answer and tool calls, in a workflow."),
  final: z
    .boolean()
    .optional()
    .describe('`true` makes any breach block, whatever the weights. `false` lets a prohibition be confirmed away.'),
};

const assertionMap = z.strictObject({
  ...mapValues(ASSERTIONS, ({ argument }) => argument.optional()),
  ...assertionOptions,
});

/** An assertion without an argument may be written as its bare name. */
const assertion = z.preprocess((written, context) => {
  if (typeof written !== 'string') return written;
  const type = own<AssertionType>(ASSERTIONS, written);
  if (type && !(type.argument instanceof z.ZodLiteral))
    context.addIssue({ code: 'custom', message: `has "${written}" without a value. Write "${written}: …"` });
  return { [written]: true };
}, assertionMap);

export const recordedCalls = z.array(
  z.strictObject({
    name: text,
    arguments: z.unknown().optional(),
    result: z.unknown().optional(),
    error: z.string().optional(),
  }),
);

const snapshot = z.strictObject({
  tools: z
    .union(
      [text, recordedCalls],
      'must be a list of { name, arguments, result }, or the path of a JSON file that holds one',
    )
    .optional()
    .describe(
      'Recorded tool results, in place or as the path of a JSON file. With it, no other call reaches a live tool.',
    ),
  live: z.array(text).optional().describe('Tools that may run live for a call that `tools` lacks.'),
  files: z
    .record(z.string(), text)
    .optional()
    .describe('Files or folders by name. Every attempt gets its own copy of each.'),
});

const attemptHooks = {
  beforeAttempt: text.optional().describe('A command to run before each attempt.'),
  afterAttempt: text.optional().describe('A command to run after each attempt, however it ended.'),
};

const sharedShape = {
  params: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("Passed to the agent. A case's are merged over its suite's."),
  now: z.string().optional().describe('The pinned date, in ISO 8601. Without a zone, it is in UTC.'),
  enabled: z.boolean().optional().describe('`false` skips it.'),
  criteria: z
    .array(text)
    .optional()
    .describe('Yes-or-no questions for the judge about the whole conversation. A no fails the attempt.'),
  assert: z.array(assertion).optional().describe('Assertions that are added to every turn.'),
  snapshot: snapshot.optional().describe("Data to read instead of live data. A case's is merged over its suite's."),
};

const amount = z.number().min(0).optional();

const turn = z.strictObject({
  user: z.string().describe('What the user says.'),
  expected: text.optional().describe('A good answer. With it, the turn is scored on each dimension.'),
  assert: z.array(assertion).optional().describe('Assertions on this turn.'),
  baseline: z
    .strictObject({ tokens: amount, ms: amount, cost: amount })
    .optional()
    .describe('What the turn took when it was recorded. Written by `greenroom record`.'),
});

export const caseSchema = z.strictObject({
  id: text.optional().describe('Unique in the suite. Default: made from what the user says.'),
  turns: z.array(turn).min(1).max(LIMITS.turns).describe('The conversation, in order.'),
  ...sharedShape,
  hooks: z.strictObject(attemptHooks).optional().describe("Commands, over the suite's."),
  ...settingsShape,
});

const dataset = z.strictObject({
  file: text.describe('A CSV, TSV, xlsx, JSON or JSON Lines file.'),
  sheet: text.optional().describe('The sheet of a workbook. Needed when several have data.'),
  user: text.describe('What the user says, as a template over the columns.'),
  expected: text.optional().describe('A good answer, as a template over the columns.'),
  id: text.optional().describe('The column of case ids. Without it, ids survive inserting and reordering rows.'),
  thread: text.optional().describe("Rows that share a value in this column are one case's turns, in file order."),
});

export const suiteFileSchema = z.strictObject({
  cases: z.array(caseSchema).optional().describe('Cases written by hand, recorded or imported.'),
  dataset: dataset.optional().describe('Cases from the rows of a table.'),
  passRate: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe('The share of cases that must pass, from 0 to 1. Default: all.'),
  ...sharedShape,
  hooks: z
    .strictObject({
      beforeSuite: text.optional().describe("A command to run before the suite's attempts on a side."),
      afterSuite: text.optional().describe('A command to run after them, however they ended.'),
      ...attemptHooks,
    })
    .optional()
    .describe("Commands, run in the suite's folder."),
  ...settingsShape,
});

/** Cases are checked one by one, so that a fault in one hides none in the others. */
export const suiteOutlineSchema = suiteFileSchema.extend({ cases: z.array(z.unknown()).optional() });

export type WrittenSuite = z.infer<typeof suiteOutlineSchema>;
export type WrittenCase = z.infer<typeof caseSchema>;
export type WrittenDataset = z.infer<typeof dataset>;
export type WrittenAssertion = z.infer<typeof assertionMap>;
export type WrittenSnapshot = z.infer<typeof snapshot>;
