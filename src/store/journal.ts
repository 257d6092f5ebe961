import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { open, readFile, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { STOPPED } from '../common/errors.js';
import { inChunks } from '../common/files.js';
import { parseJson } from '../common/json.js';
import { isRunning } from '../common/processes.js';
import type { Attempt, CaseEvidence, Evidence } from '../results/evidence.js';
import { attemptSchema, caseEvidenceSchema, evidenceSchema } from '../results/evidence.js';
import type { SideName } from '../results/results.js';
import { caseKey } from '../results/results.js';
import { linesOf } from './read.js';

const FILE = 'journal.jsonl';

const owner = z.object({ host: z.string(), pid: z.number() });
const opening = z.object({ owner, outline: evidenceSchema });
const entry = z.union([
  z.object({ key: z.string(), side: z.enum(['head', 'base']), attempt: attemptSchema }),
  z.object({ testCase: caseEvidenceSchema }),
]);

const writing = new Set<string>();

/** A run in progress, on disk: its plan, and then a line for each attempt. It outlives a crash. */
export class Journal {
  readonly file: string;
  private descriptor: number | undefined;

  constructor(folder: string) {
    this.file = join(folder, FILE);
  }

  begin({ cases, ...outline }: Evidence): void {
    writing.add(this.file);
    mkdirSync(dirname(this.file), { recursive: true });
    this.descriptor = openSync(this.file, 'wx');
    const lines = [
      { owner: { host: hostname(), pid: process.pid }, outline: { ...outline, cases: [] } },
      ...cases.map((testCase) => ({ testCase })),
    ];
    for (const text of inChunks(jsonLines(lines))) writeFileSync(this.descriptor, text);
  }

  /** Synchronous, so that nothing is reported before it is written. */
  add(key: string, side: SideName, attempt: Attempt): void {
    if (this.descriptor !== undefined) writeFileSync(this.descriptor, `${JSON.stringify({ key, side, attempt })}\n`);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
    writing.delete(this.file);
  }

  remove(): Promise<void> {
    this.close();
    return rm(this.file, { force: true });
  }

  /** Whether the process that wrote it is gone. One on another machine is taken to be still at work. */
  async isAbandoned(): Promise<boolean> {
    const file = await open(this.file).catch(() => undefined);
    const start = await file?.read().finally(() => file.close());
    const { data } = owner.safeParse(parseJson(/^\{"owner":(\{.*?\})/.exec(String(start?.buffer))?.[1] ?? ''));
    if (data?.host !== hostname()) return false;
    return data.pid === process.pid ? !writing.has(this.file) : !isRunning(data.pid);
  }

  /** The run as far as it came. A line that was cut short is dropped. */
  async read(): Promise<Evidence | undefined> {
    const lines = linesOf(await readFile(this.file).catch(() => new Uint8Array()));
    const outline = opening.safeParse(parseJson(lines.next().value ?? '')).data?.outline;
    if (!outline) return undefined;
    const cases = new Map<string, CaseEvidence>();
    for (const line of lines) {
      const { data } = entry.safeParse(parseJson(line));
      if (data && 'testCase' in data) cases.set(caseKey(data.testCase), data.testCase);
      else if (data) cases.get(data.key)?.[data.side === 'head' ? 'attempts' : 'baseAttempts']?.push(data.attempt);
    }
    return { ...outline, cases: [...cases.values()], errors: [STOPPED] };
  }
}

function* jsonLines(values: unknown[]): Generator<string> {
  for (const value of values) yield `${JSON.stringify(value)}\n`;
}
