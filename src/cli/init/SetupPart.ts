import type { FileChange } from '../../domain/Snapshot';

export interface SetupChange extends FileChange {
  /** in a few words, what it adds */
  purpose: string;
  /** git's own hook script, which may lie outside the repository's files */
  isPlainHook?: boolean;
}

/** one part of a set-up: the files to write, and what is left for the user to know or do */
export interface SetupPart {
  changes?: SetupChange[];
  notes?: string[];
  /** for what is no file of ours to write */
  finish?(): Promise<void>;
}
