// Scripts that are written without spaces are compared character by character.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+/gu;

function wordsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().match(WORD) ?? text.match(/\S/gu) ?? [];
}

/** The share of words in common (ROUGE-1 F1), mapped linearly to 1 to 5. */
export function similarity(answer: string, expected: string): { score: number; reason: string } {
  const [given, wanted] = [wordsOf(answer), wordsOf(expected)];
  const unmatched = new Map<string, number>();
  for (const word of wanted) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  const shared = given.filter((word) => {
    const left = unmatched.get(word) ?? 0;
    unmatched.set(word, left - 1);
    return left > 0;
  }).length;
  const overlap = (2 * shared) / Math.max(1, given.length + wanted.length);
  return {
    score: 1 + 4 * overlap,
    reason: `Shares ${shared} of its ${given.length} words with the ${wanted.length} expected.`,
  };
}
