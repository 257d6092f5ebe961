import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { DatasetFile } from '../authoring/dataset-edit.js';
import type { Workspace } from '../changes/workspace.js';
import { hashBytes } from '../common/hash.js';
import { isWithin, pathFrom, repositoryPath } from '../common/paths.js';
import { looseName, placeholdersIn } from '../common/template.js';
import { readTable } from '../config/dataset/formats.js';
import { publishedFolder } from '../config/layout.js';
import type { AgentConfig, Suite } from '../config/project.js';
import { decodeText, Reader } from '../config/reader.js';
import { suiteOutlineSchema, type WrittenDataset, type WrittenSuite } from '../config/schema/suite.js';
import { YamlFile } from '../config/yaml-file.js';
import { named, refuse } from './requests.js';

export const PUBLISHED = 'A published version never changes. Edit its suite, and publish again.';

export interface ProjectFile {
  file: string;
  /** Absolute, with links followed. */
  path: string;
  bytes: Buffer;
  revision: string;
}

export interface SuiteSource extends ProjectFile {
  written: WrittenSuite;
}

export interface DatasetSource extends ProjectFile, DatasetFile {
  written: WrittenDataset;
  /** The table's columns that the suite names. */
  used: string[];
}

/** Undefined when there is no such file, or a link leads out of the repository. */
export function readInside({ repository: { root } }: Workspace, file: string): ProjectFile | undefined {
  const reader = new Reader(root);
  if (reader.kindOf(file) !== 'file') return undefined;
  const path = realpathSync(join(root, file));
  if (pathFrom(root, path) === undefined) return undefined;
  const bytes = reader.bytes(file);
  return { file, path, bytes, revision: hashBytes(bytes) };
}

export function mustRead(workspace: Workspace, file: string): ProjectFile {
  return (
    readInside(workspace, file) ??
    refuse(403, `${file} is not a file inside the project, so the studio leaves it alone.`)
  );
}

export function yamlIn({ file, bytes }: ProjectFile): unknown {
  return YamlFile.parse(file, decodeText(bytes)).value;
}

export function isPublished({ project, repository }: Workspace, { path }: ProjectFile): boolean {
  return project.agents.some(({ folder }) => isWithin(publishedFolder(folder), pathFrom(repository.root, path) ?? ''));
}

export function findAgent({ project }: Workspace, name: string): AgentConfig {
  return named(project.agents, (agent) => agent.name, name, 'agent');
}

/** `name` may be that of a published version: `suite@N`. */
export async function findSuite(agent: AgentConfig, name: string): Promise<Suite> {
  const published = agent.published.find(({ suite, version }) => `${suite}@${version}` === name);
  return published?.read() ?? named(agent.suites, (suite) => suite.name, name, 'suite');
}

export function suiteSource(source: ProjectFile): SuiteSource {
  return { ...source, written: suiteOutlineSchema.partial().catch({}).parse(yamlIn(source)) };
}

export function datasetFileOf({ file, written: { dataset } }: SuiteSource): string | undefined {
  return dataset && repositoryPath(file, dataset.file);
}

/** Reads a suite's dataset directly, so that a table which yields no valid cases can still be edited. */
export async function datasetSource(workspace: Workspace, suite: Suite): Promise<DatasetSource> {
  const yaml = suiteSource(mustRead(workspace, suite.file));
  const { dataset: written, now, criteria, assert } = yaml.written;
  if (!written) refuse(404, `${suite.file} has no dataset.`);
  const source = mustRead(workspace, datasetFileOf(yaml) ?? '');
  const names = [...placeholdersIn([written, now, criteria, assert]), written.id, written.thread].filter(
    (name) => name !== undefined,
  );
  const wanted = [...names, ...(suite.dataset?.columns ?? [])];
  const table = await readTable(source.file, { bytes: source.bytes, wanted, sheet: written.sheet });
  const used = table.columns.filter((column) => names.some((name) => looseName(name) === looseName(column)));
  return { ...source, written, wanted, table, used };
}
