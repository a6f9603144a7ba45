/**
 * A snapshot is the project's files as the folder, git's index or a commit has them. Check, sync, pre-commit
 * and the Action differ only in which they read. Paths are relative to `root`, with forward slashes, and
 * `../` reaches a monorepo's upper folders.
 */
export interface Snapshot {
    /** This is the absolute path of the project's folder, from which code loads. */
    root: string;
    /** It has only files that git tracks. */
    isTracked?: true;
    /** Gives the text with its BOM and line ends, or null where there is no such file. It follows symlinks. */
    read(path: string): Promise<string | null>;
    /** Gives the bytes of a file that `read` refuses, because it is no text. */
    readBytes?(path: string): Promise<Uint8Array | null>;
    /** Gives the names in a folder, or null where there is no such folder. */
    list(path: string): Promise<string[] | null>;
    /** Gives the files at any depth whose names have one of these endings. Only git's snapshots can tell. */
    listFiles?(endings: string[]): Promise<string[]>;
    /** Whether the path itself is a symlink, wherever that leads. */
    isLink?(path: string): Promise<boolean>;
}
/** Describes one file's part in a plan. Null stands for an absent file. */
export interface FileChange {
    path: string;
    before: string | null;
    after: string | null;
    /** Set for a binary file, whose bytes are `Buffer.from(after, encoding)`. */
    encoding?: 'base64';
    /** The agent runs this script by itself, so it is created with the executable bit. */
    executable?: boolean;
    /** A file that exists already gains or loses the run bit too, as `executable` says. */
    isModeExact?: boolean;
    /** It is bundled or copied code, which reports name but do not show. */
    isGenerated?: boolean;
}
/** Gives the project as it will be once some files have changed. Of two changes to a file, the later counts. */
export declare const withChanges: (snapshot: Snapshot, changes: FileChange[]) => Snapshot;
