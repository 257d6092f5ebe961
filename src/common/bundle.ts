import { join } from 'node:path';

let folder = '';

/** The launcher says where the bundle is, since the bundler rewrites every way of finding that out. */
export function setBundleFolder(path: string): void {
  folder = path;
}

export function bundleFile(...path: string[]): string {
  return join(folder, ...path);
}
