import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { once } from 'es-toolkit';
import { createPathsMatcher, getTsconfig, type PathsMatcher } from 'get-tsconfig';
import { cached, isRecord } from '../common/collections.js';
import { messageOf } from '../common/errors.js';
import { parseJson } from '../common/json.js';
import { folderOf, foldersUpFrom, isWithin, pathFrom } from '../common/paths.js';
import { isScript } from './scripts.js';
import { specifiersIn } from './specifiers.js';
import type { Tree } from './tree.js';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];
const DEPENDENCY_KINDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

export interface Imported {
  files: Set<string>;
  /** Packages of this repository count whole, since what is imported is often built from their sources. */
  folders: Set<string>;
  /** The first import that could not be followed. */
  doubt?: string;
}

/** Follows imports within one tree. A package from a registry is left to the lock file. */
export class ImportGraph {
  private readonly direct = new Map<string, Imported>();
  private readonly manifests = new Map<string, Record<string, unknown>>();
  private readonly pathMatchers = new Map<string, PathsMatcher | null>();
  private readonly tsconfigCache = new Map();
  private readonly workspacePackages = once(() => {
    const folders = this.tree.files.filter((file) => posix.basename(file) === 'package.json').map(folderOf);
    return folders.map((folder) => ({ folder, name: this.manifestIn(folder).name }));
  });

  constructor(private readonly tree: Tree) {}

  reachableFrom(entries: string[]): Imported {
    const all: Imported = { files: new Set(entries), folders: new Set() };
    for (const file of all.files) {
      if (!isScript(file)) continue;
      const { files, folders, doubt } = cached(this.direct, file, () => this.importsOf(file));
      all.doubt ??= doubt;
      for (const imported of files) all.files.add(imported);
      for (const folder of folders) {
        if (all.folders.has(folder)) continue;
        all.folders.add(folder);
        for (const inner of this.tree.files) if (isWithin(folder, inner) && isScript(inner)) all.files.add(inner);
      }
    }
    return all;
  }

  private importsOf(file: string): Imported {
    const found: Imported = { files: new Set(), folders: new Set() };
    try {
      const { imports, assets } = specifiersIn(file, readFileSync(join(this.tree.root, file), 'utf8'));
      for (const asset of assets.map((path) => posix.join(folderOf(file), path)))
        if (this.tree.has(asset)) found.files.add(asset);
      for (const specifier of imports) {
        if (specifier === undefined) found.doubt ??= `${file} has a computed import`;
        else if (!this.follow(specifier, file, found)) found.doubt ??= `"${specifier}" in ${file} cannot be resolved`;
      }
    } catch (error) {
      found.doubt = `the imports of ${file} cannot be read (${messageOf(error)})`;
    }
    return found;
  }

  /** Adds what a specifier means to `found`. Returns whether it could tell. */
  private follow(specifier: string, from: string, found: Imported): boolean {
    if (isBuiltin(specifier) || /^(node|bun|npm|jsr):/.test(specifier)) return true;
    const isRelative = /^\.\.?(\/|$)/.test(specifier);
    const targets = isRelative ? [posix.join(folderOf(from), specifier)] : this.aliasesOf(specifier, from);
    const files = targets.flatMap((target) => this.filesMeantBy(target));
    for (const file of files) found.files.add(file);
    return files.length > 0 || (!isRelative && this.followPackage(specifier, from, found));
  }

  private aliasesOf(specifier: string, from: string): string[] {
    const { root } = this.tree;
    const matcher = cached(this.pathMatchers, folderOf(from), () => {
      const tsconfig = getTsconfig(join(root, folderOf(from)), 'tsconfig.json', this.tsconfigCache);
      return tsconfig && createPathsMatcher(tsconfig);
    });
    const paths =
      specifier.startsWith('#') && !matcher?.(specifier).length
        ? [createRequire(join(root, from)).resolve(specifier)]
        : matcher?.(specifier);
    return (paths ?? []).flatMap((path) => pathFrom(root, path) ?? []);
  }

  private filesMeantBy(target: string): string[] {
    const path = target.replace(/\/$/, '');
    const stem = path.replace(/\.[cm]?jsx?$/, '');
    const candidates = [
      path,
      ...EXTENSIONS.flatMap((extension) => [stem + extension, posix.join(path, `index${extension}`)]),
    ];
    return candidates.filter((candidate) => this.tree.has(candidate));
  }

  private followPackage(specifier: string, from: string, found: Imported): boolean {
    const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
    const above = foldersUpFrom(folderOf(from));
    const folders = this.workspacePackages().flatMap((one) => (one.name === name ? [one.folder] : []));
    const declared = above.flatMap((folder) =>
      DEPENDENCY_KINDS.flatMap((kind) => {
        const versions = this.manifestIn(folder)[kind];
        return isRecord(versions) && typeof versions[name] === 'string' ? [{ folder, version: versions[name] }] : [];
      }),
    );
    for (const { folder, version } of declared) {
      const path = /^(?:file|link|portal):(.+)/.exec(version)?.[1];
      if (path) folders.push(posix.join(folder, path).replace(/\/$/, ''));
    }
    const installed = above.map((folder) => join(this.tree.root, folder, 'node_modules', name)).find(existsSync);
    const linked = installed && pathFrom(this.tree.root, realpathSync(installed));
    if (linked !== undefined && !linked.includes('node_modules')) folders.push(linked);
    for (const folder of folders) found.folders.add(folder);
    return folders.length > 0 || declared.length > 0 || installed !== undefined;
  }

  private manifestIn(folder: string): Record<string, unknown> {
    return cached(this.manifests, folder, () => {
      const file = posix.join(folder, 'package.json');
      const manifest =
        this.tree.has(file) && parseJson(new TextDecoder().decode(readFileSync(join(this.tree.root, file))));
      return isRecord(manifest) ? manifest : {};
    });
  }
}
