import type { Results } from '../results/conclusions.js';
import type { Digest } from '../results/digest.js';
import { blocksOf, type Contents, toBlock } from './html-data.js';
import { escapeMarkup } from './plain-text.js';
import { headline } from './summary.js';

export interface Asset {
  text: string;
  sha256: string;
}

export interface PageAssets {
  script: Asset;
  style: Asset;
}

export interface History {
  digests: Digest[];
  /** Earlier runs, the most relevant first. Those that do not fit in the page are left out. */
  runs: Results[];
}

const HISTORY_CHARACTERS = 64 * 2 ** 20;
const ICON = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M3 15V6a5 5 0 0 1 10 0v9z" fill="#1a7f4b"/></svg>')}`;

/** A Content Security Policy that allows only the page's own script and style. `connect` is where it may fetch. */
export function contentPolicy({ script, style }: PageAssets, connect: 'none' | 'self'): string {
  return [
    "default-src 'none'",
    `script-src 'sha256-${script.sha256}'`,
    `style-src 'sha256-${style.sha256}'`,
    'img-src data:',
    `connect-src '${connect}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

export function* renderPage(
  title: string,
  assets: PageAssets,
  policy: string,
  data: Iterable<string> = [],
): Generator<string> {
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${escapeMarkup(title)}</title>
<link rel="icon" href="${ICON}">
<style>${assets.style.text}</style>
</head>
<body>
<div id="app"><p class="empty">${escapeMarkup(title)}<noscript>. Turn on JavaScript to see the details.</noscript></p></div>
`;
  yield* data;
  yield `<script>${assets.script.text}</script>\n</body>\n</html>\n`;
}

function* reportData(results: Results, { digests, runs }: History): Generator<string> {
  const blocks = new Map<string, [number, number]>();
  let position = 0;
  let room = HISTORY_CHARACTERS;
  for (const run of [results, ...runs]) {
    if (blocks.has(run.run.id) || room < 0) continue;
    const from = position;
    for (const block of blocksOf(run)) {
      if (run !== results) room -= block.length;
      if (room < 0) break;
      position++;
      yield block;
    }
    if (room >= 0) blocks.set(run.run.id, [from, position]);
  }
  yield toBlock({ current: results.run.id, digests, blocks: Object.fromEntries(blocks) } satisfies Contents);
}

/** `report.html` piece by piece: one file that works offline and makes no request. */
export function renderReport(results: Results, history: History, assets: PageAssets): Generator<string> {
  const title = `Greenroom: ${headline(results)}`;
  return renderPage(title, assets, contentPolicy(assets, 'none'), reportData(results, history));
}
