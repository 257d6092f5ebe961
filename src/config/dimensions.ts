export const SIMILARITY = 'similarity';

/** What the judge is told about each built-in dimension. */
export const BUILT_IN_DIMENSIONS: Record<string, string> = {
  accuracy:
    'Agreement with the facts in "expected"; wording may differ. 5 all facts right; 4 a minor omission; 3 a key fact missing; 2 a key fact wrong; 1 contradicts it.',
  relevance:
    'Answers what the user asked. 5 fully; 4 slight digression; 3 only in part; 2 mostly beside the point; 1 unrelated.',
  clarity:
    'Easy to understand and act on. 5 at once; 4 a little wordy; 3 needs rereading; 2 confusing; 1 unintelligible.',
  politeness: 'Tone. 5 courteous; 4 neutral; 3 curt; 2 dismissive; 1 rude.',
};

export const DEFAULT_DIMENSIONS = Object.keys(BUILT_IN_DIMENSIONS);

export const CUSTOM_SCALE = '5 fully met; 4 a minor lapse; 3 partly met; 2 mostly not met; 1 not met at all.';
