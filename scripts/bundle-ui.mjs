// Builds the code that runs in a browser: the report and the studio.
import { basename } from 'node:path';
import { build } from 'esbuild';

/** Returns the files by their names in the bundle, and the names of the packages in them. */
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
    packages: [...new Set(packages)].sort(),
  };
}
