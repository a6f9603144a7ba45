import { chmodSync, chownSync, existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

export interface WriteOptions {
  /** This is the mode of the new file, before the umask. */
  mode?: number;
  /** The file that is replaced passes on its mode and owner. */
  keepMode?: boolean;
  /** It waits for the disk, so that a power cut cannot leave an empty file. That is too slow for a hook call. */
  flush?: boolean;
}

/** A draft is a file's next content, written beside it. */
export interface Draft {
  commit(): void;
  /** Does nothing after `commit`. */
  discard(): void;
}

/** This matches the end of a draft's name, and captures the id of the process that wrote it. */
export const DRAFT_SUFFIX = /\.rhachet-hooks-(\d+)(?:-\w+)?\.tmp$/;

/**
 * Does the first half of an atomic write, for callers that change several files or none. `write-file-atomic`
 * has no such half, writes through symlinks, and loads `crypto` in every hook call.
 */
export const writeDraft = (file: string, data: string | Uint8Array, options: WriteOptions = {}): Draft => {
  // Containers that share a folder may also share process ids.
  const draft = `${file}.rhachet-hooks-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const discard = (): void => {
    if (existsSync(draft)) rmSync(draft);
  };
  const present = options.keepMode ? statSync(file, { throwIfNoEntry: false }) : undefined;
  try {
    writeFileSync(draft, data, { mode: present?.mode ?? options.mode, flag: 'wx', flush: options.flush });
    // The draft got the umask, and under root another owner, so both are set back.
    if (present) chmodSync(draft, present.mode);
    if (present && process.getuid?.() === 0) chownSync(draft, present.uid, present.gid);
  } catch (error) {
    discard();
    throw error;
  }
  return { commit: () => renameSync(draft, file), discard };
};

/** Writes a file whole or not at all; it replaces a symlink, and the folder must exist. */
export const writeAtomically = (file: string, data: string | Uint8Array, options?: WriteOptions): void => {
  const draft = writeDraft(file, data, options);
  try {
    draft.commit();
  } catch (error) {
    draft.discard();
    throw error;
  }
};
