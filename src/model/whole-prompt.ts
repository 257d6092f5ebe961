import PQueue from 'p-queue';
import type { Completion, ModelRequest } from './dialect.js';

// No model's context is smaller.
const SMALLEST_CONTEXT = 256;
const SMALLEST_DEFAULT_CONTEXT = 2_048;
// English and JSON average about four characters per token.
const MOST_CHARACTERS_PER_TOKEN = 5.5;
const SPARE = 0.25;

/** The server refused a prompt that does not fit, as it should. */
export class PromptTooLong extends Error {}

function looksLikeContextSize(tokens: number): boolean {
  return tokens === 512 || tokens % 1_024 === 0 || tokens % 1_000 === 0;
}

/** Whether the prompt may have been cut: the server is Ollama, or the token count is low or near a round limit. */
function mayHaveBeenCut({ server }: Completion, characters: number, input: number, total: number): boolean {
  if (total < SMALLEST_CONTEXT) return false;
  if (server === 'fp_ollama' || characters / input > MOST_CHARACTERS_PER_TOKEN) return input >= SMALLEST_CONTEXT - 1;
  const passesLimit = total > SMALLEST_DEFAULT_CONTEXT && Math.floor(Math.log2(input)) < Math.floor(Math.log2(total));
  return passesLimit || looksLikeContextSize(input) || looksLikeContextSize(input + 1);
}

/** Pads a prompt. The padding goes first, so that a server cannot omit the rest from its count as a cached prefix. */
function lengthened(request: ModelRequest, tokens: number): ModelRequest {
  const [first, ...rest] = request.items as { content: string }[];
  return { ...request, items: [{ ...first, content: `${'the '.repeat(tokens)}\n${first?.content}` }, ...rest] };
}

/**
 * Checks that a model received the whole of each prompt. Some servers silently truncate a prompt that is too long.
 * They report only the tokens that they kept, so sending a longer prompt shows whether there was room.
 */
export class WholePrompt {
  /** A prompt and reply within both of these are known to fit. */
  private readonly fits = { characters: 0, tokens: 0 };
  private readonly oneAtATime = new PQueue({ concurrency: 1 });

  /** Throws when `completion` was made from part of `request`. `send` asks the same model. */
  async check(
    request: ModelRequest,
    completion: Completion,
    send: (longer: ModelRequest) => Promise<Completion>,
  ): Promise<void> {
    const { inputTokens: input = 0, outputTokens: output = 0 } = completion.usage ?? {};
    const characters = JSON.stringify(request.items).length;
    if (!mayHaveBeenCut(completion, characters, input, input + output)) return;
    await this.oneAtATime.add(async () => {
      if (characters <= this.fits.characters && input + output <= this.fits.tokens) return;
      const kept = await send(lengthened(request, output + Math.ceil(SPARE * input))).then(
        ({ usage }) => usage?.inputTokens ?? 0,
        (error) => {
          // A server that rejects an overlong prompt does not truncate prompts.
          if (error instanceof PromptTooLong) return Number.POSITIVE_INFINITY;
          throw error;
        },
      );
      if (kept < input + output) {
        throw new Error(
          `The judge's server has room for ${Math.max(kept, input)} tokens, and dropped part of the prompt without saying so. Its verdict is not used. Give the model a longer context (for Ollama, set OLLAMA_CONTEXT_LENGTH).`,
        );
      }
      this.fits.tokens = Math.max(this.fits.tokens, kept);
      this.fits.characters = Math.max(this.fits.characters, (characters * kept) / input);
    });
  }
}
