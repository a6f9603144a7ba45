import { posix } from 'node:path';
import { isWithin } from '../support/paths';
import type { Files } from './openFiles';

const COMMENT = /^\s*(?:#|\/\/|\/?\*).*/gm;
// Code often builds a path from its parts, as in `join(root, 'hooks', 'a.js')` and `root / "hooks" / "a.py"`.
const BETWEEN_PARTS = /["'] ?[,/] ?["']/g;
const VARIABLE = /\$(?:env:)?\w+|%\w+%/g;
const SCRIPT_NAME = /\.(?:sh|bash|ps1|cmd|bat|[cm]?[jt]s|py|rb)$/;
const MOST_NAME_LENGTH = 300;

const listScriptNames = (text: string): string[] => {
  const plain = text.replace(COMMENT, '').replace(VARIABLE, ' ').replaceAll('\\', '/');
  const words = `${plain} ${plain.replace(BETWEEN_PARTS, '/')}`.match(/[\w./@-]+/g) ?? [];
  return [...new Set(words)].filter((word) => word.length < MOST_NAME_LENGTH && SCRIPT_NAME.test(word));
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
