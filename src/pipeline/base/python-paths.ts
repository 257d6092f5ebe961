import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { placeOf, type Side } from '../../agents/open.js';
import { findPython } from '../../agents/python-environment.js';
import { parseJson } from '../../common/json.js';
import { folderOf, pathFrom } from '../../common/paths.js';
import type { Program } from './programs.js';

const PROBE_TIMEOUT_MS = 30_000;

// The search path, the folders that editable installs map to, and the folders that packages were installed from.
const PROBE = `
import importlib.metadata as metadata, json, sys
places = [path for path in sys.path if path and not path.startswith((sys.prefix, sys.base_prefix))]
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"): places += getattr(module, "MAPPING", {}).values()
places += [json.loads(one.read_text("direct_url.json") or "{}").get("url", "") for one in metadata.distributions()]
print(json.dumps(places))
`;

/** The Python that a command runs, or may run through a script of its own. */
function interpreterOf(command: string): string {
  return /(?:^|\s)["']?((?:\S*[\\/])?python[\d.]*(?:\.exe)?)["']?(?:\s|$)/.exec(command)?.[1] ?? 'python3';
}

/** A place under `root` from which a program's Python, on this side, would take code. */
export async function pythonPathInto(root: string, program: Program, side: Side): Promise<string | undefined> {
  const { file, env, command, isPython } = program;
  if (command === undefined && !isPython) return undefined;
  const place = placeOf(side, folderOf(file), env);
  const interpreter = command ? interpreterOf(command) : await findPython(side.pythonRoots, folderOf(file), place.env);
  // Where there is no such Python, nothing is loaded through it.
  const { stdout } = await promisify(execFile)(interpreter, ['-c', PROBE], {
    ...place,
    timeout: PROBE_TIMEOUT_MS,
  }).catch(() => ({ stdout: '' }));
  const places = parseJson(stdout.trim().split('\n').at(-1) ?? '');
  return (Array.isArray(places) ? places : [])
    .map((path: string) => (path.startsWith('file:') ? fileURLToPath(path) : path))
    .filter(existsSync)
    .map((path) => pathFrom(root, realpathSync(path)))
    .find((path) => path !== undefined);
}
