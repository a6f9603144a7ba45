import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { codeOf } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { listConverted, readChangedModes } from '../git/folderChanges';
import { type GitPlace, type GitSnapshot, openGitSnapshot } from '../git/openGitSnapshot';
import { EXECUTABLE_MODE } from '../git/trees';
import { openFolder } from '../support/folder';
import { findRepoTop, posixRelative } from '../support/paths';
import { suggest } from '../support/suggest';

export type Script =
  | { state: 'present'; isExecutable: boolean; isTracked: boolean; text: string | null }
  /** `spelling` is the path of a file that differs only in letter case, and `hint` suggests a similar name. */
  | { state: 'absent'; spelling?: string; hint: string }
  /** A commit cannot tell, because git ignores the file, or it lies in a submodule or outside the repository. */
  | { state: 'unknown'; isIgnored?: true };

const UNKNOWN: Script = { state: 'unknown' };
const IGNORED: Script = { state: 'unknown', isIgnored: true };

/** Whether an install brings a path, even where no committed .gitignore says so. */
export const isInstalledLater = (path: string): boolean =>
  /(^|\/)(node_modules|\.?venv|vendor|\.git|\.agent\/repo=[^/]*|\.husky\/_)\//.test(path);

/** Gives a folder's names, and an index of them that ignores letter case. */
type Lister = (folder: string) => Promise<{ names: Set<string>; byFolded: Map<string, string> }>;

/** A folder that the system will not list is no proof that a script is absent, or that it is sound. */
const orElse =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (codeOf(error) === 'unreadable') throw error;
    return fallback;
  };

const fold = (name: string): string => name.normalize().toLowerCase();

const listerOf = (snapshot: Snapshot): Lister => {
  const lists = new Map<string, ReturnType<Lister>>();
  const list: Lister = async (folder) => {
    const names = (await snapshot.list(folder).catch(orElse(null))) ?? [];
    return { names: new Set(names), byFolded: new Map(names.map((name) => [fold(name), name])) };
  };
  return (folder) => {
    const listed = lists.get(folder) ?? list(folder);
    lists.set(folder, listed);
    return listed;
  };
};

/** Gives the path as it is really spelt, or null where none matches in any letter case. */
const findSpelling = async (path: string, list: Lister): Promise<string | null> => {
  let walked = '.';
  for (const part of path.split('/')) {
    const { names, byFolded } = await list(walked);
    const name = part === '..' || names.has(part) ? part : byFolded.get(fold(part));
    if (name === undefined) return null;
    walked = posix.join(walked, name);
  }
  return walked;
};

// Each suggestion compares a name with a whole folder, so large folders get none.
const MOST_NEIGHBOURS = 500;

const describeAbsent = async (path: string, list: Lister): Promise<Script> => {
  const spelling = await findSpelling(path, list);
  // The name is there, so it is a folder, a link to something untracked, or has an accent that macOS stores in two parts.
  if (spelling?.normalize() === path.normalize()) return UNKNOWN;
  if (spelling) return { state: 'absent', spelling, hint: '' };
  const { names } = await list(posix.dirname(path));
  const known = names.size > MOST_NEIGHBOURS ? [] : [...names];
  return { state: 'absent', hint: suggest({ word: posix.basename(path), known }) };
};

/** Gives null for a compiled program, which is no text. */
const readText = (snapshot: Snapshot, path: string): Promise<string | null> =>
  snapshot.read(path).catch(() => null);

const readFromDisk = async (
  path: string,
  { folder, list }: { folder: Snapshot; list: Lister },
): Promise<Script> => {
  if ((await findSpelling(path, list)) !== path) return describeAbsent(path, list);
  const stats = statSync(join(folder.root, path), { throwIfNoEntry: false });
  if (!stats?.isFile()) return UNKNOWN;
  const isExecutable = process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  return { state: 'present', isExecutable, isTracked: false, text: await readText(folder, path) };
};

const mapPaths = async <T>(paths: string[], read: (path: string) => Promise<T>): Promise<Map<string, T>> =>
  new Map(await Promise.all(paths.map(async (path) => [path, await read(path)] as const)));

/**
 * .what = Whether the repository's own .gitignore files cover a path from its top.
 * .why = Git would add a person's own rules, and read the folder in place of the commit, so CI and a laptop would disagree.
 */
