import { posix } from 'node:path';
import type { Language } from '../../changes/manifests.js';
import { isScript } from '../../changes/scripts.js';
import { groupBy, isRecord } from '../../common/collections.js';
import { parseJson, valueAt } from '../../common/json.js';
import { folderOf, foldersUpFrom, repositoryPath } from '../../common/paths.js';
import { FRAMEWORKS, type Framework } from './frameworks.js';
import { isSupporting, readCode } from './read-code.js';

/** What is evaluated: a file by its path from the root, a command or a URL. */
export interface Source {
  kind: 'prompt' | 'module' | 'python' | 'command' | 'http';
  target: string;
  /** Where a command runs. */
  folder?: string;
  /** The function to call, or the framework's agent, in `target`. */
  name?: string;
  /** Present where an adapter must be written to call it. */
  framework?: Framework;
  /** The code that loads this prompt. */
  loadedBy?: string;
}

export interface Findings {
  /** The likeliest first. */
  candidates: Source[];
  /** Code that talks to a model, whether or not `init` knows how to call it. */
  modelUsers: { file: string; library: string }[];
}

const PROMPT_FILE = /(^|\/)((system[-_.]?)?prompt|system|[^/]+[-_.]prompt|prompts\/[^/]+)\.(md|txt)$|\.prompt$/i;
const NEVER_A_PROMPT =
  /(^|\/)(readme|change(log|s)|history|licen[cs]e|notice|contributing|security|code_of_conduct|todo|requirements|constraints)\b[^/]*$/i;
const ELSEWHERE =
  /(^|\/)(\.[^/]+|node_modules|vendor|dist|docs?|tests?|__tests__|evals)\/|\.(test|spec)\.\w+$|(^|\/)(test_[^/]+|conftest)\.py$/;

export function languageOfCode(file: string): Language | undefined {
  if (file.endsWith('.py')) return 'python';
  return isScript(file) ? 'node' : undefined;
}

function kindOf(language: Language): Source['kind'] {
  return language === 'node' ? 'module' : 'python';
}

/** The graphs that a `langgraph.json` declares. */
function declaredGraphs(file: string, text: string): Source[] {
  const graphs = valueAt(parseJson(text), 'graphs');
  return Object.values(isRecord(graphs) ? graphs : {}).flatMap((graph) => {
    const [path = '', name = 'default'] = String(valueAt(graph, 'path') ?? graph).split(':');
    const language = languageOfCode(path);
    const framework = FRAMEWORKS.find((one) => one.title === 'LangGraph' && one.language === language);
    return language ? [{ kind: kindOf(language), target: repositoryPath(file, path), name, framework }] : [];
  });
}

/** The ways to evaluate one file of code, the likeliest first. */
export function sourcesInCode(file: string, text: string, language: Language): Source[] {
  const { agents, answersRequests } = readCode(text, language);
  const kind = kindOf(language);
  return [
    ...(answersRequests ? [{ kind, target: file }] : []),
    ...agents.map((one) => ({ kind, target: file, ...one })),
  ];
}

/** Looks through files for agents. `pythonCommand` runs a script that reads requests from stdin. */
export function findAgents(
  all: string[],
  read: (file: string) => string,
  pythonCommand: (folder: string) => string,
): Findings {
  const depth = (file: string): number => foldersUpFrom(file).length;
  const files = all.filter((file) => !ELSEWHERE.test(file)).sort((a, b) => depth(a) - depth(b));
  const texts = groupBy(
    files.filter((file) => /\.(md|txt|prompt)$/i.test(file) && !NEVER_A_PROMPT.test(file)),
    (file) => posix.basename(file),
  );
  const [ready, adapted, loaded]: [Source[], Source[], Source[]] = [[], [], []];
  const modelUsers: Findings['modelUsers'] = [];

  for (const file of files) {
    const language = languageOfCode(file);
    if (!language) continue;
    const text = read(file);
    const { library, agents, textFiles, answersRequests } = readCode(text, language);
    const kind = kindOf(language);
    // Default exports are common, so one counts as an agent only in a file named `agent`.
    if (answersRequests && (language === 'python' || /(^|\/)agent\.[cm]?[jt]s$/.test(file)))
      ready.push({ kind, target: file });
    else if (posix.basename(file) === 'agent.py' && text.includes('sys.stdin'))
      ready.push({ kind: 'command', target: pythonCommand(folderOf(file)), folder: folderOf(file) });
    else
      adapted.push(...agents.filter(({ name }) => !isSupporting(name)).map((one) => ({ kind, target: file, ...one })));
    if (!library) continue;
    modelUsers.push({ file, library });
    for (const name of textFiles) {
      const nearest = foldersUpFrom(folderOf(file))
        .map((above) => texts.get(name)?.find((one) => foldersUpFrom(one).includes(above)))
        .find(Boolean);
      if (nearest) loaded.push({ kind: 'prompt', target: nearest, loadedBy: file });
    }
  }

  const declared = files
    .filter((file) => posix.basename(file) === 'langgraph.json')
    .flatMap((file) => declaredGraphs(file, read(file)))
    .filter(({ target }) => all.includes(target));
  const named = [...texts.values()].flat().filter((file) => PROMPT_FILE.test(file));
  const found = [
    ...ready,
    ...declared,
    ...adapted,
    ...loaded,
    ...named.map((target): Source => ({ kind: 'prompt', target })),
  ];
  const distinct = groupBy(found, ({ target, folder, name }) => [target, folder, name].join());
  return { candidates: [...distinct.values()].flatMap((same) => same.slice(0, 1)), modelUsers };
}

export function describeSource({ target, folder, name, framework, loadedBy }: Source): string {
  const remark = framework?.title ?? (loadedBy ? `a prompt that ${loadedBy} loads` : folder && `in ${folder}`);
  return `${target}${name ? `:${name}` : ''}${remark ? ` (${remark})` : ''}`;
}
