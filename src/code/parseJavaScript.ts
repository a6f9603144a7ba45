import { type AnyNode, type Program, parse } from 'acorn';
import { transform } from 'sucrase';
import { lowerProgram } from './lowerJavaScript';
import type { Source } from './Run';
import type { Parsed } from './Term';

// Some runtimes take these, and the parser does not: decorators, older and newer kinds of import, and JSX.
const BEYOND_THE_PARSER = /(^|\s)@\w|\bassert\s*\{|\bimport[ .](source|defer)\b|\baccessor\b|<\/?[A-Za-z>]/;

// A file's name does not tell which module syntax its author chose, so both are taken.
const LENIENT = {
  ecmaVersion: 'latest',
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  allowReturnOutsideFunction: true,
} as const;

const parseEither = (code: string, locations: boolean): Program => {
  try {
    return parse(code, { ...LENIENT, locations, sourceType: 'module' });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return parse(code, { ...LENIENT, locations });
  }
};

/** Parses JavaScript, or TypeScript once its types are taken out. */
export const parseJavaScript = ({ language, text: source, placeAt }: Source): Parsed => {
  const isTypeScript = language === 'typescript';
  let code: string | undefined;
  try {
    code = isTypeScript
      ? transform(source, { transforms: ['typescript'], disableESTransforms: true }).code
      : source;
    const program = parseEither(code, isTypeScript);
    // Taking out the types keeps each line where it is, but not each offset.
    const lineStarts = isTypeScript
      ? [0, 0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)]
      : [];
    const offsetOf = (node: AnyNode): number =>
      node.loc ? (lineStarts[node.loc.start.line] ?? 0) : node.start;
    const statement = program.body.find(({ type }) => /^(Import|Export)/.test(type));
    return { term: lowerProgram(program, code, offsetOf), moduleSyntaxAt: statement && offsetOf(statement) };
  } catch (error) {
    if (error instanceof RangeError) throw error;
    const { pos: at, message } = error as { pos?: number; message: string };
    // What fails only after the types are out may be a fault of that step.
    if (
      at === undefined ||
      (isTypeScript && code !== undefined) ||
      /stack/i.test(message) ||
      BEYOND_THE_PARSER.test(placeAt(at).code)
    )
      return { term: null };
    return { term: null, error: { at, message: message.replace(/ \(\d+:\d+\)$/, '') } };
  }
};
