import * as z from 'zod';
import type { Environment } from '../secrets/environment.js';

const OPENAI_URL = 'https://api.openai.com/v1';
const MANAGED_PARAMS = ['model', 'messages', 'input', 'stream'];

export const modelShape = {
  model: z.string().min(1).describe('The name of the model. There is no default, since models retire.'),
  baseUrl: z
    .string()
    .min(1)
    .optional()
    .describe('An OpenAI-compatible endpoint. Default: `OPENAI_BASE_URL`, else OpenAI.'),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, such as OPENAI_API_KEY, not the key or ${…}')
    .optional()
    .describe('The variable that holds the key. Default: `OPENAI_API_KEY`, which goes to the default endpoint only.'),
  api: z.enum(['chat', 'responses']).optional().describe('Chat Completions (the default) or the Responses API.'),
  params: z
    .record(z.string(), z.unknown())
    .refine((params) => !MANAGED_PARAMS.some((name) => name in params), `cannot set ${MANAGED_PARAMS.join(', ')}`)
    .optional()
    .describe('Sent with every request, such as `temperature`. Nothing else is.'),
};

export type ModelSettings = z.infer<z.ZodObject<typeof modelShape>>;

export const priceSchema = z.strictObject({
  input: z.number().min(0).describe('US dollars per million input tokens.'),
  cachedInput: z.number().min(0).optional().describe('The same for input read from the cache. Default: `input`.'),
  cacheWrite: z.number().min(0).optional().describe('The same for input written to the cache. Default: `input`.'),
  output: z.number().min(0).describe('US dollars per million output tokens, reasoning included.'),
});

export type Prices = Record<string, z.infer<typeof priceSchema>>;

export const budgetSchema = z.strictObject({
  calls: z.int().min(0).optional().describe('The most calls that a run may make, to agents and judge together.'),
  cost: z.number().min(0).optional().describe('The most US dollars that a run may spend.'),
});

export interface ModelAddress {
  model: string;
  baseUrl: string;
}

export type Budget = z.infer<typeof budgetSchema>;

export function defaultBaseUrl({ variables }: Environment): string {
  return variables.OPENAI_BASE_URL || OPENAI_URL;
}

/** Where a model is. `${NAME}` is not resolved yet. */
export function addressOf({ model, baseUrl }: ModelSettings, environment: Environment): ModelAddress {
  return { model, baseUrl: baseUrl ?? defaultBaseUrl(environment) };
}

export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : url;
}

/** What identifies a model's answers, for a fingerprint. */
export function modelIdentity(settings: ModelSettings, environment: Environment): unknown {
  const { api = 'chat', params } = settings;
  return { ...environment.expandWithoutSecrets(addressOf(settings, environment)), api, params };
}
