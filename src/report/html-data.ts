import { asText } from '../common/json.js';
import { clip } from '../common/text.js';
import type { CaseResult, Results } from '../results/conclusions.js';
import type { Digest } from '../results/digest.js';
import type { Attempt } from '../results/evidence.js';
import type { ToolCall } from '../results/transcript.js';

/**
 * The data in `report.html`, as blocks of JSON. A `Contents` comes last. Before it, each run is a block without
 * cases followed by blocks of cases.
 */

export interface Contents {
  /** The run that the report is of. */
  current: string;
  digests: Digest[];
  /** For each run whose cases are in the page, the positions of its first block and of the one after its last. */
  blocks: Record<string, [from: number, to: number]>;
}

const BLOCK_LENGTH = 64 * 1024;
const LONGEST_RESULT = 100_000;

/** Wraps JSON in a script element. "<" is escaped, so that no text in the JSON can close the element. */
function inElement(json: string): string {
  return `<script type="application/json">${json.replaceAll('<', '\\u003c')}</script>\n`;
}

export function toBlock(value: unknown): string {
  return inElement(JSON.stringify(value));
}

/** A browser cannot open a page with hundreds of large tool results, so each is cut. */
function forPage(testCase: CaseResult): CaseResult {
  const cut = (call: ToolCall): ToolCall => {
    const text = asText(call.result);
    return text.length > LONGEST_RESULT
      ? { ...call, result: `${clip(text, LONGEST_RESULT)}\nThe rest is in results.json.` }
      : call;
  };
  const withCuts = <T extends { toolCalls?: ToolCall[] }>(reply: T): T => ({
    ...reply,
    toolCalls: reply.toolCalls?.map(cut),
  });
  const light = (attempt: Attempt): Attempt => ({
    ...attempt,
    turns: attempt.turns.map((turn) => ({
      ...withCuts(turn),
      steps: turn.steps?.map(withCuts),
      modelCalls: undefined,
    })),
  });
  const { attempts, baseAttempts } = testCase;
  const fingerprints = { case: '', checks: '', judge: '' };
  return {
    ...testCase,
    fingerprints,
    turns: [],
    attempts: attempts.map(light),
    baseAttempts: baseAttempts?.map(light),
  };
}

export function* blocksOf({ cases, ...run }: Results): Generator<string> {
  // `planned` is dropped, because any planned case that is missing is already reported in `errors`.
  yield toBlock({ ...run, planned: [] });
  let block: string[] = [];
  let length = 0;
  for (const [index, testCase] of cases.entries()) {
    const json = JSON.stringify(forPage(testCase));
    block.push(json);
    length += json.length;
    if (length < BLOCK_LENGTH && index < cases.length - 1) continue;
    yield inElement(`[${block.join()}]`);
    [block, length] = [[], 0];
  }
}
