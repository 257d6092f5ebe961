import { appendFileSync, mkdirSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { STOPPED } from '../common/errors.js';
import { parseJson } from '../common/json.js';
import { type CaseEvidence, type Evidence, evidenceSchema } from '../results/evidence.js';
import { caseKey } from '../results/results.js';
import type { Batches } from './batches.js';

/** A run in progress, on disk: its plan, and then a line for each case that has settled. It outlives a crash. */
export class Journal {
  readonly file: string;

  constructor(batches: Batches, id: string) {
    this.file = join(batches.folderOf(id), 'progress.jsonl');
  }

  /** Synchronous, so that nothing is reported before it is written. */
  add(entry: Evidence | CaseEvidence): void {
    if ('format' in entry) mkdirSync(dirname(this.file), { recursive: true });
    appendFileSync(this.file, `${JSON.stringify(entry)}\n`);
  }

  remove(): Promise<void> {
    return rm(this.file, { force: true });
  }

  /** The run as far as it came. A line that was cut short is dropped. */
  async recover(): Promise<Evidence | undefined> {
    const [first, ...rest] = (await readFile(this.file, 'utf8').catch(() => '')).split('\n').map(parseJson);
    const { data: plan } = evidenceSchema.safeParse(first);
    if (!plan) return undefined;
    const settled = rest.flatMap((line) => evidenceSchema.shape.cases.element.safeParse(line).data ?? []);
    const cases = new Map([...plan.cases, ...settled].map((one) => [caseKey(one), one]));
    return { ...plan, cases: [...cases.values()], errors: [STOPPED] };
  }
}
