import { posix } from 'node:path';
import { cached } from '../common/collections.js';
import type { Problem } from '../common/errors.js';
import { folderOf, isWithin, repositoryPath } from '../common/paths.js';
import { didYouMean } from '../common/text.js';
import type { Budget } from '../model/settings.js';
import { Cascade } from './cascade.js';
import {
  evalsFolder,
  isAgentFile,
  isMisnamedAgentFile,
  isSuiteFile,
  publishedFolder,
  settingsFilesAbove,
  suiteName,
  yamlUnderEvals,
} from './layout.js';
import type { AgentConfig, Project, Suite } from './project.js';
import { publishedVersions } from './published.js';
import { type ReadImplementation, readImplementation } from './read-implementation.js';
import { readSuite } from './read-suite.js';
import { Reader } from './reader.js';
import { agentFileSchema, type WrittenAgent } from './schema/agent.js';
import { projectFileSchema } from './schema/settings.js';
import type { AgentScope } from './suite-scope.js';
import { YamlFile } from './yaml-file.js';
import { YamlPlace } from './yaml-place.js';

export interface ProjectSource {
  root: string;
  /** The folder to search for agents. */
  directory: string;
  /** Every file that git does not ignore. */
  files: string[];
  /** Those of `files` that a sparse checkout leaves out. */
  notCheckedOut?: string[];
  /** The name of an agent in the root, which must not depend on where a checkout is. */
  rootName: string;
  /** Default: one that reads the disk. */
  reader?: Reader;
}

export interface LoadedProject {
  /** Holds whatever could be read. Run nothing from it while there are problems. */
  project: Project;
  problems: Problem[];
  /** Agent files that exist, including those too faulty to be in `project`. */
  agentFiles: string[];
  /** The files of the agents that were passed over, since a sparse checkout leaves them or their suites out. */
  notCheckedOut: string[];
}

interface Declared {
  name: string;
  place: YamlPlace;
  written: WrittenAgent;
}

interface Inherited {
  cascade: Cascade;
  budget?: Budget;
}

class Loader {
  readonly reader: Reader;
  readonly defaults = new Cascade();
  readonly declared = new Map<string, Declared>();
  private readonly inherited = new Map<string, Promise<Inherited>>();
  private readonly listed: Set<string>;
  private readonly evalsFiles: Map<string, string[]>;

  constructor(private readonly source: ProjectSource) {
    this.reader = source.reader ?? new Reader(source.root);
    const candidates = source.files.filter((file) => /ya?ml$/i.test(file));
    this.listed = new Set(candidates);
    this.evalsFiles = yamlUnderEvals(candidates);
  }

  get agentFiles(): string[] {
    return [...this.listed].filter((file) => isAgentFile(file) && isWithin(this.source.directory, file)).sort();
  }

  get agentsNotCheckedOut(): string[] {
    const absent = new Set(this.source.notCheckedOut);
    return this.agentFiles.filter((file) => [file, ...this.suiteFiles(folderOf(file))].some((one) => absent.has(one)));
  }

  async declare(file: string): Promise<void> {
    const place = await this.placeOf(file);
    const written = place?.parse(agentFileSchema);
    if (!place || !written) return;
    const name = written.name ?? (posix.basename(folderOf(file)) || this.source.rootName);
    const namesake = this.declared.get(name);
    if (namesake)
      place
        .at('name')
        .report(`The agent in ${namesake.place.file} is also named "${name}". Give one of them a "name".`);
    else this.declared.set(name, { name, place, written });
  }

  async settingsFor(folder: string): Promise<Inherited> {
    let above: Inherited = { cascade: this.defaults };
    for (const file of settingsFilesAbove(folder).filter((one) => this.listed.has(one))) {
      above = await cached(this.inherited, file, () => this.readSettings(file, above));
    }
    return above;
  }

  async agent(declared: Declared): Promise<AgentConfig | undefined> {
    const { name, place, written } = declared;
    const folder = folderOf(place.file);
    const cascade = (await this.settingsFor(folder)).cascade.with(written, place);
    const read = await this.implementation(declared, []);
    const scope = {
      name,
      folder,
      cascade,
      implementation: read?.implementation,
      requiredParams: read?.requiredParams ?? [],
    };
    const suites = await this.suites(place, scope);
    if (!read) return undefined;

    const hookFiles = suites.flatMap((suite) => {
      const commands = new Set(suite.cases.flatMap(({ hooks }) => Object.values(hooks)));
      return [...commands].flatMap((command) => this.reader.filesInCommand(suite.file, command));
    });
    return {
      name,
      file: place.file,
      folder,
      implementation: read.implementation,
      watch: written.watch?.map((glob) =>
        glob.replace(/^(!?)(.*)$/, (_, not, path) => not + repositoryPath(place.file, path)),
      ),
      setup: written.setup,
      settings: cascade.settings,
      settingsFiles: settingsFilesAbove(folder),
      usedAgents: [...new Set(read.usedAgents)],
      files: [
        ...new Set([...read.files, ...hookFiles, ...this.reader.filesInCommand(place.file, written.setup ?? '')]),
      ],
      suites,
      published: publishedVersions(this.reader, folder, this.evalsFiles.get(folder) ?? [], scope),
    };
  }

