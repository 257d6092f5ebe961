import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { createJiti, TransformOptions, TransformResult } from 'jiti';
import { bundleFile } from '../../common/bundle.js';
import { withDecoratorsCompiled } from './decorators.js';

type Exports = Record<string, unknown>;

// What Node says of JavaScript that is written for a bundler or for tsx, such as an import of "./graph.ts".
const NEEDS_COMPILER = /^ERR_(MODULE_NOT_FOUND|UNKNOWN_FILE_EXTENSION|UNSUPPORTED_|IMPORT_)/;

function importCompiled(file: string, compiledFolder: string): Promise<Exports> {
  // jiti is shipped beside the bundle, since the bundler would replace its `import()`.
  const load = createRequire(bundleFile('host.js'));
  const jiti: { createJiti: typeof createJiti } = load('./jiti/lib/jiti.cjs');
  const transform = (options: TransformOptions): TransformResult =>
    load('./jiti/dist/babel.cjs')(withDecoratorsCompiled(options));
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
