import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { createJiti, TransformOptions, TransformResult } from 'jiti';
import { bundleFile } from '../../common/bundle.js';

type Exports = Record<string, unknown>;

// What Node says of JavaScript that is written for a bundler or for tsx, such as an import of "./graph.ts".
const NEEDS_COMPILER = /^ERR_(MODULE_NOT_FOUND|UNKNOWN_FILE_EXTENSION|UNSUPPORTED_|IMPORT_)/;
const RELATIVE_IMPORT = /(?<=(?:from|import\(?)\s*['"])(\.\.?\/[^'"]+)\.jsx?(?=['"])/g;

/** TypeScript writes "./view.js" for view.tsx, where jiti would look only for view.ts. */
function withTsxImports(options: TransformOptions): TransformOptions {
  const has = (path: string): boolean => existsSync(join(dirname(options.filename ?? ''), path));
  const source = options.source.replace(RELATIVE_IMPORT, (written, stem: string) =>
    !has(written) && has(`${stem}.tsx`) ? `${stem}.tsx` : written,
  );
  return { ...options, source };
}

async function importCompiled(file: string, compiledFolder: string): Promise<Exports> {
  const { precompiled } = await import('./project-compiler.js');
  // jiti is shipped beside the bundle, since the bundler would replace its `import()`.
  const load = createRequire(bundleFile('host.js'));
  const jiti: { createJiti: typeof createJiti } = load('./jiti/lib/jiti.cjs');
  const transform = (options: TransformOptions): TransformResult =>
    load('./jiti/dist/babel.cjs')(precompiled(withTsxImports(options)));
  return jiti
    .createJiti(file, { tsconfigPaths: dirname(file), jsx: true, fsCache: compiledFolder, transform })
    .import(file);
}

/** Loads a user's JavaScript or TypeScript, with no build. */
export async function importModule(file: string, compiledFolder: string): Promise<Exports> {
  if (/\.([cm]?ts|[jt]sx)$/.test(file)) return importCompiled(file, compiledFolder);
  try {
    return await import(/* webpackIgnore: true */ pathToFileURL(file).href);
  } catch (error) {
    const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
    if (!NEEDS_COMPILER.test(code) && !(error instanceof SyntaxError)) throw error;
    return importCompiled(file, compiledFolder);
  }
}
