import * as z from 'zod';
import { isRecord } from '../common/collections.js';
import { asText } from '../common/json.js';
import { assertionType } from './assertion.js';

const argument = z.union(
  [z.string().min(1), z.strictObject({ module: z.string().min(1), with: z.unknown().optional() })],
  'must be the path of a module, or { module, with }',
);

function normalised(written: z.infer<typeof argument>): { module: string; with?: unknown } {
  return typeof written === 'string' ? { module: written } : written;
}

export const custom = assertionType({
  argument: argument.describe(
    "A module's default export returns `true` or `{ pass: true, reason }`. Write its path, or `{ module, with }`.",
  ),
  file: (written) => normalised(written).module,
  async check(written, { answer, value, text, user, expected, params, toolCalls, callModule }) {
    const { module, with: options } = normalised(written);
    const verdict = await callModule(module, { answer, value, user, expected, params, toolCalls, options });
    if (typeof verdict === 'boolean') return verdict;
    if (isRecord(verdict) && typeof verdict.pass === 'boolean')
      return { passed: verdict.pass, found: asText(verdict.reason ?? text) };
    throw new Error(
      `${module} must return true, false or { pass, reason }, but returned ${asText(verdict) || 'nothing'}.`,
    );
  },
});