const openIgnores = (snapshot: Snapshot, top: string): ((path: string) => Promise<boolean>) => {
  const toTop = posixRelative(snapshot.root, top);
  const byFolder = new Map<string, Promise<Ignore>>();
  const rulesOf = (folder: string): Promise<Ignore> => {
    const rules =
      byFolder.get(folder) ??
      readText(snapshot, posix.join(toTop, folder, '.gitignore')).then((text) => ignore().add(text ?? ''));
    byFolder.set(folder, rules);
    return rules;
  };
  return async (path) => {
    if (!ignore.isPathValid(path) || isInstalledLater(path)) return true;
    const parts = path.split('/');
    const verdicts = await Promise.all(
      parts.map(async (_part, at) =>
        (await rulesOf(parts.slice(0, at).join('/'))).test(parts.slice(at).join('/')),
      ),
    );
    return verdicts.some(({ ignored }) => ignored);
  };
};

const readWithoutGit = async (snapshot: Snapshot, paths: string[]): Promise<Map<string, Script>> => {
  const folder = openFolder({ root: snapshot.root });
  const [isIgnored, list] = [openIgnores(snapshot, snapshot.root), listerOf(folder)];
  return mapPaths(paths, async (path) =>
    (await isIgnored(path)) ? UNKNOWN : readFromDisk(path, { folder, list }).catch(orElse(UNKNOWN)),
  );
};

const readThroughGit = async (input: {
  snapshot: Snapshot;
  git: GitSnapshot;
  folder: Snapshot | null;
  paths: string[];
}): Promise<Map<string, Script>> => {
  const { snapshot, git, folder, paths } = input;
  const { top } = git;
  const places = await mapPaths(paths, (path) => git.locate(path).catch((): GitPlace | null => null));
  const located = [...places.values()].flatMap((place) => place?.path ?? []);
  const changedModes = folder && (await readChangedModes({ top, paths: located }));
  const isIgnored = openIgnores(snapshot, top);

  const listInGit = listerOf(git);
  const disk = folder && { folder, list: listerOf(folder) };
  const withCrlf = new Map<string, Script & { state: 'present' }>();
  const scripts = await mapPaths(paths, async (path): Promise<Script> => {
    const place = places.get(path);
    if (!place) return UNKNOWN;
    if (!place.entry && (await isIgnored(place.path)))
      return isInstalledLater(place.path) ? UNKNOWN : IGNORED;
    const [mode, changedMode] = [place.entry?.mode, changedModes?.get(place.path)];
    if (mode && !changedMode)
      return {
        state: 'present',
        isExecutable: mode === EXECUTABLE_MODE,
        isTracked: true,
        text: await readText(git, path),
      };
    // Behind a link, it is the target that must exist.
    const target = posixRelative(git.root, join(top, place.path));
    if (!disk) return describeAbsent(target, listInGit);

    const isThere = existsSync(join(git.root, path));
    const script = await readFromDisk(isThere ? path : target, disk).catch(orElse(UNKNOWN));
    if (script.state !== 'present') return script;
    // Where the file system ignores case, git misses a rename that changes only the case.
    const spelling = mode ? null : await findSpelling(path, listInGit);
    if (spelling && spelling !== path && statSync(join(git.root, spelling), { throwIfNoEntry: false }))
      return describeAbsent(path, listInGit);
    if (mode)
      Object.assign(script, {
        isTracked: true,
        isExecutable: mode === EXECUTABLE_MODE && changedMode === mode,
      });
    if (script.text?.includes('\r\n')) withCrlf.set(place.path, script);
    return script;
  });
  for (const path of await listConverted({ top, paths: [...withCrlf.keys()] })) {
    const script = withCrlf.get(path);
    if (script?.text) script.text = script.text.replaceAll('\r\n', '\n');
  }
  return scripts;
};

/**
 * .what = The text and the mode that the repository has at some paths of the project.
 * .note = The folder is judged as the commit that `git add -A` would make of it.
 * .why = Modes, letter case and line ends come from git, so that Windows, macOS and CI agree.
 */
export const readScripts = async (input: {
  snapshot: Snapshot;
  paths: string[];
}): Promise<Map<string, Script>> => {
  const { snapshot, paths } = input;
  const { root } = snapshot;
  if (paths.length === 0) return new Map();
  if (snapshot.isTracked)
    return readThroughGit({ snapshot, git: snapshot as GitSnapshot, folder: null, paths });

  const folder = openFolder({ root });
  if (!findRepoTop(root)) return readWithoutGit(snapshot, paths);
  // Git may be absent, or refuse another user's repository. The scripts are then judged from the disk.
  const git = openGitSnapshot({ root, source: 'index' });
  return git
    .unlessGitFailed(readThroughGit({ snapshot, git, folder, paths }))
    .catch(() => readWithoutGit(snapshot, paths));
};
