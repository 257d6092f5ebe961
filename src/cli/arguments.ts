import { type Command, InvalidArgumentError, Option } from 'commander';
import type { WorkspaceOptions } from '../changes/workspace.js';
import type { Shard } from '../run/options.js';

const MOST_SHARDS = 256;

/** Adds a command to the program. Its action sets `process.exitCode` unless that is 0. */
export type CommandDefinition = (program: Command) => void;

export interface ProjectFlags {
  dir?: string;
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

export function shard(text: string): Shard {
  const [, index = 0, count = 0] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index < 1 || index > count || count > MOST_SHARDS) {
    throw new InvalidArgumentError(`Give I/N, such as 2/4, with I from 1 to N, and N at most ${MOST_SHARDS}.`);
  }
  return { index, count };
}

export function directoryOption(): Option {
  return new Option(
    '-C, --dir <folder>',
    "the project's folder (default: the nearest with a greenroom.yaml, else the repository's root)",
  );
}

export function concurrencyOption(): Option {
  return new Option(
    '--concurrency <n>',
    'the most requests in flight per endpoint (default: found as the run goes)',
  ).argParser(positiveInteger);
}

export function workspaceOptions({ dir }: ProjectFlags): WorkspaceOptions {
  return { cwd: process.cwd(), directory: dir, env: process.env };
}

export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
