import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import type { CodeDiff } from '../domain/Review';
import { isWithin } from '../support/paths';
import { matchesWildcard } from '../support/wildcard';
import type { Files } from './openFiles';

const COMMENT = /^\s*(?:#|\/\/|\/?\*).*/gm;
// Code often builds a path from its parts, as in `join(root, 'hooks', 'a.js')` and `root / "hooks" / "a.py"`.
const BETWEEN_PARTS = /["'] ?[,/] ?["']/g;
const VARIABLE = /\$(?:env:)?\w+|%\w+%/g;
const ENDING = /\.(?:sh|bash|ps1|cmd|bat|[cm]?[jt]s|py|rb|zsh|pl|php|lua|go|jq|awk)/;
const SCRIPT_NAME = new RegExp(`${ENDING.source}$`);
const MAY_NAME_SCRIPT = new RegExp(`${ENDING.source}\\b| -m `);
const PYTHON_MODULE = /\b(?:python[\d.]*|uv run) -m ([\w.]+)/g;
const MOST_NAME_LENGTH = 300;

const listScriptNames = (text: string): string[] => {
  const lines = text.split('\n').filter((line) => MAY_NAME_SCRIPT.test(line));
  const plain = lines.join('\n').replace(COMMENT, '').replace(VARIABLE, ' ').replaceAll('\\', '/');
  const words = `${plain} ${plain.replace(BETWEEN_PARTS, '/')}`.match(/[\w./@-]+/g) ?? [];
  const modules = Array.from(plain.matchAll(PYTHON_MODULE), ([, name = '']) => name.replaceAll('.', '/'))
    .flatMap((path) => [path, `src/${path}`])
    .flatMap((path) => [`${path}.py`, `${path}/__main__.py`]);
  return [...new Set([...words, ...modules])].filter(
    (word) => word.length < MOST_NAME_LENGTH && SCRIPT_NAME.test(word),
  );
};

const keepExisting = async (paths: string[], files: Files): Promise<string[]> => {
  const contents = await Promise.all(paths.map(files.read));
  return paths.filter((_path, at) => contents[at] !== null);
};

/** Finds the scripts that a command names, as a launcher's argument or in a language that the reader cannot follow. */
export const findNamedByCommand = (
  input: { text: string; folder: string },
  files: Files,
): Promise<string[]> =>
  keepExisting(
    listScriptNames(input.text).map((name) => posix.join(input.folder, name)),
    files,
  );

const listFolders = async (folder: string, files: Files, depth: number): Promise<string[]> => {
  const names = await files.list(folder);
  if (!names) return [];
  const inner = depth > 0 ? names.filter((name) => !/\.|^(node_modules|__pycache__)$/.test(name)) : [];
  return [
    folder,
    ...(await Promise.all(inner.map((name) => listFolders(`${folder}/${name}`, files, depth - 1)))).flat(),
  ];
};

/**
 * .what = Finds the scripts that a script names, in or below its own folder, or anywhere in its plugin.
 * .why = Scripts start their neighbours by computed paths. A file further off is more often one that they only check.
 */
export const findNamedByScript = async (
  { file, text, plugin }: { file: string; text: string; plugin?: string },
  files: Files,
): Promise<string[]> => {
  const own = posix.dirname(file);
  const names = listScriptNames(text).filter((name) => name !== posix.basename(file));
  if (names.length === 0 || (own === '.' && plugin === undefined)) return [];
  const folders = [...(await listFolders(own, files, own === '.' ? 0 : 2)), plugin ?? '.'];
  const paths = folders.flatMap((folder) => names.map((name) => posix.join(folder, name)));
  return keepExisting(
    [...new Set(paths)].filter((path) => isWithin(path, plugin ?? own)),
    files,
  );
};

/** Finds the scripts that a launcher is given by a bare name, as in `run-hook.cmd session-start`. */
export const findLaunched = async (
  { text, launchers }: { text: string; launchers: string[] },
  files: Files,
): Promise<string[]> => {
  const words = new Set(text.match(/(?<=\s["']?)\w[\w-]*(?=["']?(?:\s+\S|\s*$))/g));
  const homes =
    words.size > 0 ? [...new Set(launchers.map(posix.dirname))].filter((home) => home !== '.') : [];
  const folders = (await Promise.all(homes.map((home) => listFolders(home, files, 1)))).flat();
  const paths = folders.map(async (folder) =>
    ((await files.list(folder)) ?? []).flatMap((name) =>
      words.has(name.replace(SCRIPT_NAME, '')) ? `${folder}/${name}` : [],
    ),
  );
  return keepExisting((await Promise.all(paths)).flat(), files);
};

/** Each task runner has the commands of its tasks in one of these files. */
const TASK_FILES: Record<string, string[]> = {
  make: ['Makefile', 'makefile', 'GNUmakefile'],
  just: ['justfile', 'Justfile', '.justfile'],
  task: ['Taskfile.yml', 'Taskfile.yaml'],
  'mise run': ['mise.toml', '.mise.toml'],
  'deno task': ['deno.json', 'deno.jsonc'],
  'pre-commit run': ['.pre-commit-config.yaml'],
  'lefthook run': ['lefthook.yml', '.lefthook.yml'],
};
const TASK_RUNNER = new RegExp(
  `(?:^|[;&|(!]|\\b(?:then|do|if|exec|run))[ \\t]{0,40}["'[]{0,2}(${Object.keys(TASK_FILES).join('|')})(?=$|["']?,? [^=:])`,
  'gm',
);
const PACKAGE_RUNNER = /\b(?:npx|bunx|(?:pnpm|npm|yarn) exec) (?:-\S* )*(\w[\w.-]*)(?=\s|$)/g;

/** Finds the files of the task runners that some code calls, and the installed programs that it starts by name. */
export const findTaskFiles = async (
  { text, folder }: { text: string; folder: string },
  files: Files,
): Promise<string[]> => {
  const plain = text.replace(COMMENT, '');
  const namedBy = (pattern: RegExp): string[] => [
    ...new Set(Array.from(plain.matchAll(pattern), ([, name = '']) => name)),
  ];
  const names = namedBy(TASK_RUNNER).flatMap((runner) => TASK_FILES[runner] ?? []);
  // A file system that ignores case would answer to each spelling.
  const listed = (names.length > 0 && (await files.list(folder))) || [];
  return [
    ...names.flatMap((name) => (listed.includes(name) ? posix.join(folder, name) : [])),
    ...namedBy(PACKAGE_RUNNER).map((name) => `node_modules/.bin/${name}`),
  ];
};

const SCRIPT_CALL = /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all|concurrently|turbo) ([^;&|]*)/g;

/** Finds the scripts of a package.json that run before or after one of them, or that it starts. */
export const findPackageScripts = async (
  { file, script }: { file: string; script: string },
  files: Files,
): Promise<(Pick<CodeDiff, 'file' | 'script'> & { content: string })[]> => {
  const scripts: Record<string, unknown> = parse(String(await files.read(file)))?.scripts ?? {};
  const calls = Array.from(String(scripts[script]).matchAll(SCRIPT_CALL), ([, args = '']) => args);
  const words = calls.flatMap((args) => args.replaceAll('npm:', '').match(/[\w:.*-]+/g) ?? []);
  const isStarted = (name: string): boolean =>
    [`pre${script}`, `post${script}`, ...words].some((word) => matchesWildcard(word, name));
  return Object.entries(scripts).flatMap(([name, command]) =>
    isStarted(name) ? { file, script: name, content: `${command}\n` } : [],
  );
};
