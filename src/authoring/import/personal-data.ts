import { isRecord } from '../../common/collections.js';
import { parseJson } from '../../common/json.js';
import type { Conversation } from '../record/conversation.js';
import { replaceEmails } from './emails.js';
import { labelledIn } from './labels.js';
import { Numbers } from './numbers.js';
import { People } from './people.js';
import { StandIns } from './stand-ins.js';

const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[\d.]+/g;
const ASKS_FOR_PHONE = /(phone|mobile|cell|contact) number/i;
const FIELD_NAME = /^[a-z][A-Za-z_]*$/;
const SMALLEST_NUMBER = 1e6;

/** The distinct values that were replaced, by the name of their kind. */
export type Replaced = Record<
  'e-mail address' | 'phone number' | 'card number' | 'name, address or birth date',
  string[]
>;

/** `mobilePhone` and `mobile_phone` tell what a value is just as the words do. */
function asWords(key: string): string {
  return `${key.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')}: `;
}

class Replacer {
  readonly emails = new StandIns();
  readonly numbers = new Numbers();

  constructor(private readonly people: People) {}

  conversation<T extends Conversation>(conversation: T): T {
    const turns = conversation.turns.map((turn, index) => {
      const asked = ASKS_FOR_PHONE.test(conversation.turns[index - 1]?.answer ?? '');
      return {
        ...turn,
        user: this.text(turn.user, asked ? 'phone: ' : ''),
        calls: turn.calls.map((call) => ({
          ...call,
          arguments: this.value(call.arguments, ''),
          result: this.value(call.result, asWords(call.name)),
        })),
        answer: turn.answer && this.text(turn.answer, ''),
      };
    });
    return { ...conversation, turns, params: this.value(conversation.params, '') };
  }

  private value(value: unknown, context: string): unknown {
    if (typeof value === 'string') return this.text(value, context);
    if (Array.isArray(value)) return value.map((item) => this.value(item, context));
    if (isRecord(value)) {
      const entries = Object.entries(value);
      return Object.fromEntries(
        entries.map(([key, part]) => [
          FIELD_NAME.test(key) ? key : this.text(key, ''),
          this.value(part, context + asWords(key)),
        ]),
      );
    }
    if (typeof value === 'number' && /(zip|post(al)? ?code)[^:]*: $/i.test(context))
      return Number(this.people.replace(String(value)));
    const isLong = typeof value === 'number' && Number.isInteger(value) && value >= SMALLEST_NUMBER;
    return isLong ? Number(this.text(String(value), context)) : value;
  }

  private text(text: string, context: string): string {
    if (!/^\s*[[{]/.test(text) || parseJson(text) === undefined)
      return this.people.replace(this.numbers.replace(replaceEmails(text, this.emails), context));
    // In JSON text, an escape can hide part of an address.
    let key = context;
    return text.replace(JSON_TOKEN, (token, quoted?: string, colon = '') => {
      if (!quoted) return this.text(token, key);
      const inner: string = JSON.parse(quoted);
      const replaced = colon && FIELD_NAME.test(inner) ? inner : this.text(inner, colon ? '' : key);
      if (colon) key = asWords(inner);
      return replaced === inner ? token : JSON.stringify(replaced) + colon;
    });
  }
}

/** Gives each piece of personal data one stand-in, wherever in the conversation it appears. */
export function withoutPersonalData<T extends Conversation>(conversation: T): { conversation: T; replaced: Replaced } {
  const calls = conversation.turns.flatMap((turn) => turn.calls);
  const labelled = [
    ...calls.flatMap(({ name, arguments: args, result }) => labelledIn([result, args], name)),
    ...labelledIn(conversation.params, ''),
  ];
  const replacer = new Replacer(new People(labelled));
  const { emails, numbers } = replacer;
  const first = replacer.conversation(conversation);
  const replaced = {
    'e-mail address': [...emails.byValue.keys()],
    'phone number': [...numbers.phones.byValue.keys()],
    'card number': [...numbers.cards.byValue.keys()],
    'name, address or birth date': labelled.map(({ value }) => value),
  };
  // Bare digits may be shown to be a phone number only by a later tool call.
  const again = numbers.phones.byValue.size + numbers.cards.byValue.size > 0;
  return { conversation: again ? replacer.conversation(conversation) : first, replaced };
}
