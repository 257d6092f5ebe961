import { valueAt } from '../common/json.js';
import type { Usage } from '../results/transcript.js';

/** Reads usage in Greenroom's own spelling, or in that of either OpenAI API. Anything else is unknown. */
export function readUsage(reported: unknown): Usage | undefined {
  const count = (...paths: string[]): number | undefined =>
    paths
      .map((path) => valueAt(reported, path))
      .find((value): value is number => typeof value === 'number' && value >= 0);
  const inputTokens = count('inputTokens', 'prompt_tokens', 'input_tokens');
  const outputTokens = count('outputTokens', 'completion_tokens', 'output_tokens');
  if (inputTokens === undefined || outputTokens === undefined) return undefined;

  const usage: Usage = { inputTokens, outputTokens };
  const cached = count('cachedTokens', 'prompt_tokens_details.cached_tokens', 'input_tokens_details.cached_tokens');
  const written = count(
    'cacheWriteTokens',
    'prompt_tokens_details.cache_write_tokens',
    'input_tokens_details.cache_write_tokens',
  );
  const reasoning = count(
    'reasoningTokens',
    'completion_tokens_details.reasoning_tokens',
    'output_tokens_details.reasoning_tokens',
  );
  if (cached) usage.cachedTokens = cached;
  if (written) usage.cacheWriteTokens = written;
  if (reasoning) usage.reasoningTokens = reasoning;
  return usage;
}
