import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../common/errors.js';
import { folderOf, pathFrom } from '../../common/paths.js';
import { type Choices, SUGGESTED_MODEL, suggestFolder, suggestName } from './choices.js';
import { type Ask, takeSuggestion } from './interview.js';
import type { Source, Survey } from './survey.js';
import { UNKNOWN_ACTION } from './workflow.js';

/** The answers that flags can give. */
export interface Given {
  folder?: string;
  prompt?: string;
  module?: string;
  command?: string;
  url?: string;
  name?: string;
  model?: string;
  judge?: string | false;
  action?: string;
}

type Wanted = Partial<Source> & Pick<Source, 'kind'>;

const NO_JUDGE = 'none';

const KIND_QUESTIONS: Record<Source['kind'], { offer: string; question: string }> = {
  prompt: { offer: 'A system prompt and a model', question: 'Its file (empty for a starter)' },
  module: { offer: 'A JavaScript or TypeScript function', question: 'Its file (empty for a starter)' },
  command: { offer: 'A command, in any language', question: 'The command (empty for a starter in Python)' },
  http: { offer: 'An HTTP service', question: 'Its URL' },
};

function matching(pattern: RegExp, advice: string): (answer: string) => string {
  return (answer) => {
    if (!pattern.test(answer)) throw new UsageError(advice);
    return answer;
  };
}

const readName = matching(
  /^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u,
  "An agent's name is made of letters, digits and dashes. Give another.",
);
const readModel = matching(/^\S+$/, `Give the name of a model, such as ${SUGGESTED_MODEL}.`);
const readAction = matching(/^([\w.-]+\/[\w./-]+@\S+|\.\/.*)$/, 'Give the Action as owner/repository@version.');
const readUrl = matching(
  /^https?:\/\/[^\s/@]+(\/\S*)?$/,
  'Give a URL that begins with http:// or https://, without a password: "headers" can read one from the environment.',
);

function pathIn({ root }: Survey, typed: string): string {
  const path = pathFrom(root, resolve(realpathSync('.'), typed));
  if (path === undefined) throw new UsageError(`${typed} is outside the repository. Give a path inside it.`);
  return path;
}

function readSource(kind: Source['kind'], typed: string, survey: Survey): Wanted {
  if (kind === 'http') return { kind, target: readUrl(typed) };
  if (typed === '') return { kind };
  if (kind === 'command') return { kind, target: typed, folder: pathIn(survey, '.') };
  const target = pathIn(survey, typed);
  if (!statSync(typed, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`There is no file ${typed}. Check the path, or give "" to have a starter written.`);
  return { kind, target };
}

function sourceGiven({ prompt, module, command, url }: Given, survey: Survey): Wanted | undefined {
  const typed = Object.entries({ prompt, module, command, http: url }).filter(([, value]) => value !== undefined);
  if (typed.length > 1)
    throw new UsageError('An agent is of one kind. Give one of --prompt, --module, --command and --url.');
  const [[kind, value = ''] = []] = typed;
  return kind === undefined ? undefined : readSource(kind as Source['kind'], value, survey);
}

async function askForSource(survey: Survey, ask: Ask): Promise<Wanted> {
  const offers: [label: string, source: Wanted][] = [
    ...survey.candidates.map((source): [string, Wanted] => [
      `${source.target}${source.folder ? `, in ${source.folder}` : ''}`,
      source,
    ]),
    ...Object.entries(KIND_QUESTIONS).map(([kind, { offer }]): [string, Wanted] => [offer, { kind } as Wanted]),
  ];
  const menu = offers.map(([label], index) => `  ${index + 1}  ${label}\n`).join('');
  const chosen = await ask(`What should Greenroom evaluate?\n${menu}Number`, '1', (answer) => {
    const [, source] = offers[Number(answer) - 1] ?? [];
    if (!source) throw new UsageError(`Give a number from 1 to ${offers.length}.`);
    return source;
  });
  if (chosen.target) return chosen;
  return ask(KIND_QUESTIONS[chosen.kind].question, '', (answer) => readSource(chosen.kind, answer, survey));
}

/** What a flag has answered is not asked. */
function unlessGiven(ask: Ask, given: string | undefined): Ask {
  return given === undefined ? ask : async (_question, _suggestion, read) => read(given);
}

export async function chooseAgent(given: Given, survey: Survey, ask: Ask): Promise<Choices> {
  const place = given.folder === undefined ? undefined : pathIn(survey, given.folder);
  const inPlace = { ...survey, candidates: survey.candidates.filter((one) => isIn(place, one)) };
  const source = sourceGiven(given, survey) ?? (await askForSource(inPlace, ask));
  const name = await unlessGiven(ask, given.name)(
    'Its name',
    suggestName(place === undefined ? source : { target: place, folder: place }, survey),
    readName,
  );
  const askModel = unlessGiven(source.kind === 'prompt' ? ask : takeSuggestion, given.model);
  const model = await askModel('Its model', SUGGESTED_MODEL, readModel);
  const askJudge = unlessGiven(survey.judge ? takeSuggestion : ask, given.judge === false ? NO_JUDGE : given.judge);
  const judge = await askJudge(
    `The model that judges its answers, or "${NO_JUDGE}"`,
    survey.judge ? NO_JUDGE : model,
    readModel,
  );
  const folder = place ?? suggestFolder(source, name, survey);
  return {
    kind: source.kind,
    target: source.target,
    name,
    folder,
    model,
    judge: judge === NO_JUDGE ? undefined : judge,
  };
}

function isIn(place: string | undefined, { target, folder }: Source): boolean {
  return place === undefined || (folder ?? folderOf(target)) === place;
}

export function chooseAction(given: Given, survey: Survey, ask: Ask): Promise<string> {
  const question = "Where Greenroom's Action is on GitHub";
  return unlessGiven(survey.workflow ? takeSuggestion : ask, given.action)(question, UNKNOWN_ACTION, readAction);
}
