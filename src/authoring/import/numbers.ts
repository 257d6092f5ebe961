import { parsePhoneNumberFromString } from 'libphonenumber-js/core';
import metadata from 'libphonenumber-js/min/metadata';
import { StandIns } from './stand-ins.js';

/** Digits with the punctuation of phone and card numbers between them. */
const RUN = /\(?\+?\(?\d+(?:[ \u00A0\u202F.()\u2010-\u2013-]{1,3}\d+)*/g;
const WORD = /[^ \u00A0\u202F]+/g;
const FEWEST_DIGITS = 7;
const MOST_WORDS = 7;
const CONTEXT = 60;
const LONGEST_PREFIX = 5;

const NAMING_WORDS = 'is|was|s|it|my|sure|yes|ok|numbers?|num|no|nr|value';
const POINTING_WORDS = 'me|us|him|her|them|you|back|at|on|to|home|work';

/** Whether some words lead up to the end of a text, with nothing but small words after them. */
function cue(words: string, small = `${NAMING_WORDS}|${POINTING_WORDS}`): RegExp {
  return new RegExp(`(?<![a-z])(${words})([^a-z0-9]+(${small}))*[^a-z0-9]*$`, 'i');
}
const PHONE_CUE = cue(
  '(tele|cell)?phones?|tel|mobile|cell|fax|whatsapp|sms|msisdn|call|caller( id)?|dial|(text|reach|reached|contact) (me|us|at|on|number)|(my|new) number',
);
const CARD_CUE = cue('(card|payment)( id)?|cc|pan|visa|mastercard|amex');
// In "charge my order to …" and "send the code to …", the number is not the order or the code.
const ID_CUE = cue(
  'ids?|order|ref|reference|invoice|tracking|ticket|sku|serial|booking|confirmation|reservation|isbn|imei|code',
  NAMING_WORDS,
);

const DATE = /(?<![\d.-])(\d{4}[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4})(?![\d.-])/;
const DECIMAL_OR_ADDRESS = /^\d+\.\d+$|^\d{1,3}(\.\d{1,3}){3}$/;
const CARD_SHAPE = /^(\d{13,19}|\d{4}([ .-])\d{4}\2\d{4}\2\d{4}|\d{4}([ -])\d{6}\3\d{4,5})$/;
const CARD_ISSUER = /^(4\d{12}(\d{3}){0,2}|(5[0-8]|2[2-7]|35|6\d)\d{14}(\d{3})?|3[47]\d{13}|3[0689]\d{12})$/;
const NORTH_AMERICAN = /^(1[ .-]?)?(\([2-9]\d\d\)[ -]?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}$/;
const TRUNK_PREFIXED = /^\(?0[1-9]\d{0,3}\)?([ .-]\d{2,8}){1,4}$/;

/** Digits that may be a number of either kind. */
interface Span {
  /** With plain spaces and dashes. */
  text: string;
  digits: string;
  before: string;
  /** It is not part of an id, a price or a time. */
  standsAlone: boolean;
}

/** Returns the digits to write instead, if the span is of its kind. */
type Rule = (span: Span) => string | undefined;

function luhnRemainder(digits: string): number {
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 === 0 ? 1 : 2));
  return weighted.reduce((total, value) => total + (value > 9 ? value - 9 : value), 0) % 10;
}

/** Replaces the phone and card numbers of one conversation digit for digit, so that each keeps its punctuation. */
export class Numbers {
  readonly phones = new StandIns();
  readonly cards = new StandIns();

  /** The surer a rule, the earlier it comes. */
  private readonly rules: Rule[] = [
    (span) => this.asCard(span),
    (span) => this.asInternational(span),
    (span) => this.asKnownPhone(span),
    (span) => this.asNational(span),
  ];

  /** `context` is read as if it came just before the text. */
  replace(text: string, context: string): string {
    return text.replace(RUN, (run, offset: number) => {
      if (run.length < FEWEST_DIGITS) return run;
      const words = Array.from(run.matchAll(WORD), ({ 0: word, index }) => [
        offset + index,
        offset + index + word.length,
      ]);
      let replaced = '';
      let position = offset;
      for (const [first, [start = 0]] of words.entries()) {
        if (start < position) continue;
        const ends = words.slice(first, first + MOST_WORDS).map(([, end = 0]) => end);
        const [end, digits] = this.longestNumber(text, context, start, ends.reverse()) ?? [];
        if (!end || !digits) continue;
        let next = 0;
        replaced += text.slice(position, start) + text.slice(start, end).replace(/\d/g, () => digits[next++] ?? '');
        position = end;
      }
      return replaced + text.slice(position, offset + run.length);
    });
  }

