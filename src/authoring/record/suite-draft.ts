import { join, posix } from 'node:path';
import * as z from 'zod';
import type { RecordedCall } from '../../agents/contract.js';
import { isRecord } from '../../common/collections.js';
import { ConfigurationError, messageOf, UsageError } from '../../common/errors.js';
import { repositoryPath } from '../../common/paths.js';
import { SIMILARITY } from '../../config/dimensions.js';
import type { Suite } from '../../config/project.js';
import { FileFault } from '../../config/reader.js';
import { YamlFile } from '../../config/yaml-file.js';
import { editYaml, type YamlEdit } from '../yaml-edit.js';
import { type FileChange, readForEditing, writeTogether } from '../yaml-edit-file.js';
import { type Conversation, type NewCase, writtenTurns } from './conversation.js';
import type { Destination } from './destination.js';
import { loadDraft, problemsAround, refuseOversize } from './draft-check.js';

const LONGEST_FILE_NAME = 60;
const NO_JUDGE_COMMENT =
  '# Answers are scored by word overlap. To have a model judge them, set "judge" in greenroom.yaml and remove "dimensions".\n';

const snapshot = z.looseObject({ tools: z.unknown().optional() }).optional();
/** The parts of a suite that this file reads. The rest is validated before anything is written. */
const outline = z.looseObject({
  cases: z.array(z.looseObject({ snapshot })).nullish(),
  judge: z.looseObject({ model: z.unknown().optional() }).optional(),
  dimensions: z.array(z.unknown()).optional(),
  snapshot,
});
type Outline = z.infer<typeof outline>;

/** Changes to one suite and its snapshots, which are checked and then written together. */
export class SuiteDraft {
  private readonly edits: YamlEdit[] = [];
  private readonly added: NewCase[] = [];
  private readonly snapshots = new Map<string, FileChange>();

  private constructor(
    readonly destination: Destination,
    private readonly before: string | undefined,
    readonly written: Outline,
  ) {}

  static async open(destination: Destination): Promise<SuiteDraft> {
    const { workspace, file } = destination;
    try {
      const text = await readForEditing(join(workspace.project.root, file));
      const { data } = outline.safeParse(YamlFile.parse(file, text ?? '').value);
      if (data) return new SuiteDraft(destination, text, data);
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
      throw new ConfigurationError([{ file, line: error.line, message: workspace.environment.mask(error.message) }]);
    }
    const problems = problemsAround(destination, workspace.problems);
    throw problems.length > 0
      ? new ConfigurationError(problems)
      : new UsageError(`${file} is not a suite. Correct it.`);
  }

  private get dimensions(): unknown[] {
    return this.written.dimensions ?? this.destination.agent.settings.rules.dimensions.map(({ name }) => name);
  }

  /** Whether the dimensions in force need a judge and there is none, so that new cases list `similarity` instead. */
  get lacksJudge(): boolean {
    const judge = this.written.judge?.model ?? this.destination.agent.settings.judge;
    return !judge && this.dimensions.some((name) => name !== SIMILARITY);
  }

  /** Adds a case, with a snapshot if `calls` is given. Returns false, and adds nothing, if it has nothing to check. */
  async add(id: string, conversation: Conversation, calls: RecordedCall[] | undefined): Promise<boolean> {
    const { params = {}, now } = conversation;
    const turns = writtenTurns(conversation);
    const scored = this.dimensions.length > 0 && turns.some(({ expected }) => expected);
    if (!scored && !turns.some((turn) => turn.assert)) return false;
    // Even an empty snapshot stops a replay from running live tools, so one is added unless the suite has its own.
    const needsSnapshot = calls && (calls.length > 0 || this.written.snapshot?.tools === undefined);
    this.addWritten({
      id,
      params: Object.keys(params).length > 0 ? params : undefined,
      now,
      dimensions: scored && this.lacksJudge && this.before !== undefined ? [SIMILARITY] : undefined,
      snapshot: needsSnapshot ? { tools: calls.length > 0 ? await this.snapshotFile(id, calls) : [] } : undefined,
      turns,
    });
    return true;
  }

