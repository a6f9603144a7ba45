import { join } from 'node:path';
import { lock } from 'proper-lockfile';

const queues = new Map<string, Promise<unknown>>();

const RETRIES = { retries: 600, minTimeout: 10, maxTimeout: 50, randomize: true };

/** one read-and-write at a time in a project: by a queue in this process, and by a lock between processes */
export const withProjectLock = <T>(root: string, work: () => Promise<T>): Promise<T> => {
  const run = async (): Promise<T> => {
    // the lock is an empty folder, which git never shows
    const release = await lock(root, {
      lockfilePath: join(root, '.rhachet-hooks-writing'),
      retries: RETRIES,
    });
    return work().finally(release);
  };
  const result = (queues.get(root) ?? Promise.resolve()).then(run, run);
  queues.set(root, result);
  return result;
};
