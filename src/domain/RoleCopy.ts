import type { Problem } from './Problem';
/** `add` puts each copy of a role into a folder of its own below this one. */
export const COPIES_FOLDER = '.rhachet-roles';

/** This file in a copy records where the copy came from. */
export const ORIGIN_FILE = '.rhachet-origin.json';

/** It rises when an earlier release would misread the record. That release then leaves the copy alone. */
export const ORIGIN_FORMAT_VERSION = 1;

export const MAX_COPY_BYTES = 20 * 1024 * 1024;
export const MAX_COPY_FILES = 5000;

/** A copy's version is the commit that it was taken from, and the tag or branch that led there. */
export interface CopyVersion {
  /** It is null for the default branch, and for a commit that was named by its id. */
  ref: string | null;
  commit: string;
}

export interface Origin extends CopyVersion {
  formatVersion: number;
  /** This is the repository and the folder as `add` takes them, with no ref and no credentials. */
  source: string;
  /** `update` moves a branch to its head and a version tag to a newer one, and leaves a commit alone. */
  pinnedTo: 'branch' | 'tag' | 'commit';
  /** It has git's id of each file that `add` wrote, by its path in the copy. */
  files: Record<string, string>;
}

/** Gives the folder of the copy that holds a path of the project, or null where the path is in none. */
export const copyFolderOf = (path: string): string | null =>
  /^\.rhachet-roles\/[^/]+/.exec(path)?.[0] ?? null;

/** Gives the names of the copies that some roles come from. */
export const listBoundCopies = (roles: { root?: string }[]): string[] => [
  ...new Set(roles.flatMap(({ root = '' }) => copyFolderOf(root)?.slice(COPIES_FOLDER.length + 1) ?? [])),
];

/** Such a path cannot leave its folder or reach git's own files, on any system. */
export const isPlainPath = (path: string): boolean =>
  path.split('/').every((name) => !/^(\.*|\.git|git~\d+)[. ]*$|[\\:\p{Cc}]/iu.test(name));

export const describeVersion = ({ ref, commit }: CopyVersion): string =>
  ref ? `${ref} (${commit.slice(0, 7)})` : commit.slice(0, 7);

/** One copy moves to another version of its source. */
export interface RoleUpdate {
  name: string;
  source: string;
  from: CopyVersion;
  to: CopyVersion;
  /** The subjects of the source's commits between the two versions. */
  subjects: string[];
  /** The older commit was not reached, so those are only the latest. */
  isCut: boolean;
  /** The source added, changed or removed these, by their paths in the copy. */
  files: string[];
}

/** What `update` brings. */
export interface Update {
  updates: RoleUpdate[];
  /** The committed runtime moves from one version to another. */
  runtime?: { from: string; to: string };
  notices: Problem[];
}
