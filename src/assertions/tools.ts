import * as z from 'zod';
import { isRecord, own } from '../common/collections.js';
import { asText } from '../common/json.js';
import { listSome, plural } from '../common/text.js';
import type { ToolCall } from '../results/transcript.js';
import { assertionType, type Subject } from './assertion.js';

const name = z.string().min(1);
const callShape = {
  name,
  arguments: z.record(z.string(), z.unknown()).optional(),
  exact: z.boolean().optional(),
};
const call = z.union([name, z.strictObject(callShape)], 'must be the name of a tool, or { name, arguments, exact }');
const countedCall = z.union(
  [name, z.strictObject({ ...callShape, count: z.int().min(1).optional() })],
  'must be the name of a tool, or { name, arguments, exact, count }',
);
const sequence = z.union(
  [
    z.array(call).min(1),
    z.strictObject({ calls: z.array(call), order: z.enum(['inOrder', 'anyOrder', 'exact']).optional() }),
  ],
  'must be a list of calls, or { calls, order } with an order of inOrder, anyOrder or exact',
);

type Wanted = Exclude<z.infer<typeof countedCall>, string>;

function wantedCall(written: z.infer<typeof countedCall>): Wanted {
  return typeof written === 'string' ? { name: written } : written;
}

function wantedSequence(written: z.infer<typeof sequence>): {
  calls: Wanted[];
  order: 'inOrder' | 'anyOrder' | 'exact';
} {
  const { calls, order = 'inOrder' } = Array.isArray(written) ? { calls: written } : written;
  return { calls: calls.map(wantedCall), order };
}

function show({ name, arguments: args }: Pick<ToolCall, 'name' | 'arguments'>): string {
  return args === undefined ? name : `${name}(${asText(args)})`;
}

function showAll(calls: ToolCall[]): string {
  return calls.length === 0 ? 'no tool call' : calls.map(show).join(', ');
}

/** Where `actual` departs from `expected`. Unless `exact`, it may have further keys, and "7" matches 7. */
function differences(expected: unknown, actual: unknown, exact: boolean, path: string): string[] {
  const at = (key: string): string => (path ? `${path}.${key}` : key);
  if (isRecord(expected) && isRecord(actual)) {
    const extra = exact ? Object.keys(actual).filter((key) => !Object.hasOwn(expected, key)) : [];
    return [
      ...Object.entries(expected).flatMap(([key, part]) => differences(part, own(actual, key), exact, at(key))),
      ...extra.map((key) => `${at(key)} was not expected`),
    ];
  }
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    return expected.flatMap((part, index) => differences(part, actual[index], exact, `${path}[${index}]`));
  }
  if (actual === undefined) return [`${path} is missing`];
  if (expected === actual || (!exact && asText(expected) === asText(actual))) return [];
  return [`${path || 'arguments'} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`];
}

function mismatches({ arguments: args, exact = false }: Wanted, actual: ToolCall): string[] {
  return args === undefined && !exact ? [] : differences(args ?? {}, actual.arguments ?? {}, exact, '');
}

function fits(wanted: Wanted, actual: ToolCall): boolean {
  return wanted.name === actual.name && mismatches(wanted, actual).length === 0;
}

function callsOf({ toolCalls }: Subject): ToolCall[] {
  if (toolCalls) return toolCalls;
  throw new Error(
    "A tool check needs the agent's tool calls, and it did not report them. Reply with { answer, toolCalls }, using [] for none.",
  );
}

function whyNotFound(wanted: Wanted, calls: ToolCall[], candidates = calls): string {
  const [nearest] = candidates
    .filter((actual) => actual.name === wanted.name)
    .map((actual) => mismatches(wanted, actual))
    .sort((a, b) => a.length - b.length);
  const names = calls.map((one) => one.name);
  const called = `Called: ${listSome(names, 10) || 'nothing'}`;
  if (!nearest) return `${names.includes(wanted.name) ? show(wanted) : wanted.name} was not called. ${called}`;
  if (nearest.length > 0) return `${wanted.name} was called, but ${nearest.join('; ')}`;
  return `${wanted.name} was called out of order, or too few times. ${called}`;
}

