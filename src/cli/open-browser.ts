import { spawn } from 'node:child_process';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/** Only for a person at a terminal. The caller prints the address too, so a machine without a browser loses nothing. */
export function openBrowser(address: string): void {
  if (!process.stdout.isTTY || process.env.CI) return;
  spawn(OPENERS[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
