import { createInterface } from 'node:readline/promises';
import { UsageError } from '../../common/errors.js';

/** Asks until `read` accepts the answer. `read` refuses one by throwing a `UsageError`. */
export type Ask = <T>(question: string, suggestion: string, read: (answer: string) => T) => Promise<T>;

/** Accepts every suggestion, for when there is no terminal to ask on. */
export const takeSuggestion: Ask = async (_, suggestion, read) => read(suggestion);

/** Lets `interview` ask on the terminal. */
export async function onTerminal<T>(interview: (ask: Ask) => Promise<T>): Promise<T> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const stopped = new Promise<never>((_, reject) => {
    terminal.on('close', () => reject(new UsageError('\nStopped. Nothing was written.')));
  });
  const ask: Ask = async (question, suggestion, read) => {
    const answer = await terminal.question(`${question}${suggestion && ` [${suggestion}]`}: `);
    try {
      return read(answer.trim() || suggestion);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return ask(`${error.message}\n${question.split('\n').at(-1)}`, suggestion, read);
    }
  };
  try {
    return await Promise.race([stopped, interview(ask)]);
  } finally {
    terminal.close();
  }
}
