// Builds the code that runs in a browser: the report and the studio.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

function licenceOf(name) {
  const folder = join('node_modules', name);
  const { license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
  return `${name}\n${license}\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}

/** Returns the files by their names in the bundle, and the licences of the packages in them. */
export async function bundleUi() {
  const { outputFiles, metafile } = await build({
    entryPoints: ['src/ui/report.tsx', 'src/ui/styles/report.css', 'src/ui/studio.tsx', 'src/ui/styles/studio.css'],
    entryNames: '[name]',
    outdir: 'ui',
    bundle: true,
    minify: true,
    target: ['chrome123', 'firefox120', 'safari17.5'],
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  return {
    files: outputFiles.map(({ path, text }) => [`ui/${basename(path)}`, text]),
    licences: [...new Set(packages)].sort().map(licenceOf),
  };
}
