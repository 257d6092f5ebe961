import { spawn } from 'node:child_process';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/** Opens a browser when run from a terminal. Errors are ignored, since the caller also prints the address. */
export function openBrowser(address: string): void {
  if (!process.stdout.isTTY || process.env.CI) return;
  spawn(OPENERS[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
