import { InputError } from '../domain/errors';
import { once, remembered } from '../domain/values';
import type { ReadBlob } from './openBlobs';
import { readGitRecords } from './spawnGit';

export const FILE_MODE = '100644';
export const EXECUTABLE_MODE = '100755';
export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

export interface GitEntry {
  mode: string;
  oid: string;
  /** These switches of `update-index` mark an entry of the index, and a new content would clear them. */
  marks?: string[];
}

/** A tree has the entries of the index or of a commit, by their paths from the top. It follows no link. */
export interface GitTree {
  find(path: string): Promise<GitEntry | undefined>;
  /** Lists the names in a folder. */
  list(folder: string): Promise<string[]>;
}

/** Git spells the top of the repository as an empty path. */
const prefixOf = (folder: string): string => (folder === '' ? '' : `${folder}/`);

/** Gives the names in each folder that holds one of the paths, at any depth. */
const indexFolders = (paths: Iterable<string>): Map<string, string[]> => {
  const folders = new Map<string, string[]>([['', []]]);
  const add = (path: string): void => {
    const slash = path.lastIndexOf('/');
    const folder = path.slice(0, Math.max(slash, 0));
    if (!folders.has(folder)) add(folder);
    remembered(folders, folder, () => []).push(path.slice(slash + 1));
  };
  for (const path of paths) add(path);
  return folders;
};

/** A record of `ls-files` has fields between spaces, then a tab, and then the path. */
const splitRecord = (record: string): { fields: string[]; path: string } => {
  const tab = record.indexOf('\t');
  return { fields: record.slice(0, tab).split(' '), path: record.slice(tab + 1) };
};

const FOLDER_MODE = '40000';

/** Each entry of a tree object is its mode, a space, its name, a zero, and its id as bytes. */
const parseTree = (bytes: Buffer, idLength: number): Map<string, GitEntry> => {
  const entries = new Map<string, GitEntry>();
  for (let at = 0; at < bytes.length; ) {
    const [space, zero] = [bytes.indexOf(32, at), bytes.indexOf(0, at)];
    const mode = bytes.toString('latin1', at, space).replace(/^0/, '');
    at = zero + 1 + idLength;
    entries.set(bytes.toString('utf8', space + 1, zero), { mode, oid: bytes.toString('hex', zero + 1, at) });
  }
  return entries;
};

/** Each folder is read when it is first asked for, so the size of the commit costs nothing. */
export const openCommitTree = ({ revision, readBlob }: { revision: string; readBlob: ReadBlob }): GitTree => {
  const rootId = once(async () => {
    const commit = await readBlob({ oid: `${revision}^{commit}`, file: revision });
    return /^tree (\w+)/.exec(commit.toString('latin1', 0, 80))?.[1];
  });
  const entryAt = async (path: string): Promise<GitEntry | undefined> => {
    const slash = path.lastIndexOf('/');
    return (await entriesIn(path.slice(0, Math.max(slash, 0)))).get(path.slice(slash + 1));
  };
  const readFolder = async (folder: string): Promise<Map<string, GitEntry>> => {
    const entry = folder === '' ? { mode: FOLDER_MODE, oid: await rootId() } : await entryAt(folder);
    if (entry?.mode !== FOLDER_MODE || !entry.oid) return new Map();
    return parseTree(await readBlob({ oid: entry.oid, file: folder || '.' }), entry.oid.length / 2);
  };
  const folders = new Map<string, Promise<Map<string, GitEntry>>>();
  const entriesIn = (folder: string): Promise<Map<string, GitEntry>> =>
    remembered(folders, folder, () => readFolder(folder));
  return {
    find: (path) => entryAt(path).then((entry) => (entry?.mode === FOLDER_MODE ? undefined : entry)),
    list: async (folder) => [...(await entriesIn(folder)).keys()],
  };
};

type IndexEntries = Map<string, GitEntry & { isUnmerged: boolean }>;

interface IndexPlace {
  cwd: string;
  env: Record<string, string>;
}

/** With no index file, git uses that of the running commit. */
export const placeOfIndex = ({
  top,
  indexFile,
  env,
}: {
  top: string;
  indexFile?: string;
  env?: Record<string, string>;
}): IndexPlace => ({
  cwd: top,
  env: indexFile ? { GIT_INDEX_FILE: indexFile } : (env ?? {}),
});

// These are the ids of the empty blob under SHA-1 and SHA-256.
const EMPTY_BLOB = /^(e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda118543)/;

const escapeGlob = (path: string): string => path.replace(/[\\*?[]/g, '\\$&');

const marksOf = (tag: string): string[] => [
  ...(/s/i.test(tag) ? ['--skip-worktree'] : []),
  ...(/[a-z]/.test(tag) ? ['--assume-unchanged'] : []),
];

const listEntries = async (place: IndexPlace, pathspecs: string[]): Promise<IndexEntries> => {
  const records = await readGitRecords({ ...place, args: ['ls-files', '-svz', '--', ...pathspecs] });
  return new Map(
    records.map(splitRecord).map(({ fields, path }) => {
      const [tag, mode, oid, stage] = fields as [string, string, string, string];
      return [path, { mode, oid, marks: marksOf(tag), isUnmerged: stage !== '0' }];
    }),
  );
};

/**
 * .what = Opens an index. `project` is the project's path from the top.
 * .why = Listing a large index is slow, so one call gets what nearly every plan needs: the files in and above the
 *        project, and its dot folders. Any other folder is listed when it is first asked for.
 */
export const openIndexTree = (input: { top: string; project: string; indexFile?: string }): GitTree => {
  const place = placeOfIndex(input);
  const home = prefixOf(input.project);
  const levels = ['', ...[...home.matchAll(/\//g)].map(({ index }) => home.slice(0, index + 1))];
  const usual = listEntries(place, [
    ...levels.map((level) => `:(glob)${escapeGlob(level)}*`),
    `:/${escapeGlob(home)}.*`,
  ]);
  // A failure is reported by the read that awaits it, and must not crash a run that reads nothing.
  usual.catch(() => undefined);

  const others = new Map<string, Promise<IndexEntries>>();
  const entriesOf = (path: string): Promise<IndexEntries> => {
    const level = levels.findLast((level) => path.startsWith(level)) as string;
    const [name = '', ...deeper] = path.slice(level.length).split('/');
    if (name !== '' && (deeper.length === 0 || (level === home && name.startsWith('.')))) return usual;
    const folder = `${level}${name}`;
    return remembered(others, folder, () => listEntries(place, [`:(literal)${folder}`]));
  };

  // An entry from `git add -N` is empty, and no commit will hold it.
  const listIntended = once(() =>
    readGitRecords({
      ...place,
      args: ['diff-files', '-z', '--name-only', '--diff-filter=A', '--ita-invisible-in-index'],
    }),
  );

  const indexes = new Map<IndexEntries, Map<string, string[]>>();
  return {
    find: async (path) => {
      const entry = (await entriesOf(path)).get(path);
      if (entry?.isUnmerged)
        throw new InputError(`${path} has an unresolved conflict`, { fix: 'resolve it, and `git add` it' });
      return entry && EMPTY_BLOB.test(entry.oid) && (await listIntended()).includes(path) ? undefined : entry;
    },
    list: async (folder) => {
      const entries = await entriesOf(prefixOf(folder));
      // In a conflict, one name can be both a file and a folder.
      return [...new Set(remembered(indexes, entries, () => indexFolders(entries.keys())).get(folder))];
    },
  };
};
