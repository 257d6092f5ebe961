import { isAbsolute, posix, relative, sep } from 'node:path';

/** Files are named by their path from the repository's root, with forward slashes. The root itself is ''. */

export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf('/')));
}

/** The file that `written` means in the file `from`: relative to it, or to the root after a leading slash. */
export function repositoryPath(from: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  const joined = path.startsWith('/') ? posix.join('.', path) : posix.join(folderOf(from), path);
  return joined.replace(/\/$/, '').replace(/^\.$/, '');
}

export function isWithin(folder: string, file: string): boolean {
  return folder === '' || file === folder || (file.startsWith(folder) && file[folder.length] === '/');
}

/** A folder and those above it, nearest first, ending in the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...foldersUpFrom(folderOf(folder))];
}

/** An absolute path as seen from `root`; undefined when it is outside. */
export function pathFrom(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute);
  return path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.split(sep).join('/');
}
