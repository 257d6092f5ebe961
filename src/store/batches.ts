import { constants, existsSync, readFileSync } from 'node:fs';
import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../common/errors.js';
import { writeAtomically } from '../common/files.js';
import { parseJson } from '../common/json.js';
import { type Digest, digestOf } from '../results/digest.js';
import type { Evidence } from '../results/evidence.js';
import { OUTPUT_FILES } from '../results/files.js';
import type { Results } from '../results/results.js';
import { serialiseResults } from '../results/serialise.js';
import { loadEvidence } from './outputs.js';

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

  /** `written` is a `results.json` of these results, where there is one to copy. */
  async keep(results: Results, written?: string): Promise<void> {
    const folder = this.folderOf(results.run.id);
    const file = this.resultsFile(results.run.id);
    await this.prepare();
    await mkdir(folder, { recursive: true });
    if (written) await copyFile(written, file, constants.COPYFILE_FICLONE);
    else await writeAtomically(file, serialiseResults(results));
    // Written last: a batch without it is unfinished, and is not listed.
    await writeAtomically(join(folder, DIGEST_FILE), `${JSON.stringify(digestOf(results), null, 2)}\n`);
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
    return digest?.format === 1 && digest.id === id ? digest : undefined;
  }

  /** Newest first. */
  async list(most?: number): Promise<Digest[]> {
    return (await this.ids())
      .slice(0, most)
      .flatMap((id) => this.digest(id) ?? [])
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

  load(id: string): Promise<Evidence> {
    return loadEvidence(this.folderOf(id));
  }

  /** Recent batches that ran any of these agents. One that cannot be read is a miss. */
  async reusable(agentNames: string[]): Promise<Evidence[]> {
    const relevant = (await this.list()).filter(({ agents }) => agents.some(({ name }) => agentNames.includes(name)));
    const loaded = await Promise.allSettled(relevant.slice(0, MOST_REUSED).map(({ id }) => this.load(id)));
    return loaded.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
  }
}
