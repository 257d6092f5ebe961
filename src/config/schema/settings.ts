import * as z from 'zod';
import { didYouMean } from '../../common/text.js';
import { budgetSchema, modelShape, priceSchema } from '../../model/settings.js';
import { DEVIATIONS, isDeviation } from '../../results/measures.js';
import { DEFAULT_DIMENSIONS, SIMILARITY } from '../dimensions.js';

/** Thresholds that need no entry in `dimensions`. */
export const STANDING_THRESHOLDS = ['default', 'assertions', ...DEVIATIONS];
const KNOWN_DIMENSIONS = [...DEFAULT_DIMENSIONS, SIMILARITY];
const RESERVED_NAMES = [...STANDING_THRESHOLDS, SIMILARITY, 'criteria', 'overall', 'passRate'];
const A_DAY = 86_400;

export type WrittenDimension = string | Record<string, string>;

export function dimensionName(dimension: WrittenDimension): string {
  return typeof dimension === 'string' ? dimension : (Object.keys(dimension)[0] ?? '');
}

function dimensionFault(dimension: WrittenDimension): string | undefined {
  const name = dimensionName(dimension);
  if (typeof dimension === 'string') {
    if (KNOWN_DIMENSIONS.includes(name)) return undefined;
    return `has no built-in "${name}". ${didYouMean(name, KNOWN_DIMENSIONS)} For your own, write "${name}: what to rate"`;
  }
  if (Object.keys(dimension).length !== 1) return 'takes one name and its instruction per item. Begin each with a dash';
  if (RESERVED_NAMES.includes(name)) return `cannot define "${name}", which has a meaning already. Choose another name`;
  if (!/^\p{L}[\p{L}\p{N}_ -]{0,39}$/u.test(name))
    return `needs a name of up to 40 letters, digits, spaces and dashes, not "${name}"`;
  return undefined;
}

const dimensions = z
  .array(z.union([z.string(), z.record(z.string(), z.string().min(1))], 'must be a name, or "name: what to rate"'))
  .superRefine((list, context) => {
    const names = list.map(dimensionName);
    list.forEach((dimension, index) => {
      const repeated =
        names.indexOf(dimensionName(dimension)) < index ? `lists "${names[index]}" twice. Remove one` : undefined;
      const message = dimensionFault(dimension) ?? repeated;
      if (message) context.addIssue({ code: 'custom', path: [index], message });
    });
  });

const threshold = z.strictObject({
  min: z.number().optional().describe('The lowest score that any turn may have.'),
  average: z
    .number()
    .optional()
    .describe('The lowest mean score; for tokens, time and cost, the most percent above the total baseline.'),
  max: z.number().optional().describe("For tokens, time and cost: the most percent above any turn's baseline."),
});

function thresholdFault(name: string, direction: string, limit: number): string | undefined {
  if (isDeviation(name)) return direction === 'min' ? `does not apply to ${name}. Use "max" or "average"` : undefined;
  if (direction === 'max') return 'does not apply to a score. Use "min" or "average"';
  const top = name === 'assertions' ? 1 : 5;
  return limit < 0 || limit > top ? `must be from 0 to ${top}` : undefined;
}

const thresholds = z.record(z.string(), threshold).superRefine((all, context) => {
  for (const [name, limits] of Object.entries(all)) {
    for (const [direction, limit] of Object.entries(limits)) {
      const message = thresholdFault(name, direction, limit);
      if (message) context.addIssue({ code: 'custom', path: [name, direction], message });
    }
  }
});

const judge = z.strictObject({
  ...modelShape,
  model: modelShape.model.optional().describe(modelShape.model.description ?? ''),
  turnsPerCall: z.int().min(1).max(50).optional().describe('How many turns of a case one request scores. Default: 4.'),
});

/** The keys that cascade from `greenroom.yaml` through agent and suite to case. */
export const settingsShape = {
  judge: judge.optional().describe('The model that scores answers. Merges key by key.'),
  dimensions: dimensions
    .optional()
    .describe(
      'What a turn with `expected` is scored on. Replaces as a whole. Default: accuracy, relevance, clarity, politeness.',
    ),
  thresholds: thresholds
    .optional()
    .describe('Limits by dimension, merged by name. Default: `default: { min: 4 }`, `assertions: { min: 1 }`.'),
  timeout: z
    .number()
    .positive()
    .max(A_DAY)
    .optional()
    .describe('Seconds for one attempt at a case, queueing aside. Default: 300.'),
  failOn: z
    .enum(['failure', 'regression'])
    .optional()
    .describe('`regression` blocks only what is worse than on base. Default: `failure`.'),
  confirm: z.boolean().optional().describe('Replay a failed case, to tell a fault from chance. Default: true.'),
  repeat: z.int().min(1).max(100).optional().describe('Attempts that every case gets up front. Default: 1.'),
  prices: z
    .record(z.string(), priceSchema)
    .optional()
    .describe('Prices by model name, over the bundled list. Merged by name.'),
};

export type WrittenSettings = z.infer<z.ZodObject<typeof settingsShape>>;

export const projectFileSchema = z.strictObject({
  ...settingsShape,
  budget: budgetSchema.optional().describe('Caps a whole run. Running out is an error.'),
});
