import { escapeRegExp } from 'es-toolkit';
import { SHORTEST_SECRET } from './recognise.js';

/** The ways in which a secret may be written where it turns up, as regular expressions. */

const SHORTEST_BEGINNING = 8;
const LONGEST_BY_CHARACTER = 500;
const BACKSLASH_LETTERS: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };

function eitherCase(hex: string): string {
  return hex.replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

/** A character as itself, in a URL or a form, in HTML, or behind the backslashes of one or more rounds of quoting. */
function characterPattern(character: string): string {
  if (/\w/.test(character)) return character;
  const inUrl = Array.from(
    Buffer.from(character),
    (byte) => `%(?:25)?${eitherCase(byte.toString(16).padStart(2, '0'))}`,
  );
  const units = character
    .split('')
    .map((unit) => `\\\\{1,4}u${eitherCase(unit.charCodeAt(0).toString(16).padStart(4, '0'))}`);
  const letter = BACKSLASH_LETTERS[character];
  const forms = [
    inUrl.join(''),
    units.join(''),
    '<>&"\''.includes(character) && '&#?\\w{2,5};',
    character === ' ' && '\\+',
    letter && `\\\\{1,4}${letter}`,
    `\\\\{0,${'"\'/\\'.includes(character) ? 7 : 0}}${escapeRegExp(character)}`,
  ];
  return `(?:${forms.filter(Boolean).join('|')})`;
}

/**
 * Base64 depends on where in the data the secret begins, as after "user:". These are the characters that only it
 * decides.
 */
function base64Patterns(secret: string): string[] {
  return [0, 1, 2].map((offset) => {
    const bytes = Buffer.from(' '.repeat(offset) + secret);
    const form = bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return form.replaceAll('+', '[+-]').replaceAll('/', '[/_]');
  });
}

export function patternFor(secret: string): string {
  const whole =
    secret.length <= LONGEST_BY_CHARACTER
      ? Array.from(secret, characterPattern).join('')
      : [secret, JSON.stringify(secret).slice(1, -1)].map(escapeRegExp).join('|');
  if (secret.length < SHORTEST_SECRET) return `(?<!\\w)${whole}(?!\\w)`;
  // An error message often quotes only the beginning of a text, followed by dots.
  const cutShort = /^[\w-]{8}/.test(secret)
    ? [`${secret.slice(0, SHORTEST_BEGINNING)}[^\\s"']{0,60}?(?=["']?(?:\\.{3}|…))`]
    : [];
  return [whole, ...base64Patterns(secret), ...cutShort].join('|');
}
