import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { onCleanup } from './cleanup.mjs';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The `chromium` on PATH. What it returns opens an address, and records the page's requests and faults. */
export async function launchBrowser() {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: QUIET });
  onCleanup(() => browser.close());
  return async function open(address, options) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, ...options });
    const [requests, faults] = [[], []];
    page.setDefaultTimeout(20_000);
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await page.goto(address);
    return { page, main: page.getByRole('main'), requests, faults };
  };
}
