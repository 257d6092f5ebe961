import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { bundleFile } from '../common/bundle.js';
import type { Asset, PageAssets } from '../report/html.js';

async function loadAsset(name: string): Promise<Asset> {
  const text = await readFile(bundleFile('ui', name), 'utf8');
  return { text, sha256: createHash('sha256').update(text).digest('base64') };
}

/** The browser code of a page, from the bundle. */
export async function loadPageAssets(page: 'report' | 'studio'): Promise<PageAssets> {
  const [script, style] = await Promise.all([loadAsset(`${page}.js`), loadAsset(`${page}.css`)]);
  return { script, style };
}
