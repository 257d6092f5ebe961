import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../common/collections.js';
import type { Problem } from '../common/errors.js';
import { LIMITS, mebibytes } from '../common/limits.js';
import { repositoryPath } from '../common/paths.js';

/** An error at a line of a file, which stops the reading of that file only. */
export class FileFault extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export function decodeText(bytes: Buffer): string {
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes) && !bytes.includes(0)) return text;
  const line = text.slice(0, text.search(/[\uFFFD\0]/)).split('\n').length;
  throw new FileFault(line, `Line ${line} is not UTF-8 text. Save the file as UTF-8 (in Excel, "CSV UTF-8").`);
}

/** Reads the files of one checkout, and collects what is wrong with them. */
export class Reader {
  readonly problems: Problem[] = [];
  private readonly reported = new Set<string>();
  private readonly texts = new Map<string, string>();

  /** `locate` gives a file's place on disk. */
  constructor(
    readonly root: string,
    private readonly locate = (file: string): string => join(root, file),
  ) {}

  report(problem: Problem): void {
    const key = `${problem.file}:${problem.line}:${problem.message}`;
    if (!this.reported.has(key)) this.problems.push(problem);
    this.reported.add(key);
  }

  /** Runs `read`, and reports its `FileFault` against `file`. */
  async attempt<T>(file: string, read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
      this.report({ file, line: error.line, message: error.message });
      return undefined;
    }
  }

  kindOf(file: string): 'file' | 'folder' | undefined {
    try {
      const stats = statSync(this.locate(file));
      if (stats.isDirectory()) return 'folder';
      // Pipes and devices are not accepted as files, because reading one may never end.
      return stats.isFile() ? 'file' : undefined;
    } catch {
      return undefined;
    }
  }

  bytes(file: string, limit = LIMITS.dataBytes): Buffer {
    const path = this.locate(file);
    if (this.kindOf(file) !== 'file')
      throw new FileFault(1, 'This is not a readable file. Restore it, or remove the link to it.');
    if (statSync(path).size > limit)
      throw new FileFault(1, `The file is larger than the limit of ${mebibytes(limit)}. Split it.`);
    return readFileSync(path);
  }

  /** Reads and caches a file's text. Use it for small files that many cases name. */
  text(file: string): string {
    return cached(this.texts, file, () => decodeText(this.bytes(file)));
  }

  /** The files in the repository that the words of a command name, when it is run beside `from`. */
  filesInCommand(from: string, command: string): string[] {
    const words = command.match(/"[^"]*"|'[^']*'|[^\s;&|<>=]+/g) ?? [];
    const paths = words.map((word) => repositoryPath(from, word.replace(/^["']|["']$/g, '')));
    // Installed programs are left out, because changes to them show in the lock files.
    const installed = /(^|\/)(node_modules|\.?venv)\//;
    return paths.filter((path) => !path.startsWith('../') && !installed.test(path) && this.kindOf(path) === 'file');
  }
}
