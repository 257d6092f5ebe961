import { mapValues } from 'es-toolkit';
import type { RecordedCall } from '../agents/contract.js';
import { readJsonValue } from './json-records.js';
import type { Snapshot } from './project.js';
import { FileFault } from './reader.js';
import { recordedCalls, type WrittenSnapshot } from './schema/suite.js';
import type { YamlPlace } from './yaml-place.js';

function parseRecordedCalls(text: string): RecordedCall[] {
  const { value, lineOf } = readJsonValue(text);
  const { data, error } = recordedCalls.safeParse(value);
  if (data) return data;
  const path = error.issues[0]?.path ?? [];
  const where = typeof path[0] === 'number' ? ` (item ${path[0] + 1} is not)` : '';
  throw new FileFault(
    lineOf(path),
    `A snapshot is a JSON list of { name, arguments, result }${where}. Correct it, or record it again.`,
  );
}

/** Merges a snapshot over the inherited one, and adds the files that it names to `named`. */
export async function readSnapshot(
  written: WrittenSnapshot | undefined,
  inherited: Snapshot | undefined,
  place: YamlPlace,
  named: Set<string>,
): Promise<Snapshot | undefined> {
  if (!written) return inherited;
  let tools = written.tools;
  if (typeof tools === 'string') {
    const file = place.at('tools').existing(tools);
    if (file) named.add(file);
    tools = file ? await place.reader.attempt(file, () => parseRecordedCalls(place.reader.text(file))) : undefined;
  }
  const files = mapValues(
    written.files ?? {},
    (path, name) => place.at('files', name).existing(path, ['file', 'folder']) ?? path,
  );
  for (const file of Object.values(files)) named.add(file);
  return {
    // Listing live tools implies that the other tools are not live, so `tools` then defaults to an empty list.
    tools: tools ?? inherited?.tools ?? (written.live && []),
    live: written.live ?? inherited?.live ?? [],
    files: { ...inherited?.files, ...files },
  };
}
