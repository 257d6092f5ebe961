import * as z from 'zod';
import { KINDS } from '../../agents/kinds.js';
import { settingsShape } from './settings.js';

const kindShape: z.ZodRawShape = Object.assign({}, ...Object.values(KINDS).map(({ schema }) => schema.partial().shape));

const env = z
  .record(z.string(), z.string())
  .optional()
  .describe("Variables for the agent's processes, over the inherited ones.");

const step = z.strictObject({
  ...kindShape,
  agent: z.string().min(1).optional().describe('The name of another agent, to run as this step.'),
  env,
  input: z
    .string()
    .optional()
    .describe('A template over `{{input}}`, the params and `{{steps.NAME}}`. Default: `{{input}}`.'),
  params: z.record(z.string(), z.unknown()).optional().describe("Templates like `input`, added to this step's params."),
  sut: z
    .boolean()
    .optional()
    .describe('Marks the system under test: only marked steps count for tokens, cost and time.'),
});

export const agentFileSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[^/]+$/, 'must be a name without a slash')
    .optional()
    .describe("Default: the folder's name."),
  ...kindShape,
  steps: z
    .record(z.string(), step)
    .optional()
    .describe('A workflow: steps by name, each written like an agent or naming another.'),
  output: z.string().optional().describe("The step whose answer is the workflow's. Default: the last one written."),
  env,
  watch: z
    .array(z.string().min(1))
    .optional()
    .describe(
      'Further files that the agent depends on, as globs. Without it, an agent that runs code depends on every file.',
    ),
  setup: z
    .string()
    .min(1)
    .optional()
    .describe("A command that prepares a checkout of base, run in the agent's folder there."),
  ...settingsShape,
});

export type WrittenAgent = z.infer<typeof agentFileSchema>;
export type WrittenStep = z.infer<typeof step>;
