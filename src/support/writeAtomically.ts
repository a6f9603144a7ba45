import { chmodSync, chownSync, existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

export interface WriteOptions {
  /** of the new file, before the umask */
  mode?: number;
  /** the file that is replaced passes on its mode and owner */
  keepMode?: boolean;
  /** waits for the disk, so that a power cut cannot leave an empty file; too slow for a hook call */
  flush?: boolean;
}

/** a file's next content, written beside it */
export interface Draft {
  commit(): void;
  /** does nothing after `commit` */
  discard(): void;
}

/** ends a draft's name, and captures the id of the process that wrote it */
export const DRAFT_SUFFIX = /\.rhachet-hooks-(\d+)(?:-\w+)?\.tmp$/;

/**
 * .what = the first half of an atomic write, for callers that change several files or none
 * .why = `write-file-atomic` has no such half, writes through symlinks, and loads `crypto` in every hook call
 */
export const writeDraft = (file: string, data: string | Uint8Array, options: WriteOptions = {}): Draft => {
  // containers that share a folder may also share process ids
  const draft = `${file}.rhachet-hooks-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const discard = (): void => {
    if (existsSync(draft)) rmSync(draft);
  };
  const present = options.keepMode ? statSync(file, { throwIfNoEntry: false }) : undefined;
  try {
    writeFileSync(draft, data, { mode: present?.mode ?? options.mode, flag: 'wx', flush: options.flush });
    // the umask has applied to the draft, and root would become the file's owner
    if (present) chmodSync(draft, present.mode);
    if (present && process.getuid?.() === 0) chownSync(draft, present.uid, present.gid);
  } catch (error) {
    discard();
    throw error;
  }
  return { commit: () => renameSync(draft, file), discard };
};

/** writes a file whole or not at all; it replaces a symlink, and the folder must exist */
export const writeAtomically = (file: string, data: string | Uint8Array, options?: WriteOptions): void => {
  const draft = writeDraft(file, data, options);
  try {
    draft.commit();
  } catch (error) {
    draft.discard();
    throw error;
  }
};
