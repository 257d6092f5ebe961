import type * as z from 'zod';
import { repositoryPath } from '../common/paths.js';
import { didYouMean } from '../common/text.js';
import type { Reader } from './reader.js';
import { explainIssue } from './schema/messages.js';
import type { KeyPath, YamlFile } from './yaml-file.js';

function valueAtPath(value: unknown, path: KeyPath): unknown {
  return path.reduce((part, key) => (part instanceof Object ? Reflect.get(part, key) : undefined), value);
}

/** A place in a YAML file, against which faults are reported and paths are resolved. */
export class YamlPlace {
  constructor(
    readonly reader: Reader,
    private readonly yaml: YamlFile,
    private readonly path: KeyPath = [],
  ) {}

  get file(): string {
    return this.yaml.file;
  }

  get line(): number {
    return this.yaml.lineOf(this.path);
  }

  at(...keys: KeyPath): YamlPlace {
    return new YamlPlace(this.reader, this.yaml, [...this.path, ...keys]);
  }

  report(message: string): undefined {
    this.reader.report({ file: this.file, line: this.line, message: message + this.yaml.hint });
  }

  /** The value here, or undefined after reporting everything that is wrong with it. */
  parse<T>(schema: z.ZodType<T>): T | undefined {
    const value = valueAtPath(this.yaml.value, this.path);
    // Compiling a schema takes longer than it ever saves here.
    const { data, error } = schema.safeParse(value, { error: explainIssue, jitless: true });
    if (!error) return data;
    if (error.issues.filter((issue) => this.readAsText(issue)).length > 0) return this.parse(schema);
    for (const issue of error.issues) this.at(...issue.path).reportIssue(issue);
    return undefined;
  }

  /** The path from the root of a file that is named here; undefined after reporting that it is not there. */
  existing(written: string, kinds: ('file' | 'folder')[] = ['file']): string | undefined {
    const file = repositoryPath(this.file, written);
    if (file === '..' || file.startsWith('../'))
      return this.report(`"${written}" is outside the repository. Move it in, so that changes to it are seen.`);
    if (kinds.some((kind) => kind === this.reader.kindOf(file))) return file;
    return this.report(
      `There is no file ${file}. A path is relative to this file, or to the repository's root after a leading slash.`,
    );
  }

  /** Where a string is expected, converts a value such as `1.10` back to its source text. Returns whether it did. */
  private readAsText(issue: z.core.$ZodIssue): boolean {
    if (issue.code !== 'invalid_type' || issue.expected !== 'string') return false;
    const path = [...this.path, ...issue.path];
    const value = valueAtPath(this.yaml.value, path);
    if (typeof value !== 'number' && typeof value !== 'boolean') return false;
    const holder = valueAtPath(this.yaml.value, path.slice(0, -1)) as object;
    return Reflect.set(holder, path.at(-1) ?? '', this.yaml.sourceOf(path) ?? String(value));
  }

  private reportIssue(issue: z.core.$ZodIssue): void {
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys)
        this.at(key).report(`Unknown key "${key}". ${didYouMean(key, issue.message.split(' '))}`);
      return;
    }
    const key = this.path.findLast((part) => typeof part === 'string');
    const item = typeof this.path.at(-1) === 'number' && issue.code !== 'custom' ? 'An item of ' : '';
    const subject = key === undefined ? 'The file' : `${item}"${key}"`;
    this.report(`${subject} ${issue.message.trim()}`.replace(/(?<![.?])$/, '.'));
  }
}
