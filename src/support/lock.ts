import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf } from '../domain/errors';

const WAIT_MS = 30_000;

const acquire = async (path: string, signal: AbortSignal): Promise<() => Promise<void>> => {
  for (;;) {
    try {
      // By default, a lock that was taken over while this process slept throws from a timer.
      return await lock(path, { lockfilePath: path, realpath: false, onCompromised: () => {} });
    } catch (error) {
      // The library's own retries cannot be aborted, and also wait out a folder that is not writable.
      if (codeOf(error) !== 'ELOCKED' || signal.aborted) throw error;
    }
    await sleep(10 + Math.random() * 30);
  }
};

const queues = new Map<string, Promise<unknown>>();

/**
 * Runs `work` while no other call, in any process, has the lock at `path`. Calls of one process keep their
 * order. The lock is an empty folder, which git never shows, and it expires 10 s after a crash. It throws
 * ELOCKED once `signal` aborts the wait, by default after 30 s.
 */
export const withLock = <T>(
  { path, signal }: { path: string; signal?: AbortSignal },
  work: () => Promise<T>,
): Promise<T> => {
  const run = async (): Promise<T> => {
    const release = await acquire(path, signal ?? AbortSignal.timeout(WAIT_MS));
    try {
      return await work();
    } finally {
      await release().catch(() => {});
    }
  };
  const result = (queues.get(path) ?? Promise.resolve()).then(run, run);
  queues.set(path, result);
  return result;
};
