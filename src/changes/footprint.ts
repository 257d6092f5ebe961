import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { once, uniq } from 'es-toolkit';
import picomatch from 'picomatch';
import { codeIn } from '../agents/implementation.js';
import { cached, groupBy } from '../common/collections.js';
import { folderOf, foldersUpFrom, isWithin, pathFrom } from '../common/paths.js';
import { evalsFolder, isConfiguration, isSuiteFile, publishedFolder } from '../config/layout.js';
import type { AgentConfig } from '../config/project.js';
import { envFilesAbove } from '../secrets/env-files.js';
import { isVariablesFile } from '../secrets/recognise.js';
import type { Imported } from './imports.js';
import { isManifest, projectFolderOf } from './manifests.js';
import { isScript } from './scripts.js';
import type { Tree } from './tree.js';
import { filesOnDisk, mayMatter } from './unlisted.js';

/** The files that an agent's results depend on. Settings are not files: they are compared by value. */
export interface Footprint {
  /** Whether the file can change the agent's answers. */
  shapesAgent(file: string): boolean;
  /** Whether it is a suite, or something that a suite names. */
  shapesSuites(file: string): boolean;
  /** Whether it is the agent's own configuration, or that of an agent in its steps. */
  configures(file: string): boolean;
  /** Whether the agent depends on it only for want of better knowledge; `doubt` says why. */
  isGuess(file: string): boolean;
  doubt?: string;
  /** Whether an untracked file, or anything in an untracked folder, could be among its files. */
  mayHold(path: string): boolean;
  /** Whether `watch` lists it with `!`. */
  excludes(path: string): boolean;
  /** Whether it depends on every ordinary file, as well as on `ownFiles`. */
  takesAllFiles: boolean;
  /** The tracked files that shape the agent, without the ordinary ones if it takes them all. */
  ownFiles(): string[];
  /** The files that may shape the agent and that git does not list. */
  unlistedFiles(): string[];
  /** The unlisted files that the agent or its suites name, that it watches, or that lie beside its code. */
  inDoubt(): string[];
}

function covers(paths: Set<string>, file: string): boolean {
  return paths.size > 0 && foldersUpFrom(file).some((path) => paths.has(path));
}

/** A folder stands for what is in it. Paths such as app/[id] are also taken as they are. */
function pathMatcher(globs: string[]): (file: string) => boolean {
  const matches = picomatch(
    globs.flatMap((glob) => (glob === '' ? ['**'] : [glob, `${glob}/**`])),
    { dot: true },
  );
  return (file) => matches(file) || globs.some((path) => isWithin(path, file));
}

function excludedIn(globs: string[]): string[] {
  return globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
}

