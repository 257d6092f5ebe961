import { escapeRegExp } from 'es-toolkit';
import type { Language } from '../../changes/manifests.js';
import { FRAMEWORKS, type Framework, MODEL_LIBRARY } from './frameworks.js';

/** What regular expressions find in one source file. The facts only feed suggestions, so no parser is needed. */
export interface CodeFacts {
  /** The first library that it imports to talk to a model. */
  library?: string;
  /** The agents that another file can import from it, with the likeliest entry point first. */
  agents: { name: string; framework: Framework }[];
  /** The names of text files that it mentions. */
  textFiles: string[];
  /** Whether it takes Greenroom's request as it is. */
  answersRequests: boolean;
}

const SYNTAX = {
  node: {
    imports: /(?:\bfrom|\bimport\(?|\brequire\()\s*['"]([^'"]+)['"]/g,
    definitions: /^(export\s+)?(?:(?:const|let)\s+([\w$]+)(?:\s*:[^=\n]+)?\s*=|(default))\s*(?=([\s\S]{1,2000}))/gm,
    answers: /^export default (async )?(function\b|\(|\w+ =>)/m,
  },
  python: {
    imports: /^\s*(?:from|import)\s+(\w[\w.]*)/gm,
    definitions: /^()(\w+)(?:\s*:[^=\n]+)?\s*=()\s*(?=([\s\S]{1,2000}))/gm,
    answers: /^(async )?def reply\(request\b/m,
  },
};

const ENTRY_POINT = /triage|root|main|orchestrat|supervisor|router|coordinator|manager/i;
const SUPPORTING = /guardrail|judge|grader|^_/i;

function rank(name: string): number {
  return Number(SUPPORTING.test(name)) - Number(ENTRY_POINT.test(name));
}

/** The name under which a JavaScript file exports one of its variables. */
function exportedAs(name: string, source: string): string | undefined {
  const lists = Array.from(source.matchAll(/^export\s*\{([^}]*)\}/gm), ([, names = '']) => names.split(','));
  if (lists.flat().some((listed) => listed.trim() === name)) return name;
  return /^export default ([\w$]+);?\s*$/m.exec(source)?.[1] === name ? 'default' : undefined;
}

export function readCode(source: string, language: Language): CodeFacts {
  const syntax = SYNTAX[language];
  const imported = Array.from(source.matchAll(syntax.imports), ([, name = '']) => name);
  const frameworks = FRAMEWORKS.filter(
    (one) => one.language === language && imported.some((name) => one.library.test(name)),
  );
  const definitions = frameworks.length > 0 ? [...source.matchAll(syntax.definitions)] : [];
  const agents = definitions.flatMap(([, isExported, variable = 'default', , value = '']) => {
    const framework = frameworks.find(({ creates }) => creates.test(value));
    const name = language === 'python' || isExported ? variable : exportedAs(variable, source);
    return framework && name ? [{ name, framework }] : [];
  });
  return {
    library: imported.find((name) => MODEL_LIBRARY.test(name)),
    // The order is reversed because an entry agent is usually defined after the agents that it hands off to.
    agents: agents.reverse().sort((a, b) => rank(a.name) - rank(b.name)),
    textFiles: Array.from(source.matchAll(/['"`/]([\w.-]+\.(?:md|txt|prompt))['"`]/g), ([, name = '']) => name),
    answersRequests: syntax.answers.test(source),
  };
}

export function isSupporting(name: string): boolean {
  return SUPPORTING.test(name);
}

/** Whether a Python function's first parameter is plainly the user's text, and not Greenroom's request. */
export function takesText(source: string, name: string): boolean {
  const [, parameter = '', type] =
    new RegExp(`^(?:async )?def ${escapeRegExp(name)}\\(\\s*(\\w+)\\s*(?::\\s*(\\w+))?`, 'm').exec(source) ?? [];
  return type ? type === 'str' : /question|query|text|prompt|message$|input/.test(parameter);
}
