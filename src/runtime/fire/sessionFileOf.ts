import { findCacheFile } from '../../domain/files/cacheFile';

export interface Session {
  root: string;
  id: string;
}

/** each hook call is a new process, so what a session must remember lives in a file; null where there is no place */
export const sessionFileOf = ({ root, id }: Session, topic: string): string | null =>
  findCacheFile({ root, name: `${topic}-${id.replace(/[^\w-]/g, '_').slice(-100)}.json` });
