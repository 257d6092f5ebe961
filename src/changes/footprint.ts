import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { codeIn } from '../agents/implementation.js';
import { groupBy, lazy } from '../common/collections.js';
import { folderOf, foldersUpFrom, isWithin, pathFrom } from '../common/paths.js';
import { evalsFolder, isAgentFile, isSettingsFile, isSuiteFile, publishedFolder } from '../config/layout.js';
import type { AgentConfig } from '../config/project.js';
import { envFilesAbove } from '../secrets/env-files.js';
import type { Imported } from './imports.js';
import { isManifest, projectFolderOf } from './manifests.js';
import { isScript } from './scripts.js';
import type { Tree } from './tree.js';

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
  /** Files that the agent names, and git does not track. */
  untracked: string[];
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

/** Works out footprints within one tree. */
export class Footprints {
  private readonly byFile: Map<string, AgentConfig>;
  private readonly evalsFolders: Set<string>;
  private readonly graph = lazy(async () => new (await import('./imports.js')).ImportGraph(this.tree));
  private readonly scriptsByFolder = lazy(() => groupBy(this.tree.files.filter(isScript), folderOf));

  constructor(
    private readonly tree: Tree,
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
    const isConfiguration = (file: string): boolean => isAgentFile(file) || isSettingsFile(file);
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

    return {
      shapesAgent: (file) => isKnown(file) || isGuess(file),
      shapesSuites,
      configures: (file) => parts.some((part) => part.file === file),
      isGuess,
      mayHold: (path) => isKnown(path) || isGuess(path) || [...named, ...globs].some((one) => isWithin(path, one)),
      excludes: pathMatcher(excludedIn(globs)),
      doubt,
      untracked: [...named].filter((file) => !this.tree.has(file)),
    };
  }

  /** Files, with everything that those among them that are scripts import. */
  async importsOf(files: Iterable<string>): Promise<Imported> {
    const entries = [...files];
    return entries.some(isScript)
      ? (await this.graph()).reachableFrom(entries)
      : { files: new Set(entries), folders: new Set() };
  }

  private scriptsIn(folders: Set<string>): string[] {
    if (folders.size === 0) return [];
    const inside = [...this.scriptsByFolder()].filter(
      ([folder]) => covers(folders, folder) && !covers(this.evalsFolders, folder),
    );
    return inside.flatMap(([, scripts]) => scripts);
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
      if (glob.startsWith('!') || existsSync(join(this.tree.root, glob.replace(/\/\*\*(\/\*)?$/, '')))) return false;
      const { base } = picomatch.scan(glob);
      const matches = globMatcher([glob]);
      return !this.tree.files.some((file) => file.startsWith(base) && matches(file));
    });
    return idle && `its "watch" glob /${idle} matches no file`;
  }
}
