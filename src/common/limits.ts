const MIB = 1024 * 1024;

/** Input past one of these is refused. Each is well above real use. */
export const LIMITS = {
  yamlBytes: 16 * MIB,
  // While it is read, each key or value takes over a kilobyte of memory.
  yamlValues: 220_000,
  yamlDepth: 64,
  yamlAliasExpansions: 1_000_000,
  dataBytes: 128 * MIB,
  // A list is read as a whole, with the line of every value.
  jsonDatasetBytes: 32 * MIB,
  rows: 200_000,
  columns: 1_000,
  cells: 10_000_000,
  turns: 1_000,
  answerBytes: 4 * MIB,
  conversationBytes: 64 * MIB,
  // Far more than an answer, since the framing of an event stream dwarfs the few characters in each event.
  httpReplyBytes: 64 * MIB,
  toolRounds: 100,
  patternMs: 1_000,
  runBytes: 768 * MIB,
  resultsBytes: 1_800 * MIB,
};

export function mebibytes(bytes: number): string {
  return `${Math.round(bytes / MIB)} MiB`;
}
