import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../common/errors.js';
import { writeAtomically } from '../common/files.js';
import { parseJson } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import type { Results } from '../results/conclusions.js';
import { type Digest, digestOf } from '../results/digest.js';
import { FORMAT } from '../results/evidence.js';
import { OUTPUT_FILES } from '../results/files.js';
import { decide } from '../verdict/decide.js';
import { FORMAT_1_PROGRESS, fromFormat1Progress } from './format-1.js';
import { Journal } from './journal.js';
import { loadResults } from './outputs.js';
import { linesOf } from './read.js';
import { serialiseResults } from './serialise.js';

const DIGEST_FILE = 'batch.json';
const MOST_REUSED = 10;

/** Every local run of a project, kept under `.greenroom/`. */
export class Batches {
  private readonly home: string;

  constructor({ root, directory }: { root: string; directory: string }) {
    this.home = join(root, directory, '.greenroom');
  }

  /** Where a run writes its outputs unless told otherwise. */
  get latestFolder(): string {
    return join(this.home, 'latest');
  }

  folderOf(id: string): string {
    return join(this.home, 'batches', id);
  }

  resultsFile(id: string): string {
    return join(this.folderOf(id), OUTPUT_FILES.results);
  }

  /** The folder ignores itself, so that it never shows in `git status`. */
  async prepare(): Promise<void> {
    await mkdir(this.home, { recursive: true });
    await writeFile(join(this.home, '.gitignore'), '*\n');
  }

  journal(id: string): Journal {
    return new Journal(this.folderOf(id));
  }

  async keep(results: Results): Promise<void> {
    const { id } = results.run;
    await this.prepare();
    await writeAtomically(this.resultsFile(id), serialiseResults(results));
    // Written last: a batch without it is unfinished, and is not listed.
    await writeAtomically(join(this.folderOf(id), DIGEST_FILE), `${JSON.stringify(digestOf(results), null, 2)}\n`);
    await this.journal(id).remove();
  }

  /** A run that has no batch yet, as far as it has come. */
  async unfinished(id: string): Promise<Results | undefined> {
    const older = await readFile(join(this.folderOf(id), FORMAT_1_PROGRESS)).catch(() => undefined);
    const evidence = older ? fromFormat1Progress(Array.from(linesOf(older), parseJson)) : await this.journal(id).read();
    return evidence && decide(evidence);
  }

  /** Makes a batch of what a killed run had finished. Where that cannot be done now, it is tried again next time. */
  private async recover(id: string): Promise<Digest | undefined> {
    const results = (await this.journal(id).isAbandoned()) ? await this.unfinished(id) : undefined;
    return (
      results &&
      this.keep(results).then(
        () => digestOf(results),
        () => undefined,
      )
    );
  }

  /** Newest first, to the second, and with those that are unfinished. */
  async ids(): Promise<string[]> {
    return (await readdir(this.folderOf('')).catch(() => [])).sort().reverse();
  }

  /** Undefined unless the batch is finished. */
  digest(id: string): Digest | undefined {
    const file = join(this.folderOf(id), DIGEST_FILE);
    // Each is small, and an asynchronous read would take ten times as long.
    const digest = (existsSync(file) ? parseJson(readFileSync(file, 'utf8')) : undefined) as Digest | undefined;
    return digest?.id === id && digest.format <= FORMAT ? digest : undefined;
  }

  /** Newest first. */
  async list(most?: number): Promise<Digest[]> {
    const ids = (await this.ids()).slice(0, most);
    const digests = await Promise.all(ids.map((id) => this.digest(id) ?? this.recover(id)));
    return digests
      .filter((digest) => digest !== undefined)
      .sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
  }

  /** A batch by its id or the beginning of it, or as `latest` or `previous`. */
  async find(name: string): Promise<Digest | undefined> {
    const all = await this.list();
    if (name === 'latest' || name === 'previous') return all[name === 'latest' ? 0 : 1];
    const [match, another] = all.filter(({ id }) => id.startsWith(name));
    if (another)
      throw new UsageError(
        `Several batches begin with "${name}". Give more of the id; "greenroom batches" lists them.`,
      );
    return match;
  }

  load(id: string): Promise<Results> {
    return loadResults(this.folderOf(id));
  }

  /** As many of these batches, from the first, as fit into `bytes`. One that cannot be read is left out. */
  async loadWithin(digests: Digest[], bytes: number): Promise<Results[]> {
    const loaded: Results[] = [];
    let room = bytes;
    for (const { id } of digests) {
      room -= statSync(this.resultsFile(id), { throwIfNoEntry: false })?.size ?? 0;
      if (room < 0) break;
      loaded.push(...(await this.load(id).then(Array.of<Results>, () => [])));
    }
    return loaded;
  }

  /** Recent batches that ran any of these agents. */
  async reusable(agentNames: string[]): Promise<Results[]> {
    const relevant = (await this.list()).filter(({ agents }) => agents.some(({ name }) => agentNames.includes(name)));
    return this.loadWithin(relevant.slice(0, MOST_REUSED), LIMITS.runBytes);
  }
}
