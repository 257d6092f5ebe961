import * as z from 'zod';
import { messageOf } from '../common/errors.js';
import { withLineFeeds } from '../common/text.js';
import { assertionType, type Subject } from './assertion.js';
import { withinTimeLimit } from './time-limit.js';

/** Normalises line endings and Unicode composition, so that they never affect a comparison. */
export function comparable(text: string, ignoreCase: boolean): string {
  const normal = withLineFeeds(text).normalize();
  return ignoreCase ? normal.toLowerCase() : normal;
}

function includes(part: string, { text, ignoreCase }: Subject): boolean {
  return comparable(text, ignoreCase).includes(comparable(part, ignoreCase));
}

function compile(pattern: string, ignoreCase: boolean): RegExp {
  // Unicode mode refuses harmless escapes such as \-, so it is used only where the pattern needs it.
  const unicode = /\\[pPu]\{|[\u{10000}-\u{10FFFF}]/u.test(pattern) ? 'u' : '';
  return new RegExp(pattern, ignoreCase ? `i${unicode}` : unicode);
}

function patternFault(pattern: string): string | undefined {
  if (pattern.includes('\b')) return 'holds a backspace, which is what \\b means in double quotes. Use single quotes';
  if (/^\/.+\/[gimsu]*$/.test(pattern) && /[\\^$*+?[(|]|\/[gimsu]*i[gimsu]*$/.test(pattern)) {
    return 'is written between slashes. Leave them out (for /i, add "ignoreCase: true"), or write a literal slash as \\/';
  }
  try {
    compile(pattern, false);
    return undefined;
  } catch (error) {
    return `is not valid JavaScript syntax (${messageOf(error)}). Correct it`;
  }
}

function firstMatch(pattern: string, { text, ignoreCase }: Subject): Promise<string | undefined> {
  const expression = compile(pattern, ignoreCase);
  const match = (form: string): string | undefined => expression.exec(form)?.[0];
  const normal = comparable(text, false);
  return withinTimeLimit(
    `The regular expression ${expression}`,
    () => match(text) ?? (normal === text ? undefined : match(normal)),
  );
}

const part = z.string().min(1);

export const contains = assertionType({
  argument: part.describe('The answer holds this text.'),
  takesIgnoreCase: true,
  check: includes,
});

export const notContains = assertionType({
  argument: part.describe('The answer does not hold this text. A prohibition.'),
  takesIgnoreCase: true,
  prohibition: true,
  check: (text, subject) => !includes(text, subject),
});

export const regex = assertionType({
  argument: part.describe('This JavaScript regular expression matches somewhere in the answer.'),
  takesIgnoreCase: true,
  isPattern: true,
  fault: patternFault,
  check: async (pattern, subject) => (await firstMatch(pattern, subject)) !== undefined,
});

export const notRegex = assertionType({
  argument: part.describe('This regular expression matches nowhere in the answer. A prohibition.'),
  takesIgnoreCase: true,
  isPattern: true,
  prohibition: true,
  fault: patternFault,
  async check(pattern, subject) {
    if ((await firstMatch(pattern, subject)) === undefined) return true;
    const text = subject.mask(subject.text);
    return { passed: false, found: (await firstMatch(pattern, { ...subject, text })) ?? text };
  },
});
