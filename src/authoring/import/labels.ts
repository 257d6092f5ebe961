import { isRecord } from '../../common/collections.js';
import { parseJson } from '../../common/json.js';

/**
 * Finds the values that a tool's result, its arguments or a param label as a person's name, address or date of birth.
 */

export type LabelKind = 'name' | 'address' | 'postcode' | 'birth date';

export interface Labelled {
  kind: LabelKind;
  value: string;
}

const PERSON =
  /\b(customer|client|user|person|people|member|passenger|traveller|traveler|guest|patient|contact|recipient|sender|(card)?holder|owner|employee|student|buyer|driver|profile|beneficiary|payee|billing|shipping)s?\b/;
const OWN_NAME = /\b(first|last|middle|given|family|maiden|full|legal|preferred) ?names?$|\b(surname|forename)$/;
const BIRTH = /\b(dob|birth ?(date|day)|date of birth|born( on)?)$/;
const STREET =
  /(?<!\b(e ?mail|ip|mac|wallet|web|contract|server) )\b(address(es)?|addr|street)( ?(line|name))?( ?\d)?$|\bline ?[12]$/;
const POSTCODE = /\b(zip|postal|post) ?code$|\bzip$/;
const ABOUT_A_PERSON = new RegExp(`${BIRTH.source}|\\be ?mail\\b`);
const CONTACT_DETAIL = /\b(phone|mobile|address|street|zip|post(al)? ?code)\b/;
const PYTHON_PAIR = /'(\w+)': (?:'([^']*)'|"([^"]*)"|(\d+))/g;
const LABEL_IN_TEXT =
  /(?:^|[\n,;|]|\. )[ \t*-]*([A-Za-z][A-Za-z_ ]{1,30}): *(?=((?:(?![,.] [A-Za-z_ ]{2,30}: )[^\n;|]){1,200}))/g;
const LIKE_A_NAME = /^[\p{L}\p{M}][\p{L}\p{M}.,'’ -]{1,79}$/u;
const LIKE_A_FULL_NAME = /^\p{Lu}\p{Ll}[\p{L}'’-]*( \p{Lu}[\p{L}.'’-]*){1,3}$/u;

/** `firstName` and `first_name` both become "first name". */
function wordsOf(key: string): string {
  return key
    .replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ')
    .toLowerCase()
    .trim();
}

/** A plain `name` may be a product's, so it counts only where what holds it is about a person. */
function kindOf(label: string, value: string, isOfPerson: boolean): LabelKind | undefined {
  if (BIRTH.test(label)) return /\d/.test(value) ? 'birth date' : undefined;
  if (POSTCODE.test(label)) return /^(?=.*\d)[\w -]{4,10}$/.test(value) ? 'postcode' : undefined;
  if (STREET.test(label))
    return /^(?=.*\p{L})(?=.*[\d ])[^@]+$/u.test(value) && (value.includes(' ') || /\P{ASCII}/u.test(value))
      ? 'address'
      : undefined;
  const isName =
    OWN_NAME.test(label) || (label === 'name' && isOfPerson) || (/ names?$/.test(label) && PERSON.test(label));
  if (isName) return LIKE_A_NAME.test(value) ? 'name' : undefined;
  return !label.includes(' ') && PERSON.test(label) && !/billing|shipping/.test(label) && LIKE_A_FULL_NAME.test(value)
    ? 'name'
    : undefined;
}

function inRecord(entries: [string, unknown][], holder: string): Labelled[] {
  const labelled = entries.map(([key, value]): [string, unknown] => [wordsOf(key), value]);
  const isOfPerson =
    (PERSON.test(holder) && !/ (orders?|items?|products?|plans?)$/.test(holder)) ||
    holder === 'name' ||
    labelled.some(([label]) => ABOUT_A_PERSON.test(label));
  const hasContactDetail = labelled.some(([label]) => CONTACT_DETAIL.test(label));
  return labelled.flatMap(([label, value]) => {
    const isPart = holder === 'name' && /^(first|last|middle|given|family)$/.test(label);
    const texts = [value]
      .flat()
      .flatMap((one) => (typeof one === 'string' || typeof one === 'number' ? String(one).trim() : []));
    const own = texts.flatMap((text) => {
      const kind = kindOf(
        isPart ? `${label} name` : label,
        text,
        isOfPerson || (hasContactDetail && LIKE_A_FULL_NAME.test(text)),
      );
      return kind ? { kind, value: text } : [];
    });
    // A wrapper such as `data` says nothing about what it holds.
    return [...own, ...labelledIn(value, /^(data|results?|records?|\d+)$/.test(label) ? holder : label)];
  });
}

/**
 * `holder` is the key or the tool that the value comes under. Text is read as JSON, as a Python dict, or for lines such
 * as "Name: …".
 */
export function labelledIn(value: unknown, holder: string): Labelled[] {
  if (Array.isArray(value)) return value.flatMap((item) => labelledIn(item, holder));
  if (isRecord(value)) return inRecord(Object.entries(value), wordsOf(holder));
  if (typeof value !== 'string') return [];
  const json = /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
  if (json !== undefined) return labelledIn(json, holder);
  const printed = Array.from(value.matchAll(PYTHON_PAIR), ([, key = '', ...forms]): [string, unknown] => [
    key,
    forms.find(Boolean),
  ]);
  if (printed.length > 0) return inRecord(printed, wordsOf(holder));
  const pairs = Array.from(value.matchAll(LABEL_IN_TEXT), ([, label = '', text = '']): [string, string] => [
    label,
    text.replace(/\.$/, ''),
  ]);
  return pairs.length > 0 && value.includes(': ')
    ? inRecord(
        pairs.map(([label, text]) => [label, text.replaceAll(': ', ' ')]),
        wordsOf(holder),
      )
    : [];
}