function globMatcher(globs: string[]): (file: string) => boolean {
  const included = pathMatcher(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = pathMatcher(excludedIn(globs));
  return (file) => included(file) && !excluded(file);
}

/**
 * Works out footprints within one tree. What agents have in common is worked out once, so that many agents cost little
 * more than one.
 */
export class Footprints {
  private readonly byFile: Map<string, AgentConfig>;
  private readonly evalsFolders: Set<string>;
  private readonly graph = once(async () => new (await import('./imports.js')).ImportGraph(this.tree));
  private readonly onDisk = new Map<string, string[]>();
  private readonly manifestsByFolder = once(() => groupBy(this.tree.files.filter(isManifest), projectFolderOf));
  private readonly byFolder = once(() => {
    const index = new Map<string, string[]>();
    for (const file of this.tree.files)
      for (const folder of foldersUpFrom(folderOf(file))) cached(index, folder, () => []).push(file);
    return index;
  });

  /** Every tracked file that is neither Greenroom's configuration nor in an agent's `evals`. */
  readonly ordinaryFiles = once(() => this.tree.files.filter((file) => this.isOrdinary(file)));

  constructor(
    readonly tree: Tree,
    agents: AgentConfig[],
  ) {
    this.byFile = new Map(agents.map((agent) => [agent.file, agent]));
    this.evalsFolders = new Set(agents.map(({ folder }) => evalsFolder(folder)));
  }

  async of(agent: AgentConfig): Promise<Footprint> {
    const parts = [agent, ...agent.usedAgents.flatMap((file) => this.byFile.get(file) ?? [])];
    const globs = parts.flatMap(({ watch = [] }) => watch);
    const watches = parts.flatMap(({ watch }) => (watch?.length ? [globMatcher(watch)] : []));
    const coded = codeIn(agent.implementation);
    const codeFolders = new Set(coded.map(({ file }) => folderOf(file)));
    const unwatched = coded.some(({ file }) => (this.byFile.get(file)?.watch ?? agent.watch) === undefined);

    const named = this.withLinkTargets(agent.files);
    const imported = await this.importsOf([...named, ...(unwatched ? [] : this.scriptsIn(codeFolders))]);
    const folders = new Set([...codeFolders, ...imported.folders]);
    const links = this.tree.symlinks.filter(
      (link) => covers(folders, link) || watches.some((matches) => matches(link)),
    );
    const envFiles = parts.flatMap(({ folder }) => envFilesAbove(folder));
    const exact = this.withLinkTargets([...imported.files, ...links, ...envFiles]);
    const codeFiles = [...imported.files].filter(isScript);
    const manifestFolders = new Set([...folders, ...codeFiles.map(folderOf)].flatMap(foldersUpFrom));
    const doubt = unwatched ? 'it runs code and has no "watch"' : (imported.doubt ?? this.idleGlob(globs));

    const evals = evalsFolder(agent.folder);
    const tested = await this.importsOf(
      this.withLinkTargets(agent.suites.flatMap(({ file, files }) => [file, ...files])),
    );
    const suitePaths = new Set([...tested.files, ...tested.folders]);
    const shapesSuites = (file: string): boolean => isSuiteFile(agent.folder, file) || covers(suitePaths, file);
    // Whatever else is in its own evals/ may be data that the agent reads.
    const isTestOnly = (file: string): boolean =>
      isWithin(evals, file)
        ? shapesSuites(file) || isWithin(publishedFolder(agent.folder), file)
        : covers(this.evalsFolders, file);
    const isWatched = (file: string): boolean => watches.some((matches) => matches(file));
    const isKnown = (file: string): boolean => {
      if (covers(exact, file)) return true;
      if (isConfiguration(file)) return false;
      if (isWatched(file)) return !isSuiteFile(agent.folder, file);
      return (
        (covers(folders, file) && !isTestOnly(file)) || (manifestFolders.has(projectFolderOf(file)) && isManifest(file))
      );
    };
    const isGuess = (file: string): boolean =>
      doubt !== undefined && !isConfiguration(file) && !isTestOnly(file) && !isKnown(file);

    const shapesAgent = (file: string): boolean => isKnown(file) || isGuess(file);
    const excludes = pathMatcher(excludedIn(globs));
    const watchedFolders = globs.flatMap((glob) => (glob.startsWith('!') ? [] : [glob, picomatch.scan(glob).base]));
    const roots = [...exact, ...folders, ...watchedFolders];
    const ownFiles = (): string[] => {
      const manifests = [...manifestFolders].flatMap((folder) => this.manifestsByFolder().get(folder) ?? []);
      const candidates = uniq([...[...roots, evals].flatMap((path) => this.filesAt(path)), ...manifests]);
      return candidates.filter((file) => shapesAgent(file) && (doubt === undefined || !this.isOrdinary(file)));
    };
    // The values in these `.env` files are fingerprinted one by one, so that a key can be rotated.
    const unlistedAt = (paths: string[], counts: (file: string) => boolean): string[] =>
      this.unlistedAround(paths, shapesAgent, excludes).filter(
        (file) => counts(file) && !envFiles.includes(file) && !excludes(file),
      );
    const namedUnlisted = [...named].filter((file) => !this.tree.has(file));
    const isSure = (file: string): boolean =>
      shapesSuites(file) || (isKnown(file) && !isVariablesFile(file) && (isWatched(file) || covers(codeFolders, file)));

    return {
      shapesAgent,
      shapesSuites,
      configures: (file) => parts.some((part) => part.file === file),
      isGuess,
      mayHold: (path) => shapesAgent(path) || [...named, ...globs].some((one) => isWithin(path, one)),
      excludes,
      doubt,
      takesAllFiles: doubt !== undefined,
      ownFiles,
      unlistedFiles: () => uniq([...namedUnlisted, ...unlistedAt(doubt === undefined ? roots : [''], shapesAgent)]),
      inDoubt: () =>
        uniq([...namedUnlisted, ...unlistedAt([...codeFolders, ...watchedFolders, ...suitePaths], isSure)]),
    };
  }

  /** Files, with everything that those among them that are scripts import. */
  async importsOf(files: Iterable<string>): Promise<Imported> {
    const entries = [...files];
    return entries.some(isScript)
      ? (await this.graph()).reachableFrom(entries)
      : { files: new Set(entries), folders: new Set() };
  }

  private isOrdinary(file: string): boolean {
    return !isConfiguration(file) && !covers(this.evalsFolders, file);
  }

  /** The tracked file with this path, or those in the folder. */
  private filesAt(path: string): string[] {
    return this.tree.has(path) ? [path] : (this.byFolder().get(path) ?? []);
  }

  /**
   * The unlisted files that may lie at or below these paths. A submodule that counts as a whole has its commit to show
   * changes.
   */
  private unlistedAround(
    paths: string[],
    countsWhole: (submodule: string) => boolean,
    excludes?: (path: string) => boolean,
  ): string[] {
    const { root, unlisted, submodules } = this.tree;
    return [...unlisted, ...submodules.filter((folder) => !countsWhole(folder))]
      .filter((entry) => !excludes?.(entry) && paths.some((path) => isWithin(path, entry) || isWithin(entry, path)))
      .flatMap((entry) => cached(this.onDisk, entry, () => (mayMatter(root, entry) ? filesOnDisk(root, entry) : [])));
  }

  private scriptsIn(folders: Set<string>): string[] {
    return [...folders]
      .flatMap((folder) => this.filesAt(folder))
      .filter((file) => isScript(file) && this.isOrdinary(file));
  }

  private withLinkTargets(files: string[]): Set<string> {
    const { root, symlinks } = this.tree;
    const linked = files.filter(
      (file) => symlinks.some((link) => isWithin(link, file)) && existsSync(join(root, file)),
    );
    return new Set([...files, ...linked.flatMap((file) => pathFrom(root, realpathSync(join(root, file))) ?? [])]);
  }

  /** A glob that matches nothing is more likely a slip than a wish to watch nothing. */
  private idleGlob(globs: string[]): string | undefined {
    const idle = globs.find((glob) => {
      const path = glob.replace(/\/\*\*(\/\*)?$/, '');
      if (glob.startsWith('!') || this.filesAt(path).length > 0) return false;
      const { base } = picomatch.scan(glob);
      const matches = globMatcher([glob]);
      return !this.filesAt(base).some(matches) && !this.unlistedAround([base], () => false).some(matches);
    });
    return idle && `its "watch" glob /${idle} matches no file`;
  }
}