  addWritten(testCase: NewCase): void {
    this.added.push(testCase);
  }

  edit(edit: YamlEdit): void {
    this.edits.push(edit);
  }

  /** Replaces the recorded tool results of a case where they are kept, unless other cases share them. */
  async replaceSnapshot(index: number, id: string, calls: RecordedCall[]): Promise<void> {
    const tools = this.written.cases?.[index]?.snapshot?.tools;
    const path = ['cases', index, 'snapshot', 'tools'];
    if (typeof tools === 'string' && !this.isShared(tools)) await this.addSnapshotFile(tools, calls, true);
    else if (calls.length === 0 || (Array.isArray(tools) && tools.length > 0)) this.edit({ set: path, to: calls });
    else this.edit({ set: path, to: await this.snapshotFile(id, calls) });
  }

  /** The suite as a run would read it with the changes made. Throws unless it would be valid. */
  check(text = this.text()): Promise<Suite> {
    const drafts = Array.from(this.snapshots, ([file, { after }]): [string, string] => [file, after]);
    return loadDraft(this.destination, new Map([...drafts, [this.destination.file, text]]));
  }

  async save(): Promise<void> {
    const { workspace, file } = this.destination;
    const after = this.text();
    await this.check(after);
    const path = join(workspace.project.root, file);
    await writeTogether({ path, before: this.before, after }, [...this.snapshots.values()]).catch((error) => {
      throw error instanceof UsageError ? error : new UsageError(`Nothing was written: ${messageOf(error)}`);
    });
  }

  private text(): string {
    const { file } = this.destination;
    const start = this.before ?? (this.lacksJudge ? `${NO_JUDGE_COMMENT}dimensions: [${SIMILARITY}]\n` : '');
    // The size is checked as JSON first, which is shorter than the YAML and much faster to produce.
    refuseOversize(file, start + JSON.stringify(this.added));
    const text = editYaml(start, [...this.edits, { append: ['cases'], items: this.added }]);
    refuseOversize(file, text);
    return text;
  }

  private isShared(written: string): boolean {
    const { workspace, file } = this.destination;
    const target = repositoryPath(file, written);
    const names = ({ snapshot: one }: { snapshot?: unknown }): boolean =>
      isRecord(one) && typeof one.tools === 'string' && repositoryPath(file, one.tools) === target;
    const others = workspace.project.agents.flatMap(({ suites }) => suites).filter((suite) => suite.file !== file);
    return (
      [this.written, ...(this.written.cases ?? [])].filter(names).length > 1 ||
      others.some(({ files }) => files.includes(target))
    );
  }

  /** Adds a new snapshot file to the draft, and returns its path as the suite names it. */
  private async snapshotFile(id: string, calls: RecordedCall[]): Promise<string> {
    // In lower case, since two ids that differ only in case would be one file on some systems.
    const stem = [...id.toLowerCase().replace(/[^\p{L}\p{N}_-]+/gu, '-')].slice(0, LONGEST_FILE_NAME).join('');
    for (let copy = 1; ; copy++) {
      const written = posix.join('snapshots', this.destination.name, `${stem}${copy > 1 ? `-${copy}` : ''}.json`);
      if (await this.addSnapshotFile(written, calls, false)) return written;
    }
  }

  /** Adds a snapshot file to the draft. Returns false if the file has other content and `replace` is not set. */
  private async addSnapshotFile(written: string, calls: RecordedCall[], replace: boolean): Promise<boolean> {
    const file = repositoryPath(this.destination.file, written);
    const path = join(this.destination.workspace.project.root, file);
    const before = await readForEditing(path).catch((error) => {
      throw new UsageError(`Nothing was written, because ${file} cannot be read: ${messageOf(error)}`);
    });
    const after = `${JSON.stringify(calls, null, 2)}\n`;
    if (!replace && (this.snapshots.has(file) || (before !== undefined && before !== after))) return false;
    this.snapshots.set(file, { path, before, after });
    return true;
  }
}
