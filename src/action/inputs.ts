import { relative, resolve, sep } from 'node:path';
import { getInput } from '@actions/core';
import { UsageError } from '../common/errors.js';
import type { Shard } from '../run/options.js';

const MODES = ['all', 'plan', 'evaluate', 'report'] as const;
/** GitHub's limit for a matrix. */
const MOST_SHARDS = 256;
const DEFAULT_SHARDS = 8;

/** The inputs that say where to report. Reading them never throws, so errors in other inputs can be reported. */
export interface ReportingInputs {
  token: string;
  workspace: string;
  /** The project's folder, relative to the workspace. Empty for the workspace itself. */
  directory: string;
  key: string;
  /** A shard leaves the status and the comment to the job that merges. */
  isShard: boolean;
}

export interface Inputs {
  mode: (typeof MODES)[number];
  shard?: Shard;
  maxShards: number;
  concurrency?: number;
  fresh: boolean;
  analyze: boolean;
}

export function readReportingInputs(): ReportingInputs {
  const workspace = process.env.GITHUB_WORKSPACE ?? process.cwd();
  const directory = relative(workspace, resolve(workspace, getInput('working-directory'))).replaceAll(sep, '/');
  return {
    token: getInput('github-token'),
    workspace,
    directory,
    key: getInput('key') || directory,
    isShard: getInput('mode') === 'evaluate',
  };
}

function invalid(name: string, expected: string): UsageError {
  return new UsageError(`The input "${name}" is "${getInput(name)}". Give it ${expected}.`);
}

function flag(name: string): boolean {
  const value = getInput(name).toLowerCase();
  if (!['', 'true', 'false'].includes(value)) throw invalid(name, 'true or false');
  return value === 'true';
}

function count(name: string, most = Number.MAX_SAFE_INTEGER): number | undefined {
  const value = getInput(name);
  if (value === '') return undefined;
  if (!/^[1-9]\d*$/.test(value)) throw invalid(name, 'a whole number from 1');
  if (Number(value) > most) throw invalid(name, `at most ${most}`);
  return Number(value);
}

function shard(): Shard {
  const [index = 0, total = 0] = (/^(\d+)\/(\d+)$/.exec(getInput('shard')) ?? []).slice(1).map(Number);
  if (index < 1 || index > total || total > MOST_SHARDS)
    throw invalid('shard', 'an entry of the "matrix" output, such as 2/4');
  return { index, count: total };
}

export function readInputs(): Inputs {
  const mode = MODES.find((one) => one === (getInput('mode') || 'all'));
  if (!mode) throw invalid('mode', `one of ${MODES.join(', ')}`);
  if (mode !== 'evaluate' && getInput('shard')) throw invalid('shard', 'only together with "mode: evaluate"');
  return {
    mode,
    shard: mode === 'evaluate' ? shard() : undefined,
    maxShards: count('max-shards', MOST_SHARDS) ?? DEFAULT_SHARDS,
    concurrency: count('concurrency'),
    fresh: flag('fresh'),
    analyze: flag('analyze'),
  };
}