function firstOutOfOrder(wanted: Wanted[], calls: ToolCall[]): Wanted | undefined {
  let position = -1;
  return wanted.find((one) => {
    position = calls.findIndex((actual, index) => index > position && fits(one, actual));
    return position < 0;
  });
}

/** The calls that are left over once `wanted` have been found in order. */
function beyond(wanted: Wanted[], calls: ToolCall[]): ToolCall[] {
  const awaited = [...wanted];
  return calls.filter((actual) => !(awaited[0] && fits(awaited[0], actual) && awaited.shift()));
}

/** The first expected call left unmatched, in any order. Matches are reassigned if that lets more of them fit. */
function firstUnmatched(wanted: Wanted[], calls: ToolCall[]): Wanted | undefined {
  const takenBy = new Map<ToolCall, Wanted>();
  const assign = (one: Wanted, tried: Set<ToolCall>): boolean =>
    calls.some((actual) => {
      if (tried.has(actual) || !fits(one, actual)) return false;
      const holder = takenBy.get(actual);
      if (holder && !assign(holder, tried.add(actual))) return false;
      takenBy.set(actual, one);
      return true;
    });
  return wanted.find((one) => !assign(one, new Set()));
}

export const toolCalled = assertionType({
  argument: countedCall.describe(
    'The turn called this tool: a name, or `{ name, arguments, exact, count }`. `arguments` match as a subset unless `exact`; `count` is the exact number of such calls.',
  ),
  expected(written) {
    const wanted = wantedCall(written);
    return `${show(wanted)}${wanted.exact ? ' exactly' : ''}${wanted.count ? `, ${plural(wanted.count, 'time')}` : ''}`;
  },
  check(written, subject) {
    const wanted = wantedCall(written);
    const found = callsOf(subject).filter((actual) => fits(wanted, actual));
    if (found.length === 0) return { passed: false, found: whyNotFound(wanted, callsOf(subject)) };
    return {
      passed: found.length === (wanted.count ?? found.length),
      found: `${plural(found.length, 'call')}: ${showAll(found)}`,
    };
  },
});

export const toolNotCalled = assertionType({
  argument: call.describe('The turn did not call this tool: a name, or `{ name, arguments, exact }`. A prohibition.'),
  prohibition: true,
  expected: (written) => show(wantedCall(written)),
  check(written, subject) {
    const found = callsOf(subject).filter((actual) => fits(wantedCall(written), actual));
    return { passed: found.length === 0, found: found.length === 0 ? 'no such call' : showAll(found) };
  },
});

export const toolSequence = assertionType({
  argument: sequence.describe(
    'The turn made these calls: a list, or `{ calls, order }`. `inOrder` (the default) and `anyOrder` allow other calls between them; `exact` does not.',
  ),
  fault(written) {
    const { calls, order } = wantedSequence(written);
    return calls.length === 0 && order !== 'exact'
      ? 'lists no calls, so it always holds. For none at all, add "order: exact"'
      : undefined;
  },
  expected(written) {
    const { calls, order } = wantedSequence(written);
    return `${showAll(calls)} (${order})`;
  },
  check(written, subject) {
    const { calls: wanted, order } = wantedSequence(written);
    const calls = callsOf(subject);
    const missed = (order === 'anyOrder' ? firstUnmatched : firstOutOfOrder)(wanted, calls);
    if (missed) {
      // A call that matches another expectation is not reported as a near miss for this one.
      const isAnothers = (actual: ToolCall): boolean =>
        !fits(missed, actual) && wanted.some((one) => fits(one, actual));
      return {
        passed: false,
        found: whyNotFound(
          missed,
          calls,
          calls.filter((actual) => !isAnothers(actual)),
        ),
      };
    }
    if (order !== 'exact' || calls.length === wanted.length) return { passed: true, found: showAll(calls) };
    return { passed: false, found: `also called: ${showAll(beyond(wanted, calls))}` };
  },
});
