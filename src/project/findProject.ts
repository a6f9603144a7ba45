import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { registry } from '../adapters/registry';
import { mentionsRuntime } from '../adapters/shared/runtimeCommand';
import { InputError } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import { MAX_JSON_LENGTH } from '../domain/limits';
import { SETTINGS_FILE } from '../domain/Settings';
import { ancestorsInRepoOf } from '../support/paths';

/** Files are searched as text, so that one with a merge conflict or a typo still marks its folder, and gets its error. */
const holds = (file: string, isMark: (text: string) => boolean): boolean => {
  if (!existsSync(file)) return false;
  const stats = statSync(file);
  return stats.isFile() && (stats.size > MAX_JSON_LENGTH || isMark(readFileSync(file, 'utf8')));
};

const listIn = (folder: string, names: RegExp): string[] =>
  existsSync(folder) && statSync(folder).isDirectory()
    ? readdirSync(folder).flatMap((name) => (names.test(name) ? join(folder, name) : []))
    : [];

/** The committed files of a folder in which any agent finds hooks. */
const listHookFiles = (folder: string): string[] =>
  registry.list().flatMap(({ files, scripts }) => [
    ...files.flatMap(({ path, isPersonal }) => {
      if (path[0] === '~' || isPersonal) return [];
      if (path.endsWith('/*.json')) return listIn(join(folder, posix.dirname(path)), /\.json$/);
      return existsSync(join(folder, path)) ? join(folder, path) : [];
    }),
    ...(scripts?.folders.flatMap((path) => listIn(join(folder, path), scripts.names)) ?? []),
  ]);

const hasOwnedHook = (text: string): boolean =>
  /("author"\s*:\s*"|# author=|^ \* author: )(repo=|rhachet-hooks:)/m.test(text) || mentionsRuntime(text);

const isSetUp = (folder: string): boolean =>
  [SETTINGS_FILE, LOCK_FILE].some((name) => existsSync(join(folder, name))) ||
  holds(join(folder, 'package.json'), (text) => /"rhachet-hooks"\s*:\s*[{[]/.test(text)) ||
  listHookFiles(folder).some((file) => holds(file, hasOwnedHook));

const couldBeSetUp = (folder: string): boolean =>
  existsSync(join(folder, 'package.json')) || listHookFiles(folder).length > 0;

/**
 * .what = The nearest folder of the repository with settings, or with owned hooks in any agent's config.
 * .note = Before any set-up, it is the nearest with a package.json or an agent's config, or else the repository's root.
 */
export const findProjectRoot = (input: { cwd: string }): string => {
  if (!statSync(input.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`there is no folder ${input.cwd}`, { fix: "name the project's folder" });
  const start = realpathSync.native(input.cwd);
  const folders = ancestorsInRepoOf(start) ?? [start];
  if (folders.length === 1) return start;
  return folders.find(isSetUp) ?? folders.find(couldBeSetUp) ?? (folders.at(-1) as string);
};
