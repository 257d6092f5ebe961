import { posix } from 'node:path';
import { folderOf, foldersUpFrom } from '../../common/paths.js';
import type { Framework } from './frameworks.js';
import type { Survey } from './survey.js';

/** The file that calls a framework's agent, and the variables that it needs. */
export interface Adapter {
  name: string;
  text: string;
  /** The statement in it that imports the agent. */
  imported: string;
  env: Record<string, string>;
}

const REQUEST_TYPE = ": { messages: { role: 'user' | 'assistant'; content: string }[]; sessionId: string }";

function relative(from: string, to: string): string {
  return posix.relative(`/${from}`, `/${to}`);
}

function inPython(target: string, name: string, folder: string, survey: Survey): Omit<Adapter, 'text'> {
  const isPackage = (one: string): boolean =>
    one !== folder && /^\w+$/.test(posix.basename(one)) && survey.files.includes(posix.join(one, '__init__.py'));
  const outside = foldersUpFrom(folderOf(target)).find((one) => !isPackage(one)) ?? '';
  // A package needs no __init__.py, so a file below the adapter is imported by its path if that is a valid module name.
  const isBelow = outside === folderOf(target) && /^(?!src\/)[\w/]+\.py$/.test(relative(folder, target));
  const top = isBelow ? folder : outside;
  const module = relative(top, target)
    .replace(/(\/__init__)?\.py$/, '')
    .replaceAll('/', '.');
  return {
    name: 'greenroom_agent.py',
    imported: `from ${module} import ${name}`,
    env: top === folder ? {} : { PYTHONPATH: relative(folder, top) },
  };
}

export function adapterFor(
  framework: Framework,
  target: string,
  exported: string,
  folder: string,
  survey: Survey,
): Adapter {
  const source = survey.read(target);
  if (framework.language === 'python') {
    const { name, imported, env } = inPython(target, exported, folder, survey);
    return {
      name,
      imported,
      text: framework.adapter({ imported, name: exported, source, typed: '' }),
      env: { ...framework.env, ...env },
    };
  }
  const isTypeScript = /\.[cm]?tsx?$/.test(target);
  const path = relative(folder, target)
    .replace(/^(?!\.\.\/)/, './')
    .replace(/\.([cm]?)tsx?$/, '.$1js');
  const name = exported === 'default' ? 'agent' : exported;
  const imported = `import ${exported === 'default' ? name : `{ ${name} }`} from ${JSON.stringify(path).replaceAll("'", "\\'").replace(/^"|"$/g, "'")};`;
  return {
    name: isTypeScript ? 'greenroom.agent.ts' : 'greenroom.agent.mjs',
    imported,
    text: framework.adapter({ imported, name, source, typed: isTypeScript ? REQUEST_TYPE : '' }),
    env: { ...framework.env },
  };
}
