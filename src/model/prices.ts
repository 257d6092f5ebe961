import type { Provider } from '@pydantic/genai-prices';
import { once } from 'es-toolkit';
import { cached, own } from '../common/collections.js';
import type { Usage } from '../results/transcript.js';
import type { ModelAddress, Prices } from './settings.js';

const FIRST_REQUESTS_MS = 100;
const priceList = once(() => import('@pydantic/genai-prices'));
const providers = new Map<string, Provider | undefined>();

/** Loads the price list just after the first requests are sent, so that it is ready when their replies arrive. */
export function loadPricesSoon(): void {
  setTimeout(priceList, FIRST_REQUESTS_MS).unref();
}

/** In US dollars; undefined when the model's price is unknown. */
export async function costOf(
  usage: Usage,
  { model, baseUrl }: Partial<ModelAddress> & { model: string },
  prices: Prices,
): Promise<number | undefined> {
  const { inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 } = usage;
  if (cachedTokens + cacheWriteTokens > inputTokens) return undefined;
  const price = own(prices, model);
  if (price) {
    const { input, output, cachedInput = input, cacheWrite = input } = price;
    const uncached = inputTokens - cachedTokens - cacheWriteTokens;
    return (
      (uncached * input + cachedTokens * cachedInput + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6
    );
  }
  const { calcPrice, findProvider } = await priceList();
  const provider = cached(
    providers,
    `${baseUrl} ${model}`,
    () => findProvider({ providerApiUrl: baseUrl }) ?? findProvider({ modelId: model }),
  );
  const tokens = {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    cache_read_tokens: cachedTokens,
    cache_write_tokens: cacheWriteTokens,
  };
  return provider && calcPrice(tokens, model, { provider })?.total_price;
}
