import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getTsconfig, type TsConfigJson } from 'get-tsconfig';
import type { JSXOptions, TransformOptions } from 'jiti';
import type TypeScript from 'typescript';

const MAY_HAVE_DECORATOR = /^\s*(export\s+)?@[\w$]/m;
const BEFORE_CLASS_FIELDS = /^es(3|5|6|201\d|202[01])$/i;
const tsconfigs = new Map();

function jsxOptions({
  jsx,
  jsxFactory,
  jsxFragmentFactory,
  jsxImportSource,
}: TsConfigJson.CompilerOptions): JSXOptions {
  return jsx?.startsWith('react-jsx')
    ? { runtime: 'automatic', importSource: jsxImportSource }
    : { pragma: jsxFactory, pragmaFrag: jsxFragmentFactory };
}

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
 * Compiles a file with the project's own TypeScript first where jiti would get it wrong. jiti supports only
 * experimental decorators with metadata, and only ES2022 class fields.
 */
export function precompiled(options: TransformOptions): TransformOptions {
  const { source, filename: fileName, ts } = options;
  if (!fileName) return options;
  const written = getTsconfig(dirname(fileName), undefined, tsconfigs)?.config.compilerOptions ?? {};
  const { experimentalDecorators, emitDecoratorMetadata, target = '' } = written;
  const { useDefineForClassFields = !BEFORE_CLASS_FIELDS.test(target) } = written;
  const given = { ...options, jsx: options.jsx && jsxOptions(written) };
  const isDecorated = MAY_HAVE_DECORATOR.test(source);
  if (!ts || !(isDecorated || (!useDefineForClassFields && /\bclass\s/.test(source)))) return given;

  const compiler = projectCompiler(fileName);
  if (!compiler)
    return isDecorated && !emitDecoratorMetadata ? { ...given, babel: { plugins: [refuseDecorators] } } : given;
  const compilerOptions = {
    experimentalDecorators,
    emitDecoratorMetadata,
    useDefineForClassFields,
    target: compiler.ScriptTarget.ES2022,
    module: compiler.ModuleKind.ESNext,
    jsx: compiler.JsxEmit.Preserve,
  };
  return { ...given, source: compiler.transpileModule(source, { fileName, compilerOptions }).outputText };
}
