/**
 * .what = the project's files as one place has them: the folder, git's index, or a commit
 * .why = check, sync, pre-commit and the Action differ only in where the texts come from
 * .note = paths are relative to `root`, with forward slashes; `../` reaches a monorepo's upper folders
 */
export interface Snapshot {
  /** absolute path of the project's folder, from which code loads */
  root: string;
  /** it has only files that git tracks */
  isTracked?: true;
  /** the text, with its BOM and line ends, or null where there is no such file; follows symlinks */
  read(path: string): Promise<string | null>;
  /** the names in a folder, or null where there is no such folder */
  list(path: string): Promise<string[] | null>;
  /** Whether the path itself is a symlink, wherever that leads. */
  isLink?(path: string): Promise<boolean>;
}

/** one file's part in a plan; null stands for an absent file */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
  /** Set for a binary file, whose bytes are `Buffer.from(after, encoding)`. */
  encoding?: 'base64';
  /** a script that the agent runs by itself, so it is created with the executable bit */
  executable?: boolean;
  /** bundled code, which reports name and do not show */
  isGenerated?: boolean;
}

/** the project as it will be once some files have changed */
export const withChanges = (snapshot: Snapshot, changes: FileChange[]): Snapshot => ({
  ...snapshot,
  read: async (path) => {
    const change = changes.find((candidate) => candidate.path === path);
    return change ? change.after : snapshot.read(path);
  },
});
