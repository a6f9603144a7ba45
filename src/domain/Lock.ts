import type { HooksByAuthor } from './DeclaredRole';

export const LOCK_FILE = 'rhachet-hooks.lock.json';

/** covers the lock file, and the text of every entry and script that calls `run` */
export const LOCK_FORMAT_VERSION = 1;

/** what `run` runs: it reads this file, and never loads a role package */
export interface Lock {
  formatVersion: number;
  hooks: HooksByAuthor;
}

export const describeFormatGap = (formatVersion: unknown): string =>
  `has format version ${formatVersion}, and this rhachet-hooks knows only version ${LOCK_FORMAT_VERSION}: upgrade the rhachet-hooks package and its Action`;
