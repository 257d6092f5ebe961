import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { escapeRegExp, once } from 'es-toolkit';
import type { Footprint } from '../changes/footprint.js';
import { isScript } from '../changes/scripts.js';
import type { Tree } from '../changes/tree.js';

const TESTS = /(^|\/)(tests?|__tests__)\/|\.(test|spec)\.\w+$|(^|\/)(test_[^/]+|conftest)\.py$/;

/** What an agent's code on base mentions, as a sign of what it needs. The files are read only when that is asked. */
export class AgentCode {
  private readonly texts: () => { file: string; text: string }[];

  constructor({ root, files }: Tree, { shapesAgent }: Footprint) {
    const isCode = (file: string): boolean => (isScript(file) || /\.(py|sh)$/.test(file)) && !TESTS.test(file);
    this.texts = once(() =>
      files
        .filter(
          (file) =>
            isCode(file) && shapesAgent(file) && statSync(join(root, file), { throwIfNoEntry: false })?.isFile(),
        )
        .map((file) => ({ file, text: readFileSync(join(root, file), 'utf8') })),
    );
  }

  /** Whether it has this name of a file or folder in a path or in quotes. */
  names(name: string): boolean {
    const pattern = new RegExp(`['"\`/]${escapeRegExp(name)}['"\`/]`);
    return this.texts().some(({ text }) => pattern.test(text));
  }

  importsInPython(module: string): boolean {
    const pattern = new RegExp(`(^|[:;])\\s*(from|import)\\s+([\\w.]+,\\s*)*${escapeRegExp(module)}\\b`, 'm');
    return this.texts().some(({ file, text }) => file.endsWith('.py') && pattern.test(text));
  }
}
