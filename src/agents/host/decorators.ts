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

/** A Babel plugin that stops at a decorator, before Babel can compile it wrongly. */
const refuseDecorators = {
  visitor: {
    Program(program: { traverse(visitor: object): void }): void {
      program.traverse({
        Decorator() {
          throw new Error('decorators need the "typescript" package, 5 or 6. Add it to the project.');
        },
      });
    },
  },
};

/**
 * Has the project's own compiler deal with a file's decorators first. jiti gets them right only when they are the
 * experimental sort, with metadata.
 */
export function withDecoratorsCompiled(options: TransformOptions): TransformOptions {
  const { source, filename: fileName, ts } = options;
  if (!ts || !fileName || !MAY_HAVE_DECORATOR.test(source)) return options;
  const written = getTsconfig(dirname(fileName))?.config.compilerOptions ?? {};
  const { experimentalDecorators, emitDecoratorMetadata, useDefineForClassFields = false } = written;
  const compiler = projectCompiler(fileName);
  if (!compiler) return emitDecoratorMetadata ? options : { ...options, babel: { plugins: [refuseDecorators] } };
  const compilerOptions = {
    experimentalDecorators,
    emitDecoratorMetadata,
    useDefineForClassFields,
    target: compiler.ScriptTarget.ES2022,
    module: compiler.ModuleKind.ESNext,
    jsx: compiler.JsxEmit.Preserve,
  };
  return { ...options, source: compiler.transpileModule(source, { fileName, compilerOptions }).outputText };
}
