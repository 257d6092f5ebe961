import { setBundleFolder } from './common/bundle.js';

/** The bundle's entry. Each launcher in `dist/` calls one of these, and loads only what that needs. */

export async function cli(folder: string): Promise<void> {
  setBundleFolder(folder);
  await (await import('./cli/main.js')).main(process.argv.slice(2));
}

export async function action(folder: string): Promise<void> {
  setBundleFolder(folder);
  await (await import('./action/main.js')).main();
}

/** The Action's closing step. It runs after every job, and nearly always has nothing to load. */
export async function post(): Promise<void> {
  if (process.env.STATE_savedStatus) await (await import('./action/main.js')).writeSavedStatus();
}

export async function host(folder: string): Promise<void> {
  setBundleFolder(folder);
  // The argument is removed, since the user's code may read its own from the command line.
  const [compiledFolder = ''] = process.argv.splice(2);
  (await import('./agents/host/guest.js')).serveModule(compiledFolder);
}
