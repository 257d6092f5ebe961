import { setBundleFolder } from './common/bundle.js';

/** The bundle's entry. Each launcher in `dist/` calls one of these, and loads only what that needs. */

export async function cli(folder: string): Promise<void> {
  setBundleFolder(folder);
  await (await import('./cli/main.js')).main(process.argv.slice(2));
}

export async function host(): Promise<void> {
  (await import('./agents/host/guest.js')).serveModule();
}
