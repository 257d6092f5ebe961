import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { parse } from 'dotenv';
import { cached } from '../common/collections.js';
import type { Problem } from '../common/errors.js';
import { foldersUpFrom } from '../common/paths.js';

/** `.env`, and its relatives such as `.env.test`, which an agent may load for itself. */
export function isEnvFile(file: string): boolean {
  return /(^|\/)\.env(\.[^/]+)?$/.test(file);
}

/** The files that supply a folder's variables. Later ones win. */
export function envFilesAbove(folder: string): string[] {
  return foldersUpFrom(folder)
    .reverse()
    .flatMap((above) => ['.env', '.env.local'].map((name) => posix.join(above, name)));
}

/** Reads the `.env` files of one side. */
export class EnvFiles {
  readonly problems: Problem[] = [];
  private readonly parsed = new Map<string, Record<string, string>>();

  /** `locate` gives a file's place on disk. */
  constructor(private readonly locate: (file: string) => string) {}

  /** The variables of each file that reaches a folder. Later ones win. */
  above(folder: string): Record<string, string>[] {
    return envFilesAbove(folder).map((file) => cached(this.parsed, file, () => this.read(file)));
  }

  read(file: string): Record<string, string> {
    const path = this.locate(file);
    // Some people name their virtual environment .env.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return {};
    const text = new TextDecoder().decode(readFileSync(path));
    const variables = parse(text);
    const garbled = text.includes('\0') ? '\0' : Object.values(variables).find((value) => value.includes('\uFFFD'));
    if (garbled === undefined) return variables;
    const line = text.slice(0, Math.max(0, text.indexOf(garbled))).split('\n').length;
    this.problems.push({ file, line, message: `Line ${line} is not UTF-8 text. Save the file as UTF-8.` });
    return {};
  }
}
