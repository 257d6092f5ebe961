import { escapeRegExp } from 'es-toolkit';
import { cached } from '../../common/collections.js';
import type { Labelled } from './labels.js';
import { StandIns } from './stand-ins.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const TITLE_OR_PARTICLE = /^(mrs?|ms|dr|jr|sr|de|van|von|der|la|le)$/i;
// Alone, these count as names only with a capital that no sentence's start explains.
const ALSO_A_WORD =
  /^(an|do|he|so|will|may|june|april|august|mark|bill|long|young|white|black|brown|green|price|day|hope|grant|page|case|best)$/i;
const POSTCODE_IN_ADDRESS = /\b(\d{5}(-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b/;
const SPACELESS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const STREET_WORD = / (street|st|avenue|ave|road|rd|drive|dr|lane|ln|boulevard|blvd)\.?$/i;

type Day = [year: number, month: number, day: number];

function dayIn(text: string): Day | undefined {
  const [, ...iso] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)/.exec(text) ?? [];
  if (iso.length > 0) return iso.map(Number) as Day;
  const [first = 0, second = 0, year] = (/^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text) ?? []).slice(1).map(Number);
  if (year) return first > 12 || text.includes('.') ? [year, second, first] : [year, first, second];
  const date = new Date(`${text.replace(/(?<=\d)(st|nd|rd|th)\b/, '')} UTC`);
  return /\d{4}/.test(text) && date.getTime()
    ? [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()]
    : undefined;
}

/** The usual ways of writing a date, always in the same order. */
function spellings([year, month, day]: Day): string[] {
  const name = MONTHS[month - 1] ?? '';
  const ordinal = `${day}${(day < 4 || day > 20 ? ['th', 'st', 'nd', 'rd'][day % 10] : undefined) ?? 'th'}`;
  const inWords = [name, name.slice(0, 3)].flatMap((word) =>
    [day, ordinal].flatMap((number) => [
      `${word} ${number}, ${year}`,
      `${word} ${number} ${year}`,
      `${number} ${word} ${year}`,
      `${number} of ${word} ${year}`,
    ]),
  );
  const inDigits = [2, 1].flatMap((width) => {
    const [m, d] = [month, day].map((number) => String(number).padStart(width, '0'));
    return ['-', '/', '.'].flatMap((mark) =>
      [
        [year, m, d],
        [m, d, year],
        [d, m, year],
      ].map((parts) => parts.join(mark)),
    );
  });
  return [...inWords, ...inDigits];
}

function inCaseOf(original: string, standIn: string): string {
  if (original === original.toUpperCase() && original !== original.toLowerCase()) return standIn.toUpperCase();
  return original === original.toLowerCase() && original !== original.toUpperCase() ? standIn.toLowerCase() : standIn;
}

/** Replaces the names, addresses and birth dates that a conversation labels, wherever in it they appear. */
export class People {
  private readonly standIns = new StandIns();
  /** By the text in lower case. */
  private readonly replacements = new Map<string, string>();
  private readonly wholeValues = new Map<string, string>();
  private readonly pattern: RegExp | undefined;

  constructor(labelled: Labelled[]) {
    const names = labelled.filter(({ kind }) => kind === 'name').map(({ value }) => value);
    for (const [index, name] of names.entries()) this.addName(name, names[index + 1]);
    for (const { kind, value } of labelled) {
      if (kind === 'address') this.addAddress(value);
      if (kind === 'postcode') this.addPostcode(value);
      if (kind === 'birth date') this.addBirthDate(value);
    }
    const texts = [...this.replacements.keys()]
      .sort((a, b) => b.length - a.length)
      .map((text) => {
        // A name may run into the digits and underscores of an id, such as a login.
        const edge = (character = ''): string =>
          /\d/.test(character) ? '\\d' : SPACELESS.test(character) ? '[^\\s\\S]' : '\\p{L}';
        return `(?<!${edge(text[0])})${escapeRegExp(text)}(?!${edge(text.at(-1))})`;
      });
    this.pattern = texts.length > 0 ? new RegExp(texts.join('|'), 'giu') : undefined;
  }

  replace(text: string): string {
    if (!this.pattern) return text;
    const standInFor = (found: string, offset: number): string => {
      const [before, after] = [
        text.slice(Math.max(0, offset - 5), offset),
        text.slice(offset + found.length, offset + found.length + 2),
      ];
      const opensSentence = /(^|(?<!\b(Mrs?|Ms|Dr))[.!?]\s+|\n)$/.test(before) && !after.startsWith(',');
      const isWord = ALSO_A_WORD.test(found) && (found === found.toLowerCase() || opensSentence || /^ \d/.test(after));
      return isWord ? found : inCaseOf(found, this.replacements.get(found.toLowerCase()) ?? 'Name');
    };
    return this.wholeValues.get(text) ?? text.replace(this.pattern, standInFor);
  }

  private add(text: string, standIn: string): void {
    cached(this.replacements, text.toLowerCase(), () => standIn);
  }

  /** `next` may be the last name that goes with this first name. */
  private addName(name: string, next: string | undefined): void {
    const standInFor = (part: string): string => this.standIns.for(part.toLowerCase(), (digits) => `Name${digits}`);
    const whole = (text: string): string => text.replace(/[\p{L}\p{M}'’-]{2,}/gu, standInFor);
    for (const part of name.match(/[\p{L}\p{M}'’-]{2,}/gu) ?? [])
      if (!TITLE_OR_PARTICLE.test(part)) this.add(part, standInFor(part));
    for (const full of [name, next && `${name} ${next}`]) if (full?.includes(' ')) this.add(full, whole(full));
    this.wholeValues.set(name, whole(name));
  }

  /** A city in a field of its own stays, since it singles nobody out and answers often depend on it. */
  private addAddress(address: string): void {
    const parts = address.split(/\s*[,\n]\s*/);
    const street = parts.find((part) => /\d/.test(part)) ?? address;
    const standIn = this.standIns.for(street.toLowerCase(), (digits) => `${digits} Example Street`);
    this.add(address, standIn);
    this.add(street, standIn);
    // "Elm St" and "Elm Street" are the same place.
    if (/^\d+ \S/.test(street) && STREET_WORD.test(street))
      this.add(street.replace(STREET_WORD, ''), standIn.replace(STREET_WORD, ''));
    const postcode = POSTCODE_IN_ADDRESS.exec(address.replace(street, ''))?.[0];
    if (postcode) this.addPostcode(postcode);
  }

  private addPostcode(postcode: string): void {
    const make = (digits: string): string => {
      let next = 0;
      return postcode.replace(/\d/g, () => `9${digits}`[next++] ?? '0').replace(/[a-z]/gi, 'X');
    };
    this.add(postcode, make(this.standIns.for(postcode, String)));
  }

  /** The year stays, so that answers which depend on age still make sense. */
  private addBirthDate(written: string): void {
    const day = dayIn(written);
    const [year, month, dayOfMonth] = day ?? [1970];
    const other = spellings(month === 1 && dayOfMonth === 1 ? [year, 2, 2] : [year, 1, 1]);
    for (const [index, spelling] of (day ? spellings(day) : []).entries()) this.add(spelling, other[index] ?? '');
    if (!/^\d{4}[-/.]\d+[-/.]\d/.test(written)) this.add(written, other[0] ?? '');
  }
}
