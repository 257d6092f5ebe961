import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../common/errors.js';
import { isWithin, pathFrom } from '../../common/paths.js';
import { listSome } from '../../common/text.js';
import { describeSource, languageOfCode, type Source, sourcesInCode } from './candidates.js';
import { type Choices, SUGGESTED_MODEL, suggestFolder, suggestName, type Wanted } from './choices.js';
import { FUNCTION_OF_TEXT } from './frameworks.js';
import { type Ask, takeSuggestion } from './interview.js';
import { takesText } from './read-code.js';
import type { Survey } from './survey.js';
import { UNKNOWN_ACTION } from './workflow.js';

/** The answers that flags can give. */
export interface Given {
  folder?: string;
  prompt?: string;
  module?: string;
  python?: string;
  command?: string;
  url?: string;
  name?: string;
  model?: string;
  judge?: string | false;
  action?: string;
}

const NO_JUDGE = 'none';
const MOST_OFFERED = 9;

const KIND_QUESTIONS: Record<Source['kind'], { offer: string; question: string }> = {
  prompt: { offer: 'A system prompt and a model', question: 'Its file (empty for a starter)' },
  module: { offer: 'A JavaScript or TypeScript function', question: 'Its file (empty for a starter)' },
  python: { offer: 'A Python function', question: 'Its file (empty for a starter)' },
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
  const [, path = typed, name] = (kind !== 'prompt' && /^(.+\.\w+):([\w$]+)$/.exec(typed)) || [];
  const target = pathIn(survey, path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`There is no file ${path}. Check the path, or give "" to have a starter written.`);
  const language = kind === 'prompt' ? undefined : languageOfCode(target);
  const inFile = language ? sourcesInCode(target, survey.read(target), language) : [];
  const known = [...survey.candidates.filter((one) => one.target === target && one.kind === kind), ...inFile];
  const found = known.find((one) => name === undefined || one.name === name);
  if (!found && name && kind === 'module')
    throw new UsageError(
      `${path} exports no agent "${name}" of a known framework. Call it from a module's default export.`,
    );
  const called = name ?? 'reply';
  if (!found && kind === 'python' && takesText(survey.read(target), called))
    return { kind, target, name: called, framework: FUNCTION_OF_TEXT };
  return found ?? { kind, target, name };
}

function sourceGiven({ prompt, module, python, command, url }: Given, survey: Survey): Wanted | undefined {
  const typed = Object.entries({ prompt, module, python, command, http: url }).filter(
    ([, value]) => value !== undefined,
  );
  if (typed.length > 1)
    throw new UsageError('An agent is of one kind. Give one of --prompt, --module, --python, --command and --url.');
  const [[kind, value = ''] = []] = typed;
  return kind === undefined ? undefined : readSource(kind as Source['kind'], value, survey);
}

/** The message for code that calls a model in an unknown way. A starter would not test that code. */
function cannotTell({ modelUsers }: Survey): string {
  const users = listSome(modelUsers.map(({ file, library }) => `${file} (${library})`));
  return `No agent was found that Greenroom knows how to call, though this code talks to a model: ${users}.`;
}

async function askForSource(survey: Survey, ask: Ask): Promise<Wanted> {
  const offers: [label: string, source: Wanted][] = [
    ...survey.candidates.slice(0, MOST_OFFERED).map((source): [string, Wanted] => [describeSource(source), source]),
    ...Object.entries(KIND_QUESTIONS).map(([kind, { offer }]): [string, Wanted] => [offer, { kind } as Wanted]),
  ];
  const isUnknown = survey.candidates.length === 0 && survey.modelUsers.length > 0;
  if (isUnknown && ask === takeSuggestion) {
    const flag = survey.modelUsers[0]?.file.endsWith('.py') ? '--python' : '--module';
    const advice = `Run: greenroom init ${flag} "", and call your agent from the function that it writes.`;
    throw new UsageError(`${cannotTell(survey)} Nothing was written. ${advice}`);
  }
  const menu = offers.map(([label], index) => `  ${index + 1}  ${label}\n`).join('');
  const question = `${isUnknown ? `${cannotTell(survey)}\n` : ''}What should Greenroom evaluate?\n${menu}Number`;
  const chosen = await ask(question, isUnknown ? '' : '1', (answer) => {
    const [, source] = offers[Number(answer) - 1] ?? [];
    if (!source) throw new UsageError(`Give a number from 1 to ${offers.length}.`);
    return source;
  });
  if (chosen.target) return chosen;
  return ask(KIND_QUESTIONS[chosen.kind].question, '', (answer) => readSource(chosen.kind, answer, survey));
}

/** If the folder argument names a file, treats that file as the agent's source. */
export function withFileAsSource(given: Given): Given {
  const { folder: path, ...rest } = given;
  if (path === undefined || !statSync(path.replace(/:[\w$]+$/, ''), { throwIfNoEntry: false })?.isFile()) return given;
  const language = languageOfCode(path.replace(/:[\w$]+$/, ''));
  return { ...rest, [language === 'node' ? 'module' : (language ?? 'prompt')]: path };
}

/** What was found in the folder that was named, or anywhere. */
export function findingsIn({ folder }: Given, survey: Survey): Survey {
  const place = folder === undefined ? '' : pathIn(survey, folder);
  return {
    ...survey,
    candidates: survey.candidates.filter((one) => isWithin(place, one.folder ?? one.target)),
    modelUsers: survey.modelUsers.filter(({ file }) => isWithin(place, file)),
  };
}

/** Skips the question when a flag has already given the answer. */
function unlessGiven(ask: Ask, given: string | undefined): Ask {
  return given === undefined ? ask : async (_question, _suggestion, read) => read(given);
}

export async function chooseAgent(given: Given, survey: Survey, ask: Ask): Promise<Choices> {
  const place = given.folder === undefined ? undefined : pathIn(survey, given.folder);
  const source = sourceGiven(given, survey) ?? (await askForSource(findingsIn(given, survey), ask));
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
    source,
    name,
    folder,
    model,
    judge: judge === NO_JUDGE ? undefined : judge,
  };
}

export function chooseAction(given: Given, survey: Survey, ask: Ask): Promise<string> {
  const question = "Where Greenroom's Action is on GitHub";
  return unlessGiven(survey.workflow ? takeSuggestion : ask, given.action)(question, UNKNOWN_ACTION, readAction);
}
