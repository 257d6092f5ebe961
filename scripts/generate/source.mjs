import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MODULES = [
  'agents/kinds',
  'assertions/types',
  'cli/commands',
  'common/limits',
  'config/dimensions',
  'config/schema/agent',
  'config/schema/settings',
  'config/schema/suite',
];

/** Everything that `MODULES` export. They are compiled into node_modules, from where they find their packages. */
export async function importSource() {
  const outdir = mkdtempSync(join(ROOT, 'node_modules', '.greenroom-source-'));
  process.on('exit', () => rmSync(outdir, { recursive: true }));
  await build({
    stdin: { contents: MODULES.map((name) => `export * from './src/${name}.ts';`).join('\n'), resolveDir: ROOT },
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return import(pathToFileURL(join(outdir, 'stdin.mjs')).href);
}
