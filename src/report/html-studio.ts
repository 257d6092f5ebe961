import type { Problem } from '../common/errors.js';
import type { CaseResult } from '../results/conclusions.js';
import type { Evidence, ScriptTurn } from '../results/evidence.js';

/** What the studio's page and its server say to each other. A `revision` identifies a file's content. */

export interface ProjectView {
  name: string;
  problems: Problem[];
  agents: AgentView[];
}

export interface AgentView {
  name: string;
  file: string;
  revision: string;
  kind: string;
  workflow?: { steps: StepView[]; output: string };
  suites: SuiteView[];
}

export interface StepView {
  name: string;
  kind: string;
  needs: string[];
  /** Whether `sut: true` is written. While no step is marked, all count. */
  marked: boolean;
}

export interface SuiteView {
  name: string;
  file: string;
  revision: string;
  enabled: boolean;
  /** Present for a published version. */
  version?: number;
  /** The versions that have been published of it. */
  versions: number[];
  dataset?: { revision: string };
  cases: { id: string; enabled: boolean; script: ScriptTurn[] }[];
}

export interface DatasetView {
  file: string;
  revision: string;
  columns: string[];
  rows: string[][];
  /** The columns that the suite names, which cannot be renamed or removed here. */
  used: string[];
  thread?: string;
  /** Why it cannot be edited. */
  readOnly?: string;
}

export interface DatasetEdit {
  /** Every column after the edit: the kept ones in order, each with its old position, and then the new ones. */
  columns: { name: string; from?: number }[];
  /** `row` is an old position, and `column` a new one. */
  changed: { row: number; column: number; value: string }[];
  removed: number[];
  added: string[][];
}

/** `revision` is that of the file to be changed, as it was shown. */
export type Edit = { agent: string; revision: string } & (
  | { kind: 'sut'; step: string; marked: boolean }
  | { kind: 'enable'; suite: string; id?: string; enabled: boolean }
  | { kind: 'accept'; suite: string; id: string; turn: number; answer: string }
  | { kind: 'thread'; suite: string; column?: string }
  | ({ kind: 'dataset'; suite: string } & DatasetEdit)
);

export interface Activity {
  /** Changes when a batch is added. */
  batches: string;
  runs: RunProgress[];
}

export interface RunProgress {
  id: string;
  /** Sent once: the run without its cases. `planned` holds their keys. */
  outline?: Evidence;
  /** The keys of the cases under way. */
  open: string[];
  /** The finished cases that the page has not received yet. */
  finished: CaseResult[];
}
