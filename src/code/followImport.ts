import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Place } from './Facts';
import type { Frame } from './Frame';
import type { Run, Source } from './Run';
import { findFile } from './reading';
import { openFile } from './sources';
import { knownText, knownTexts, recordOf, UNKNOWN, type Value } from './Value';

/** Finds the package.json that governs a folder. */
export const findManifest = (
  run: Run,
  folder: string,
): { file: string; value: { type?: unknown; scripts?: Record<string, unknown> } } | null => {
  const file = posix.join(folder, 'package.json');
  const text = run.read(file);
  if (text !== null) return { file, value: parse(text) ?? {} };
  return folder.startsWith(`${run.top}/`) ? findManifest(run, posix.dirname(folder)) : null;
};

/** Tells how Node takes a file. Bun, Deno and tsx let the two kinds of module mix, so they give null. */
export const moduleKindOf = (
  run: Run,
  { file, language }: Source,
): 'module' | 'commonjs' | 'detected' | null => {
  if (!file || language !== 'javascript' || run.runner !== 'node') return null;
  if (/\.[cm]js$/.test(file)) return file.endsWith('.mjs') ? 'module' : 'commonjs';
  const type = file.endsWith('.js') ? findManifest(run, posix.dirname(file))?.value.type : undefined;
  return type === 'module' || type === 'commonjs' ? type : 'detected';
};

/** A call into a library whose name starts with this may print or exit, for all we know. */
export const FOREIGN = '?';

// These neither print nor exit, except in the ways that `callLibrary` knows.
const PLAIN_MODULE =
  /^(__future__|abc|argparse|ast|asyncio|base64|collections|concurrent|contextlib|copy|csv|dataclasses|datetime|difflib|dotenv|enum|errno|fcntl|fnmatch|functools|glob|hashlib|http|httpx|io|itertools|json|logging|math|os|pathlib|platform|random|re|requests|select|shlex|shutil|signal|socket|sqlite3|stat|string|subprocess|sys|tempfile|textwrap|threading|time|tomllib|traceback|types|typing|unicodedata|urllib|uuid|warnings|yaml)(\.|$)/;
// A package may have any name, but these are what people call a file of their own.
const OWN_MODULE =
  /^(_?(lib|utils?|common|helpers?|shared)|_?hooks?_\w+|\w+_(lib|utils?|common|helpers?))(\.|$)/;

const loadFile = ({ run, interpreter }: Frame, file: string): Value => {
  const known = interpreter.modules.get(file);
  if (known) return known;
  if (!/\.(py|[cm]?[jt]s)$/.test(file))
    return /\.[jt]sx$/.test(file) ? [{ is: 'library', name: FOREIGN }] : UNKNOWN;
  const source = openFile(
    run,
    file,
    file.endsWith('.py') ? 'python' : file.endsWith('ts') ? 'typescript' : 'javascript',
  );
  return source ? interpreter.load(source) : UNKNOWN;
};

const importPython = (frame: Frame, name: string, names: string[], place: Place): Value => {
  const { run, source, interpreter } = frame;
  if (PLAIN_MODULE.test(name)) return [{ is: 'library', name }];
  const [, dots = '', dotted = ''] = /^(\.*)(.*)$/.exec(name) ?? [];
  const roots = dots
    ? [source.file && posix.join(source.file, '../'.repeat(dots.length))]
    : interpreter.searchPath;
  const folders = roots.filter((root) => root !== null);
  const filesOf = (path: string): string[] =>
    folders.flatMap((folder) =>
      [`${path}.py`, `${path}/__init__.py`].map((file) => posix.join(folder, file)),
    );
  const find = (path: string): string | undefined => filesOf(path).find((file) => run.read(file) !== null);
  const follow = (file: string): Value =>
    loadFile(frame, findFile(run, { paths: [file], place, isFatal: true }) as string);

  const parts = dotted.split('.');
  const path = parts.join('/');
  const packages = parts.slice(1).flatMap((_, at) => find(parts.slice(0, at + 1).join('/')) ?? []);
  for (const file of packages) follow(file);
  const file = dotted ? find(path) : undefined;
  const isPackage = !file || file.endsWith('/__init__.py');
  const inner = (isPackage ? names : []).flatMap((each) => {
    const found = find(posix.join(path, each));
    return found ? [[each, found] as const] : [];
  });
  if (file || inner.length > 0) {
    const exports = file ? follow(file) : recordOf({});
    for (const [key, found] of inner)
      if (exports[0]?.is === 'record' && !exports[0].keys.has(key)) exports[0].keys.set(key, follow(found));
    return exports;
  }
  // An installed package may answer to the name, unless the package that should hold the file is right here.
  const isLocal = Boolean(dots) || Boolean(packages[0]?.endsWith('/__init__.py'));
  const hasEnvironment = run.runner !== 'python' || run.variables.get('PYTHONPATH') || roots.includes(null);
  if (dotted && folders.length > 0 && (isLocal || (OWN_MODULE.test(name) && !hasEnvironment)))
    findFile(run, { paths: filesOf(path), place, isFatal: isLocal });
  return [{ is: 'library', name: FOREIGN + name }];
};

const ENDINGS = ['.js', '.ts', '.json', '.mjs', '.cjs', '.mts', '.cts', '.tsx', '.jsx', '.node'];

const importJavaScript = (frame: Frame, name: string, by: 'import' | 'require', place: Place): Value => {
  const { run, source } = frame;
  if (isBuiltin(name)) return [{ is: 'library', name: name.replace(/^node:|\/(promises|posix)$/g, '') }];
  const folder = source.file ? posix.dirname(source.file) : knownText(run.variables.get('PWD'));
  if (!/^\.{0,2}\/|^\.\.?$/.test(name) || /[?#%]/.test(name) || !folder)
    return [
      {
        is: 'library',
        name: /^(dotenv|yaml|js-yaml|chalk|picocolors|minimatch|zod)\b/.test(name) ? name : FOREIGN + name,
      },
    ];

  const path = posix.resolve(folder, name);
  const guesses = [
    ...(/\.[cm]?js$/.test(path) ? [path.replace(/js$/, 'ts'), path.replace(/js$/, 'tsx')] : []),
    ...(ENDINGS.includes(posix.extname(path))
      ? []
      : ENDINGS.flatMap((ending) => [path + ending, `${path}/index${ending}`]).concat(
          `${path}/package.json`,
        )),
  ];
  // Node's `import` takes a name only as it is written.
  const isExact = by === 'import' && run.runner === 'node';
  const meant =
    isExact && run.read(path) === null ? guesses.find((guess) => run.read(guess) !== null) : undefined;
  const file = findFile(run, {
    paths: isExact ? [path] : [path, ...guesses],
    place,
    isFatal: true,
    meant: meant
      ? { written: name, right: posix.relative(folder, meant).replace(/^(?!\.\.\/)/, './') }
      : undefined,
  });
  return file ? loadFile(frame, file) : [{ is: 'library', name: FOREIGN }];
};

/** .what = Follows an import or a `require` into the project's own files, and gives what it exports. */
export const followImport = (
  frame: Frame,
  { from, by, names = [], at }: { from: Value; by: 'import' | 'require'; names?: string[]; at: number },
): Value => {
  const { run, source } = frame;
  const options = knownTexts(from) ?? [];
  const name =
    options.length === 1 ? options[0] : options.find((path) => path[0] === '/' && run.read(path) !== null);
  if (!name) return [{ is: 'library', name: FOREIGN }];
  const place = source.placeAt(at);
  return source.language === 'python'
    ? importPython(frame, name, names, place)
    : importJavaScript(frame, name, by, place);
};