  private longestNumber(text: string, context: string, start: number, ends: number[]): [number, string] | undefined {
    const before = (start < CONTEXT ? context : '') + text.slice(Math.max(0, start - CONTEXT), start);
    const spans = ends.flatMap((end) => {
      const written = text
        .slice(start, end)
        .replace(/\s/g, ' ')
        .replace(/[\u2010-\u2013]/g, '-');
      const digits = written.replace(/\D/g, '');
      if (digits.length < FEWEST_DIGITS || !/\d\)?$/.test(written) || DATE.test(written)) return [];
      const isAttached =
        /(\w|[\da-z]-|\d[.,:]|[$€£¥₹] ?)$/i.test(before.slice(-2).replace(/\\[nrt]/, '')) ||
        /^([a-wyz_%€]|-\w|:\d|,\d\d\b)/i.test(text.slice(end, end + 4));
      // A bracket that is not closed within the span is around it, not part of it.
      const bare = written.includes(')') ? written : written.replace(/^\(/, '');
      return [{ end, span: { text: bare, digits, before, standsAlone: !isAttached } }];
    });
    for (const rule of this.rules) {
      for (const { end, span } of spans) {
        const digits = rule(span);
        if (digits) return [end, digits];
      }
    }
    return undefined;
  }

  /** The stand-in keeps the brand and the last four digits, by which people speak of a card, and is valid. */
  private asCard({ text, digits, before, standsAlone }: Span): string | undefined {
    if (this.cards.byValue.has(digits)) return this.cards.byValue.get(digits);
    if (!CARD_SHAPE.test(text)) return undefined;
    const isValid = CARD_ISSUER.test(digits) && luhnRemainder(digits) === 0;
    const isCard = CARD_CUE.test(before) ? isValid || standsAlone : isValid && standsAlone && !ID_CUE.test(before);
    if (!isCard) return undefined;
    const [brand, lastFour] = [digits.slice(0, 2), digits.slice(-4)];
    const make = (unique: string): string => {
      const middle = unique.padStart(digits.length, '0').slice(7 - digits.length);
      const withCheck = (check: number): string => `${brand}${middle}${check}${lastFour}`;
      return withCheck((10 - luhnRemainder(withCheck(0))) % 10);
    };
    // A hash of the hidden digits would give most of them away.
    return this.cards.for(digits, make, lastFour);
  }

  private asInternational({ text, digits, before, standsAlone }: Span): string | undefined {
    const written = text.replace(/^\(?(\+|00(?=[1-9]\d*[ -]))/, '+');
    if (!written.startsWith('+') || !(standsAlone || PHONE_CUE.test(before))) return undefined;
    const phone = parsePhoneNumberFromString(written, metadata);
    const isSure = text.includes('+') && !/^\+\d+\.\d+$/.test(written);
    if (!phone || !(isSure ? phone.isPossible() : phone.isValid() && !/\.\d{1,7}$/.test(written))) return undefined;
    return digits.endsWith(phone.nationalNumber)
      ? this.withStandIn(digits, phone.nationalNumber.replace(/^0+/, ''))
      : undefined;
  }

  /** The same number may come again with or without its country code. */
  private asKnownPhone({ digits }: Span): string | undefined {
    for (let prefix = 0; prefix <= LONGEST_PREFIX; prefix++)
      if (this.phones.byValue.has(digits.slice(prefix))) return this.withStandIn(digits, digits.slice(prefix));
    return undefined;
  }

  private asNational({ text, digits, before, standsAlone }: Span): string | undefined {
    if (digits.length > 15) return undefined;
    const hasShape = NORTH_AMERICAN.test(text) || (TRUNK_PREFIXED.test(text) && /^\d{10,12}$/.test(digits));
    const isPhone = PHONE_CUE.test(before)
      ? hasShape || (standsAlone && !DECIMAL_OR_ADDRESS.test(text))
      : hasShape && standsAlone && !ID_CUE.test(before);
    return isPhone ? this.withStandIn(digits, digits.replace(/^(0+|1(?=\d{10}$))/, '')) : undefined;
  }

  /** A ten-digit number gets one of 555-0100 to 555-0199, which North America keeps for fiction. */
  private withStandIn(digits: string, national: string): string | undefined {
    const { length } = national;
    if (length < FEWEST_DIGITS - 1) return undefined;
    const make = (unique: string): string => {
      const filler = '55501'.padEnd(length, '0').slice(0, Math.max(0, length - 1 - unique.length));
      return `${national[0]}${unique.slice(0, 2)}${filler}${unique.slice(2)}`.slice(0, length);
    };
    return digits.slice(0, -length) + this.phones.for(national, make);
  }
}
