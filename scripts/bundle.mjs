// Builds the bundle into the folder given, which must be directly under the project's root.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ncc from '@vercel/ncc';
import { transformSync } from 'esbuild';
import { bundleUi } from './bundle-ui.mjs';
import { chunkNames } from './chunk-names.mjs';

const folder = resolve(process.argv[2]);
const ENTRIES = Array.from(
  readFileSync('src/index.ts', 'utf8').matchAll(/^export async function (\w+)/gm),
  ([, name]) => name,
);

// These load a user's TypeScript. They are copied as they are, since the bundler would replace their `import()`.
const JITI_FILES = ['lib/jiti.cjs', 'dist/jiti.cjs', 'dist/babel.cjs'];

const NUMBERED_CHUNK = '"" + chunkId + ".index.js"';

function write(name, content, mode) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content, { mode });
}

/** Without comments and in ASCII, a chunk is a third of the bytes to read and decode. Names stay, for stack traces. */
function compact(source) {
  return transformSync(source.toString(), { minifyWhitespace: true, legalComments: 'none', lineLimit: 200 }).code;
}

function licenceOf(name) {
  const folder = join('node_modules', name);
  const { license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
  return `${name}\n${license}\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}

function launcher(entry) {
  return `#!/usr/bin/env node
import module from 'node:module';
import { fileURLToPath } from 'node:url';

module.enableCompileCache?.();
const { ${entry} } = await import('./index.js');
await ${entry}(fileURLToPath(new URL('.', import.meta.url)));
`;
}

const { code, assets, stats } = await ncc(resolve('src/index.ts'), {
  cache: false,
  quiet: true,
  transpileOnly: true,
  assetBuilds: false,
  license: 'licenses.txt',
}).catch((error) => {
  // Left uncaught, it is printed with megabytes of the bundler's own source.
  console.error(error.message);
  process.exit(1);
});

const ui = await bundleUi();

rmSync(folder, { recursive: true, force: true });
const chunks = chunkNames(stats);
if (!code.includes(NUMBERED_CHUNK))
  throw new Error('ncc finds its chunks in another way now. Update scripts/bundle.mjs.');
write('index.js', code.replace(NUMBERED_CHUNK, `(${JSON.stringify(Object.fromEntries(chunks), null, 2)})[chunkId]`));
for (const [id, file] of chunks) write(file, compact(assets[`${id}.index.js`].source));
write('package.json', assets['package.json'].source);
for (const [name, text] of ui.files) write(name, text);
write('openapi.yaml', readFileSync('docs/openapi.yaml'));
write('python_host.py', readFileSync('src/agents/host/python_host.py'));
for (const file of JITI_FILES) write(`jiti/${file}`, readFileSync(`node_modules/jiti/${file}`));
write('licenses.txt', [assets['licenses.txt'].source, ...[...ui.packages, 'jiti'].map(licenceOf)].join('\n\n'));
for (const entry of ENTRIES) write(`${entry}.js`, launcher(entry), 0o755);
