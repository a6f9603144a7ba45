import { type AnyNode, type Program, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { transform } from 'sucrase';
import { InputError, messageOf } from '../../domain/errors';
import { isTypeScript } from './resolveUserFile';
import { HOST, rewriteDeclarations, type StaticImport } from './rewriteDeclarations';

export interface CompiledModule {
  /**
   * A function expression that keeps the lines of its source, and takes CommonJS's five variables and the host.
   * For an ES module it gives a generator, whose first step declares the exports and whose second runs the code.
   */
  code: string;
  /** What the module imports statically, in order. */
  imports: StaticImport[];
  /** What the module passes to `require` as plain strings. */
  requires: string[];
  /** It is false where `module.exports` is the default export. */
  isEsm: boolean;
  /** The module has a top-level await. */
  isAsync: boolean;
}

// JSON imports had this spelling before `with`, and Node 20 and TypeScript still take it.
const IMPORT_ASSERTION = /^((?:import|export|\})[^'"`\n]*\bfrom\s*['"][^'"\n]+['"] *)assert(?=\s*\{)/gm;

const isImportMeta = (node: AnyNode): boolean => node.type === 'MetaProperty' && node.meta.name === 'import';

const isAwait = (node: AnyNode): boolean =>
  node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await);

const hasUseStrict = ({ body }: Program): boolean =>
  body.some((node) => 'directive' in node && node.directive === 'use strict');

const requiredBy = (node: AnyNode): string[] => {
  if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier') return [];
  const [first] = node.arguments;
  return node.callee.name === 'require' && first?.type === 'Literal' ? [String(first.value)] : [];
};

/** Sends `import.meta` and `import()` to the host, and notes what else the loader must know. */
const rewriteExpressions = (
  program: Program,
  text: MagicString,
): { requires: string[]; isAsync: boolean; namesCommonJs: boolean } => {
  const found = { requires: [] as string[], isAsync: false, namesCommonJs: false };
  fullAncestor(program, (node, _state, ancestors) => {
    if (isImportMeta(node)) text.update(node.start, node.start + 'import'.length, HOST);
    if (node.type === 'ImportExpression') text.appendRight(node.start, `${HOST}.`);
    if (isAwait(node) && !ancestors.some(({ type }) => type.includes('Function'))) found.isAsync = true;
    if (node.type === 'Identifier' && ['module', 'exports'].includes(node.name)) found.namesCommonJs = true;
    found.requires.push(...requiredBy(node));
  });
  return found;
};

const compileJavaScript = (source: string): CompiledModule => {
  // The parse is lenient, because a file's extension does not tell which module syntax its author chose.
  const program = parse(source, {
    ecmaVersion: 'latest',
    locations: true,
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  });
  const text = new MagicString(source);
  const { requires, isAsync, namesCommonJs } = rewriteExpressions(program, text);
  const { imports, getters, exports } = rewriteDeclarations(program, text);
  const hasExports = program.body.some(({ type }) => type.startsWith('Export'));
  const isStrict = hasExports || imports.length > 0;
  // This finds the errors that only a module has, such as the export of a name that is not declared.
  if (isStrict) parse(source, { ecmaVersion: 'latest', sourceType: 'module' });
  // A file that exports in neither way, such as a blank one, must not pass for CommonJS's `{}`.
  const isEsm = hasExports || !namesCommonJs;

  const directive = isStrict || hasUseStrict(program) ? "'use strict';" : '';
  const prelude = isEsm ? `${directive}${exports.join('')}yield;` : directive;
  // The inner function lets the module declare its own `__dirname` or `require`.
  const inner = `(${isAsync ? 'async ' : ''}function${isEsm ? '*' : ''} () {${prelude}${text}\n})`;
  const scoped = `with ({ __proto__: null, ${getters.join()} }) return ${inner}.call(exports);`;
  const code = `(function (exports, require, module, __filename, __dirname, ${HOST}) { ${scoped} })`;
  return { code, imports, requires, isEsm, isAsync };
};

/** Compiles TypeScript or JavaScript, in either module syntax, to one plain function. Errors name `file`. */
export const compileModule = (input: { source: string; file: string }): CompiledModule => {
  const source = input.source.replace(/^#!/, '//').replace(IMPORT_ASSERTION, '$1with');
  try {
    return compileJavaScript(
      isTypeScript(input.file)
        ? transform(source, { transforms: ['typescript'], disableESTransforms: true }).code
        : source,
    );
  } catch (error) {
    throw new InputError(`syntax error: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}`, {
      file: input.file,
      line: (error as { loc?: { line: number } }).loc?.line,
      fix: 'correct the syntax',
    });
  }
};
