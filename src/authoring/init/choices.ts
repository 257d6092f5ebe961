import { posix } from 'node:path';
import { folderOf } from '../../common/paths.js';
import { slugOf } from '../../project/case-ids.js';
import { isSuiteFile } from '../../project/layout.js';
import type { Source, Survey } from './survey.js';

/** Only ever written into a file, where it can be seen and changed: nothing falls back on it at run time. */
export const SUGGESTED_MODEL = 'gpt-6-luna';

const SAYS_NOTHING = /^(|\.|src|lib|app|main|index|agents?|prompts?|system|system[-_.]?prompt)$/i;

/** An agent to add. */
export interface Choices {
  kind: Source['kind'];
  /** Absent for a starter. */
  target?: string;
  name: string;
  folder: string;
  /** A prompt agent's. */
  model: string;
  /** Absent to score without a model, or with the judge that the project has. */
  judge?: string;
}

function fileOf({ kind, target }: Partial<Source>): string | undefined {
  return kind === 'prompt' || kind === 'module' ? target : undefined;
}

export function suggestName(source: Partial<Source>, { repository }: Survey): string {
  if (!source.target) return 'assistant';
  const { name, dir } = posix.parse(fileOf(source) ?? `${source.folder ?? ''}/agent`);
  const words = [name.replace(/[-_.]prompt$/i, ''), ...dir.split('/').reverse()];
  return slugOf(words.find((word) => !SAYS_NOTHING.test(word)) ?? repository.name);
}

/** Code stays with its manifests, and a command where it was typed. A shared folder of prompts is no agent's own. */
export function suggestFolder(source: Partial<Source>, name: string, survey: Survey): string {
  const file = fileOf(source);
  const own = posix.join(survey.directory, 'agents', name);
  if (file === undefined) return source.folder ?? own;
  const beside = folderOf(file);
  const isShared = source.kind === 'prompt' && posix.basename(beside) !== name;
  const agentThere = survey.agents.find(({ folder }) => folder === beside);
  const isTaken = agentThere ? agentThere.name !== name : survey.files.some((one) => isSuiteFile(beside, one));
  return isShared || isTaken ? own : beside;
}
