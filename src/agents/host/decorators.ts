import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getTsconfig } from 'get-tsconfig';
import type { TransformOptions } from 'jiti';
import type TypeScript from 'typescript';

const MAY_HAVE_DECORATOR = /^\s*(export\s+)?@[\w$]/m;

function projectCompiler(file: string): typeof TypeScript | undefined {
  try {
    const compiler = createRequire(file)('typescript');
    return compiler.transpileModule ? compiler : undefined;
  } catch {
    return undefined;
  }
}

/** A Babel plugin that stops at a decorator, before Babel takes it for one of the experimental sort. */
const refuseDecorators = {
  visitor: {
    Program(program: { traverse(visitor: object): void }): void {
      program.traverse({
        Decorator() {
          throw new Error('standard decorators need the "typescript" package, 5 or 6. Add it to the project.');
        },
      });
    },
  },
};

/** jiti knows only experimental decorators, so the project's own compiler deals with the standard ones first. */
export function withDecoratorsCompiled(options: TransformOptions): TransformOptions {
  const { source, filename: fileName, ts } = options;
  if (!ts || !fileName || !MAY_HAVE_DECORATOR.test(source)) return options;
  if (getTsconfig(dirname(fileName))?.config.compilerOptions?.experimentalDecorators) return options;
  const compiler = projectCompiler(fileName);
  if (!compiler) return { ...options, babel: { plugins: [refuseDecorators] } };
  const compilerOptions = {
    target: compiler.ScriptTarget.ES2022,
    module: compiler.ModuleKind.ESNext,
    jsx: compiler.JsxEmit.Preserve,
  };
  return { ...options, source: compiler.transpileModule(source, { fileName, compilerOptions }).outputText };
}
