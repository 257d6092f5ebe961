import { maskProblems, protectSecrets } from '../../changes/workspace.js';
import { ConfigurationError, type Problem, UsageError } from '../../common/errors.js';
import { LIMITS, mebibytes } from '../../common/limits.js';
import { loadProject } from '../../config/load.js';
import type { Suite } from '../../config/project.js';
import { Reader } from '../../config/reader.js';
import type { Destination } from './destination.js';

const MOST_REASONS = 10;

/** Reads a project as it would be with some files written. */
class DraftReader extends Reader {
  constructor(
    root: string,
    private readonly drafts: Map<string, string>,
  ) {
    super(root);
  }

  override kindOf(file: string): 'file' | 'folder' | undefined {
    return this.drafts.has(file) ? 'file' : super.kindOf(file);
  }

  override bytes(file: string, limit?: number): Buffer {
    const draft = this.drafts.get(file);
    return draft === undefined ? super.bytes(file, limit) : Buffer.from(draft);
  }
}

export function refuseOversize(file: string, text: string): void {
  if (Buffer.byteLength(text) <= LIMITS.yamlBytes) return;
  throw new UsageError(
    `${file} would be larger than the limit of ${mebibytes(LIMITS.yamlBytes)}, so nothing was written. Spread the cases over several suites.`,
  );
}

/** The problems in the suite, its agent and their settings. Other problems do not prevent writing to the suite. */
export function problemsAround({ agent, file }: Destination, problems: Problem[]): Problem[] {
  return problems.filter((problem) => [file, agent.file, ...agent.settingsFiles].includes(problem.file));
}

/** The suite as a run would read it once `drafts` are written. Throws unless it would be valid. */
export async function loadDraft(destination: Destination, drafts: Map<string, string>): Promise<Suite> {
  const { workspace, file } = destination;
  const { repository, project, tree, environment } = workspace;
  const loaded = await loadProject({
    root: project.root,
    directory: project.directory,
    files: [...new Set([...tree.visible, file])],
    notCheckedOut: tree.notCheckedOut,
    rootName: repository.name,
    reader: new DraftReader(project.root, drafts),
  });
  protectSecrets(loaded.project.agents, environment);
  const suite = loaded.project.agents.flatMap(({ suites }) => suites).find((one) => one.file === file);
  const problems = maskProblems(suite ? problemsAround(destination, loaded.problems) : loaded.problems, environment);
  if (suite && problems.length === 0) return suite;

  const reasons = new Set(problems.map(({ message }) => message));
  const old = workspace.problems.filter(({ message }) => reasons.has(message));
  const inTheWay = suite ? problemsAround(destination, old) : old;
  if (inTheWay.length > 0) throw new ConfigurationError(inTheWay);
  const advised = [...reasons].map((reason) =>
    reason.replace('Add it under "params".', 'Give it as --param NAME=VALUE.'),
  );
  throw new UsageError(
    [`${file} would not be valid, so nothing was written.`, ...advised.slice(0, MOST_REASONS)].join('\n'),
  );
}
