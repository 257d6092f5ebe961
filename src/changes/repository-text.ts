import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, escapeRegExp } from 'es-toolkit';
import { mayHoldSecrets } from '../secrets/recognise.js';
import type { Repository } from './repository.js';

/**
 * Whether the repository holds a piece of text, in a staged file or in one of `alsoIn`. Files that people keep secrets
 * in do not count, and neither does what a job has written into the working tree.
 */
export function repositoryHolds(repository: Repository, text: string, alsoIn: string[]): boolean {
  if (text.includes('\n')) return false;
  const wholeWords = new RegExp(`(?<!\\w)${escapeRegExp(text)}(?!\\w)`);
  const holds = (file: string): boolean => {
    const [, content] = attempt(() => readFileSync(join(repository.root, file), 'utf8'));
    return wholeWords.test(content ?? '');
  };
  const isOrdinary = (file: string): boolean => !mayHoldSecrets(file);
  return alsoIn.filter(isOrdinary).some(holds) || repository.stagedFilesHolding(text).some(isOrdinary);
}
