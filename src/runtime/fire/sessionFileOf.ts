import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findCacheFile, writeCacheFile } from '../../domain/files/cacheFile';

export interface Session {
  root: string;
  id: string;
}

const PREFIX = 'session-';
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** each hook call is a new process, so what a session must remember lives in a file; null where there is no place */
export const sessionFileOf = ({ root, id }: Session, topic: string): string | null =>
  findCacheFile({ root, name: `${PREFIX}${topic}-${id.replace(/[^\w-]/g, '_').slice(-100)}.json` });

/** also removes what old sessions left, as one that is interrupted never collects its files */
export const writeSessionFile = (file: string | null, value: unknown): void => {
  if (!file) return;
  writeCacheFile(file, value);
  try {
    for (const name of readdirSync(dirname(file))) {
      const other = join(dirname(file), name);
      if (name.startsWith(PREFIX) && statSync(other).mtimeMs < Date.now() - KEPT_MS) rmSync(other);
    }
  } catch {
    // another call was quicker, or the folder is read-only
  }
};
