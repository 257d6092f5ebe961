// Writes the files that follow from the source into the current folder. With --check, fails if one is stale instead.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { referencePage } from './generate/reference.mjs';
import { jsonSchemas } from './generate/schemas.mjs';
import { importSource } from './generate/source.mjs';

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const source = await importSource();
const contract = readFileSync(new URL('../src/agents/contract.ts', import.meta.url), 'utf8');

const files = Object.entries({
  ...jsonSchemas(source),
  'types/index.d.ts': `// Generated from src/agents/contract.ts by "npm run generate".\n\n${contract}`,
  'docs/reference.md': await referencePage(source),
});
const stale = files.filter(([file, text]) => !existsSync(file) || readFileSync(file, 'utf8') !== text);

for (const [file, text] of stale) {
  if (check) {
    console.error(`${file} is stale. Run "npm run generate" and commit the result.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    console.log(`Wrote ${file}`);
  }
}
