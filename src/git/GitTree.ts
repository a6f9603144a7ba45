export const FILE_MODE = '100644';
export const EXECUTABLE_MODE = '100755';
export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

export interface GitEntry {
  mode: string;
  oid: string;
  /** in the index only: the `update-index` switches that mark it, which a new content would clear */
  marks?: string[];
}

/** the entries of the index or of a commit, by their paths from the top of the repository; follows no link */
export interface GitTree {
  find(path: string): Promise<GitEntry | undefined>;
  /** the paths at any depth below a folder, from that folder */
  below(folder: string): Promise<string[]>;
}

/** git spells the top of the repository as nothing */
export const prefixOf = (folder: string): string => (folder === '' ? '' : `${folder}/`);

export const pathsBelow = (entries: Map<string, GitEntry>, folder: string): string[] => {
  const prefix = prefixOf(folder);
  return [...entries.keys()]
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length));
};

/** a record of `ls-files` or `ls-tree`: fields between spaces, a tab, and the path */
export const splitRecord = (record: string): { fields: string[]; path: string } => {
  const tab = record.indexOf('\t');
  return { fields: record.slice(0, tab).split(' '), path: record.slice(tab + 1) };
};
