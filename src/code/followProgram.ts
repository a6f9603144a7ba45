import { posix } from 'node:path';
import { readMember } from './callValue';
import type { Interpreter } from './Frame';
import { moduleKindOf } from './followImport';
import { follow } from './followTerms';
import { parseJavaScript } from './parseJavaScript';
import { parsePython } from './parsePython';
import { enclose, type Run, type Source } from './Run';
import { Scope } from './Scope';
import { noteFault, parsedOnce, skip } from './sources';
import { anyOf, knownText, recordOf, textOf, UNKNOWN, type Value } from './Value';

const parse = parsedOnce((source) =>
  source.language === 'python' ? parsePython(source) : parseJavaScript(source),
);

const followModule = (run: Run, interpreter: Interpreter, source: Source, isMain: boolean): Value => {
  const { term, error, moduleSyntaxAt } = parse(source);
  if (error)
    noteFault(run, source, {
      kind: 'syntax',
      detail: error.message,
      corrected: error.corrected,
      place: source.placeAt(error.at),
    });
  if (!term) return skip(run, error ? null : source.file, 'syntax') ?? UNKNOWN;

  const kind = moduleKindOf(run, source);
  if (kind === 'commonjs' && moduleSyntaxAt !== undefined)
    noteFault(run, source, { kind: 'not-a-module', detail: 'import', place: source.placeAt(moduleSyntaxAt) });
  const isEsm = kind === 'module' || (kind === 'detected' && moduleSyntaxAt !== undefined);
  const [file, folder] = source.file
    ? [textOf(source.file), textOf(posix.dirname(source.file))]
    : [UNKNOWN, UNKNOWN];
  const [exports, scope] = [recordOf({}), new Scope()];
  const module = recordOf({ exports });
  const given = {
    '<exports>': exports,
    __file__: file,
    'import.meta': recordOf({ url: file, filename: file, path: file, dirname: folder, dir: folder }),
    ...(!isEsm && source.language !== 'python' && { module, exports, __filename: file, __dirname: folder }),
  };
  for (const [name, value] of Object.entries(given)) scope.declare(name, value, run.branch);
  if (source.file) interpreter.modules.set(source.file, exports);
  const frame = { run, interpreter, source, scope, isMain, isEsm };
  enclose(run, 'returns', {}, () => follow(frame, term));

  const result = readMember(frame, module, 'exports', 0);
  for (const option of result)
    if (option.is === 'record')
      for (const name of [...scope.names(), 'default'])
        if (!option.keys.has(name) && !(name in given)) option.keys.set(name, scope.get(name) ?? result);
  if (source.file) interpreter.modules.set(source.file, result);
  return result;
};

/** .what = Follows a Python, JavaScript or TypeScript program, and gives the status with which its last line may leave it. */
export const followProgram = (run: Run, source: Source): Value => {
  const interpreter: Interpreter = {
    modules: new Map(),
    searchPath: [source.file ? posix.dirname(source.file) : knownText(run.variables.get('PWD'))],
    exitCodes: [],
    childOutput: UNKNOWN,
    load: (module) => followModule(run, interpreter, module, false),
  };
  followModule(run, interpreter, source, true);
  return anyOf([textOf('0'), ...interpreter.exitCodes]);
};
