import { type AnyNode, type Program, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { transform } from 'sucrase';
import { InputError, messageOf } from '../../domain/errors';
import { isTypeScript } from './resolveUserFile';
import { HOST, type Links, rewriteDeclarations } from './rewriteDeclarations';

export interface CompiledModule {
  /** a function expression, on the lines of its source, that takes CommonJS's five variables and a `ModuleHost` */
  code: string;
  /** what the module imports statically, in order */
  imports: Links['imports'];
  /** what it passes to `require` as plain strings */
  requires: string[];
  /** false where `module.exports` is the default export */
  hasExports: boolean;
}

// the spelling that JSON imports had before `with`, which Node 20 and TypeScript still take
const IMPORT_ASSERTION = /^((?:import|export|\})[^'"`\n]*\bfrom\s*['"][^'"\n]+['"] *)assert(?=\s*\{)/gm;

const isImportMeta = (node: AnyNode): boolean => node.type === 'MetaProperty' && node.meta.name === 'import';

const isAwait = (node: AnyNode): boolean =>
  node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await);

const requiredBy = (node: AnyNode): string[] => {
  if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier') return [];
  const [first] = node.arguments;
  return node.callee.name === 'require' && first?.type === 'Literal' ? [String(first.value)] : [];
};

/** sends `import.meta` and `import()` to the host, and notes what else the loader must know */
const rewriteExpressions = (
  program: Program,
  text: MagicString,
): { requires: string[]; isAsync: boolean } => {
  const found = { requires: [] as string[], isAsync: false };
  fullAncestor(program, (node, _state, ancestors) => {
    if (isImportMeta(node)) text.update(node.start, node.start + 'import'.length, HOST);
    if (node.type === 'ImportExpression') text.appendRight(node.start, `${HOST}.`);
    if (isAwait(node) && !ancestors.some(({ type }) => type.includes('Function'))) found.isAsync = true;
    found.requires.push(...requiredBy(node));
  });
  return found;
};

const compileJavaScript = (source: string): CompiledModule => {
  // lenient, because a file's extension does not tell which module syntax its author chose
  const program = parse(source, {
    ecmaVersion: 'latest',
    locations: true,
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  });
  const text = new MagicString(source);
  const { requires, isAsync } = rewriteExpressions(program, text);
  const { imports, getters, exports } = rewriteDeclarations(program, text);
  const hasExports = exports.length > 0;
  const prelude = hasExports || imports.length > 0 ? `'use strict';${exports.join('')}` : '';
  // the inner function lets the module declare its own `__dirname` or `require`
  const inner = `(${isAsync ? 'async ' : ''}function () {${prelude}${text}\n})`;
  const scoped = `with ({ __proto__: null, ${getters.join()} }) return ${inner}.call(exports);`;
  const code = `(function (exports, require, module, __filename, __dirname, ${HOST}) { ${scoped} })`;
  return { code, imports, requires, hasExports };
};

/** TypeScript or JavaScript, in either module syntax, as one plain function; `file` is the name to report */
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
