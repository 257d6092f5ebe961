import { posix } from 'node:path';
import { cached } from '../common/collections.js';
import { folderOf, foldersUpFrom } from '../common/paths.js';

/** Where a project keeps its files. */

const YAML_EXTENSIONS = ['yaml', 'yml'];
const EVALS = 'evals';

export function isAgentFile(file: string): boolean {
  return /(^|\/)greenroom\.agent\.ya?ml$/.test(file);
}

/** Detects near misses such as `greenroom-agent.yaml`, whose agent would otherwise silently go untested. */
export function isMisnamedAgentFile(file: string): boolean {
  return /(^|\/)greenroom[-_.]?agents?\.ya?ml$/i.test(file) && !isAgentFile(file) && !file.startsWith('.github/');
}

export function isSettingsFile(file: string): boolean {
  return /(^|\/)greenroom\.ya?ml$/.test(file);
}

export function isConfiguration(file: string): boolean {
  return isAgentFile(file) || isSettingsFile(file);
}

/** The `greenroom.yaml` files that could reach a folder, farthest first. */
export function settingsFilesAbove(folder: string): string[] {
  return foldersUpFrom(folder)
    .reverse()
    .flatMap((above) => YAML_EXTENSIONS.map((extension) => posix.join(above, `greenroom.${extension}`)));
}

export function evalsFolder(agentFolder: string): string {
  return posix.join(agentFolder, EVALS);
}

export function publishedFolder(agentFolder: string): string {
  return posix.join(evalsFolder(agentFolder), 'published');
}

function isYaml(file: string): boolean {
  return /\.ya?ml$/i.test(file);
}

export function isSuiteFile(agentFolder: string, file: string): boolean {
  return isYaml(file) && folderOf(file) === evalsFolder(agentFolder);
}

export function suiteName(file: string): string {
  return posix.parse(file).name;
}

/** The YAML files at any depth of an `evals` folder, by the folder that holds it. Such folders may nest. */
export function yamlUnderEvals(files: string[]): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const file of files.filter((one) => isYaml(one) && one.includes(EVALS))) {
    for (const folder of foldersUpFrom(folderOf(file))) {
      if (posix.basename(folder) === EVALS) cached(found, folderOf(folder), () => []).push(file);
    }
  }
  return found;
}
