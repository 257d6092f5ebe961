import { posix } from 'node:path';
import { languageOf } from '../../changes/manifests.js';
import { folderOf, foldersUpFrom } from '../../common/paths.js';
import { slugOf } from '../../config/case-ids.js';
import { isSuiteFile } from '../../config/layout.js';
import type { AgentConfig } from '../../config/project.js';
import { adapterFor } from './adapter.js';
import { languageOfCode, type Source } from './candidates.js';
import type { Survey } from './survey.js';

/** The model that `init` writes into new files. It is never used as a default at run time. */
export const SUGGESTED_MODEL = 'gpt-6-luna';

const SAYS_NOTHING =
  /^(|\.|src|lib|app|main|index|graph|agents?|prompts?|skill|instructions?|system|system[-_.]?prompt)$/i;

export type Wanted = Partial<Source> & Pick<Source, 'kind'>;

/** An agent to add. */
export interface Choices {
  /** Without a `target`, `init` writes a starter agent. */
  source: Wanted;
  name: string;
  folder: string;
  /** The model, for a prompt agent. */
  model: string;
  /** Absent to score without a model, or with the judge that the project has. */
  judge?: string;
}

function fileOf({ kind, target }: Partial<Source>): string | undefined {
  return kind === 'prompt' || kind === 'module' || kind === 'python' ? target : undefined;
}

/** Whether an agent that is there already is the one that was asked for. */
export function isSameAgent({ files, folder }: AgentConfig, source: Partial<Source>, survey: Survey): boolean {
  const file = fileOf(source);
  if (file === undefined) return true;
  if (!source.framework || !source.name) return files.includes(file);
  const { imported } = adapterFor(source.framework, file, source.name, folder, survey);
  return files.some((one) => survey.read(one).includes(imported));
}

export function suggestName(source: Partial<Source>, survey: Survey): string {
  const { repository, agents } = survey;
  if (!source.target) return 'assistant';
  const { name, dir } = posix.parse(fileOf(source) ?? `${source.folder ?? ''}/agent`);
  const variable = source.framework && source.name?.replace(/_?agent$|^default$/i, '');
  const words = [variable ?? '', name.replace(/[-_.]prompt$/i, ''), ...dir.split('/').reverse()];
  const isFree = (word: string): boolean =>
    agents.every((one) => one.name !== slugOf(word) || isSameAgent(one, source, survey));
  return slugOf(words.find((word) => !SAYS_NOTHING.test(word) && isFree(word)) ?? repository.name);
}

/** An adapter goes beside the nearest manifest, so that it can import both the agent and its libraries. */
function packageOf(file: string, { files, directory }: Survey): string {
  const manifests = new Set(files.filter((one) => languageOf(one) === languageOfCode(file)).map(folderOf));
  return foldersUpFrom(folderOf(file)).find((folder) => manifests.has(folder) || folder === directory) ?? '';
}

/** The new agent's folder: beside its code or where its command runs, unless that folder is shared or taken. */
export function suggestFolder(source: Partial<Source>, name: string, survey: Survey): string {
  const file = fileOf(source);
  if (file === undefined) return source.folder ?? posix.join(survey.directory, 'agents', name);
  const beside = source.framework ? packageOf(file, survey) : folderOf(file);
  const own = posix.join(source.framework ? beside : survey.directory, 'agents', name);
  const isShared = source.kind === 'prompt' && posix.basename(beside) !== name;
  const agentThere = survey.agents.find(({ folder }) => folder === beside);
  const isTaken = agentThere ? agentThere.name !== name : survey.files.some((one) => isSuiteFile(beside, one));
  return isShared || isTaken ? own : beside;
}
