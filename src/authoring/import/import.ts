import { maskProblems } from '../../changes/workspace.js';
import { groupBy } from '../../common/collections.js';
import { ConfigurationError, UsageError } from '../../common/errors.js';
import { hashValue } from '../../common/hash.js';
import { mapParts } from '../../common/json.js';
import { listSome, plural } from '../../common/text.js';
import type { Environment } from '../../secrets/environment.js';
import { type Conversation, hasOutcome, idFor, recordedCallsOf, writtenTurns } from '../record/conversation.js';
import type { Destination } from '../record/destination.js';
import { NO_JUDGE_NOTE } from '../record/notes.js';
import { SuiteDraft } from '../record/suite-draft.js';
import type { Imported } from './format.js';
import { type Replaced, withoutPersonalData } from './personal-data.js';
import { type Found, readConversations } from './read-file.js';

export interface ImportOptions {
  /** For every case, under what its record says. */
  params: Record<string, unknown>;
  /** For every case, over what its record says. */
  now?: string;
  keepPersonalData?: boolean;
}

/** What has been read and is ready to be written, and what to tell once it is. */
export interface Import {
  /** Absent when there is nothing new. */
  draft?: SuiteDraft;
  lines: string[];
}

async function readAll(files: string[], { workspace }: Destination): Promise<Found[]> {
  const contents = [];
  for (const file of files) contents.push(await readConversations(file));
  const problems = contents.flatMap((one) => one.problems);
  if (problems.length > 0) throw new ConfigurationError(maskProblems(problems, workspace.environment));
  return contents.flatMap((one) => one.found);
}

function withoutSecrets(conversation: Imported, environment: Environment): Imported {
  const { mask } = environment;
  const turns = conversation.turns.map((turn) => ({
    ...turn,
    user: mask(turn.user),
    answer: turn.answer && mask(turn.answer),
    calls: turn.calls.map((call) => mapParts(call, (part) => environment.maskAll(part))),
  }));
  return { ...conversation, turns, params: environment.maskAll(conversation.params) };
}

/** Recognises a case that has been given another id since it was imported. */
function scriptOf({ turns, params = {} }: { turns?: unknown; params?: unknown }): string {
  const said = Array.isArray(turns) ? turns.map((turn) => [turn?.user, turn?.expected, turn?.assert]) : [];
  return hashValue([said, params]);
}

function replacementNote(all: Replaced[]): string {
  const count = (kind: keyof Replaced): number => new Set(all.flatMap((one) => one[kind])).size;
  const emails = plural(count('e-mail address'), 'e-mail address', 'e-mail addresses');
  const [phones, cards] = (['phone number', 'card number'] as const).map((kind) => plural(count(kind), kind));
  const labelled = plural(
    count('name, address or birth date'),
    'labelled name, address or birth date',
    'labelled names, addresses and birth dates',
  );
  return `Replaced ${emails}, ${phones} and ${cards}, and ${labelled}. Names and addresses that no tool call labels are not found: look for them before you commit.`;
}

function notesOn(added: Imported[]): string[] {
  const count = (holds: (conversation: Imported) => boolean): number => added.filter(holds).length;
  const lacksResults = ({ turns }: Conversation): boolean => turns.some(({ calls }) => !calls.every(hasOutcome));
  const live = count((one) => lacksResults(one) && one.toolsRunLive === true);
  const partial = count((one) => lacksResults(one) && !one.toolsRunLive);
  const leftOut = groupBy(
    added.flatMap((one) => one.leftOut ?? []),
    (what) => what,
  );
  return [
    ...Array.from(leftOut, ([what, times]) => `Left out: ${what} (${plural(times.length, 'time')}).`),
    live > 0 &&
      `${plural(live, 'case')} came without tool results, and will call live tools. "greenroom record --refresh" records them.`,
    partial > 0 &&
      `${plural(partial, 'case')} came with a tool call that has no result. On replay, that call gets an error.`,
  ].filter((line) => line !== false);
}

/** Turns the conversations in `files` into cases that the suite does not have yet. Writes nothing. */
export async function prepareImport(
  files: string[],
  destination: Destination,
  options: ImportOptions,
): Promise<Import> {
  const { workspace, file } = destination;
  const found = await readAll(files, destination);
  const draft = await SuiteDraft.open(destination);
  const existing = draft.written.cases ?? [];
  const ids = new Set(existing.map(({ id }) => id));
  const scripts = new Set(existing.map(({ turns, params }) => scriptOf({ turns, params })));
  const added: Imported[] = [];
  const replacements: Replaced[] = [];
  const skipped: Found[] = [];

  for (const { conversation: read, place } of found) {
    if (typeof read === 'string' || read.turns.some(({ user }) => user.trim() === '')) {
      skipped.push({
        conversation: typeof read === 'string' ? read : 'one of its turns has no text from the user',
        place,
      });
      continue;
    }
    const masked = withoutSecrets({ ...read, params: { ...options.params, ...read.params } }, workspace.environment);
    const { conversation, replaced } = options.keepPersonalData
      ? { conversation: masked, replaced: undefined }
      : withoutPersonalData(masked);
    const id = idFor(conversation);
    if (ids.has(id) || scripts.has(scriptOf({ ...conversation, turns: writtenTurns(conversation) }))) continue;
    const calls = read.toolsRunLive ? undefined : recordedCallsOf(conversation);
    if (await draft.add(id, { ...conversation, now: options.now ?? read.now }, calls)) {
      ids.add(id);
      added.push(conversation);
      if (replaced) replacements.push(replaced);
    } else skipped.push({ conversation: 'it has no answer or tool call to check', place });
  }

  const skips = Array.from(
    groupBy(skipped, (one) => one.conversation),
    ([why, all]) => `Skipped ${listSome(all.map(({ place }) => place()))}: ${why}.`,
  );
  if (skipped.length === found.length)
    throw new UsageError([...skips, 'There is nothing to import. Check the files.'].join('\n'));
  const known = found.length - skipped.length - added.length;
  const repeats = known > 0 ? [`${plural(known, 'conversation was', 'conversations were')} there already.`] : [];
  if (added.length === 0) return { lines: [`Nothing new for ${file}.`, ...repeats, ...skips] };

  const turns = plural(added.flatMap((one) => one.turns).length, 'turn');
  const results = plural(added.flatMap(recordedCallsOf).length, 'tool result');
  const lines = [
    `Added ${plural(added.length, 'case')} to ${file}: ${turns}, ${results}.`,
    ...repeats,
    ...skips,
    ...notesOn(added),
    options.keepPersonalData
      ? 'Personal data was kept, as asked: look through it before you commit.'
      : replacementNote(replacements),
    ...(draft.lacksJudge ? [NO_JUDGE_NOTE] : []),
  ];
  return { draft, lines };
}
