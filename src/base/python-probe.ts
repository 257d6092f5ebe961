import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { placeOf, type Side } from '../agents/open.js';
import { findPython } from '../agents/python-environment.js';
import { parseJson } from '../common/json.js';
import { folderOf } from '../common/paths.js';
import type { Program } from './programs.js';

const PROBE_TIMEOUT_MS = 30_000;

const PROBE = `
import glob, importlib.metadata as metadata, json, pkgutil, sys
places = [path for path in sys.path if path and not path.startswith((sys.prefix, sys.base_prefix))]
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"): places += getattr(module, "MAPPING", {}).values()
installed = list(metadata.distributions())
places += [json.loads(one.read_text("direct_url.json") or "{}").get("url", "") for one in installed]
modules = [one.name for one in pkgutil.iter_modules([path for path in sys.path if path.endswith("-packages")])]
print(json.dumps({"places": places, "modules": modules, "versions": sorted(path for folder in sys.path if folder.endswith("-packages") for path in glob.glob(glob.escape(folder) + "/*-info"))}))
`;

/** What one Python environment holds. */
export interface PythonFacts {
  /** The search path, the folders that editable installs map to, and the folders that packages were installed from. */
  places: string[];
  /** The installed packages, by the names under which they are imported. */
  modules: string[];
  versions: string[];
}

/** The Python that a command runs, or may run through a script of its own. */
function interpreterOf(command: string): string {
  return /(?:^|\s)["']?((?:\S*[\\/])?python[\d.]*(?:\.exe)?)["']?(?:\s|$)/.exec(command)?.[1] ?? 'python3';
}

/** Asks the Python that a program would run on this side. Where there is none, nothing is loaded through it. */
export async function probePython({ file, env, command }: Program, side: Side): Promise<PythonFacts[]> {
  const place = placeOf(side, folderOf(file), env);
  const interpreter = command ? interpreterOf(command) : await findPython(side.pythonRoots, folderOf(file), place.env);
  const asked = promisify(execFile)(interpreter, ['-c', PROBE], { ...place, timeout: PROBE_TIMEOUT_MS });
  const { stdout } = await asked.catch(() => ({ stdout: '' }));
  const facts = parseJson(stdout.trim().split('\n').at(-1) ?? '') as PythonFacts | undefined;
  if (!facts) return [];
  const places = facts.places.map((path) => (path.startsWith('file:') ? fileURLToPath(path) : path));
  return [{ ...facts, places: places.filter(existsSync).map((path) => realpathSync(path)) }];
}