  /** Reports agents that have no suites and are not a step of any workflow. */
  reportUntested(agents: AgentConfig[]): void {
    const usedAsStep = new Set(agents.flatMap(({ usedAgents }) => usedAgents));
    for (const { place } of this.declared.values()) {
      if (usedAsStep.has(place.file) || this.suiteFiles(folderOf(place.file)).length > 0) continue;
      place.report(`This agent has no suites. Add one, such as ${evalsFolder(folderOf(place.file))}/basics.yaml.`);
    }
  }

  reportMisnamed(): void {
    for (const file of [...this.listed].filter(
      (one) => isMisnamedAgentFile(one) && isWithin(this.source.directory, one),
    ))
      this.reader.report({
        file,
        line: 1,
        message: 'This agent would never run. Rename the file greenroom.agent.yaml.',
      });
  }

  private async placeOf(file: string): Promise<YamlPlace | undefined> {
    const yaml = await YamlFile.read(this.reader, file);
    return yaml && new YamlPlace(this.reader, yaml);
  }

  private async readSettings(file: string, above: Inherited): Promise<Inherited> {
    const place = await this.placeOf(file);
    const written = place?.parse(projectFileSchema);
    // A placeholder judge prevents a "no judge" error for every suite when this file cannot be read.
    if (!place || !written) return { cascade: new Cascade({ ...above.cascade.written, judge: { model: 'unknown' } }) };
    return { cascade: above.cascade.with(written, place), budget: written.budget ?? above.budget };
  }

  /** `callers` are the workflows that lead to this agent. */
  private implementation(
    { name, place, written }: Declared,
    callers: string[],
  ): Promise<ReadImplementation | undefined> {
    return readImplementation(written, place, async (wanted, stepPlace) => {
      const chain = [...callers, name];
      const used = this.declared.get(wanted);
      if (!used)
        return stepPlace.report(`There is no agent "${wanted}". ${didYouMean(wanted, [...this.declared.keys()])}`);
      if (chain.includes(wanted))
        return stepPlace.report(
          `Agents use each other in a cycle: ${[...chain, wanted].join(' → ')}. Remove one step.`,
        );
      const read = await this.implementation(used, chain);
      return read && { ...read, usedAgents: [used.place.file, ...read.usedAgents] };
    });
  }

  private suiteFiles(folder: string): string[] {
    return (this.evalsFiles.get(folder) ?? []).filter((file) => isSuiteFile(folder, file)).sort();
  }

  private async suites(place: YamlPlace, scope: AgentScope): Promise<Suite[]> {
    const folder = folderOf(place.file);
    const suites = new Map<string, Suite>();
    for (const file of this.suiteFiles(folder)) {
      const suite = await readSuite(this.reader, file, suiteName(file), scope);
      const namesake = suite && suites.get(suite.name);
      if (namesake)
        this.reader.report({ file, line: 1, message: `${namesake.file} makes a suite of the same name. Rename one.` });
      else if (suite) suites.set(suite.name, suite);
    }
    for (const file of this.evalsFiles.get(folder) ?? []) {
      if (isSuiteFile(folder, file) || isWithin(publishedFolder(folder), file)) continue;
      const text = await this.reader.attempt(file, () => this.reader.text(file));
      if (!/^(cases|dataset):/m.test(text ?? '')) continue;
      this.reader.report({
        file,
        line: 1,
        message: `A suite in a subfolder would never run. Move it into ${evalsFolder(folder)}/.`,
      });
    }
    return [...suites.values()];
  }
}

/** Finds and validates every agent and suite. It calls no model, and runs none of the user's code. */
export async function loadProject(source: ProjectSource): Promise<LoadedProject> {
  const loader = new Loader(source);
  const notCheckedOut = loader.agentsNotCheckedOut;
  const agentFiles = loader.agentFiles.filter((file) => !notCheckedOut.includes(file));
  const { budget } = await loader.settingsFor(source.directory);
  for (const file of agentFiles) await loader.declare(file);

  const agents: AgentConfig[] = [];
  for (const declared of loader.declared.values()) {
    const agent = await loader.agent(declared);
    if (agent) agents.push(agent);
  }
  // With a sparse checkout, an agent without suites may be a step of a workflow that was not checked out.
  if (notCheckedOut.length === 0) loader.reportUntested(agents);
  loader.reportMisnamed();
  loader.defaults.checkThresholds();

  const problems = loader.reader.problems.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  return {
    project: { root: source.root, directory: source.directory, agents, budget },
    problems,
    agentFiles,
    notCheckedOut,
  };
}
