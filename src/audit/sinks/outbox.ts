import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, InputError, isInputError, messageOf } from '../../domain/errors';
import { listFiles, newId, OWNER_ONLY, readJsonLines, removeFile, writePrivateFile } from '../store/files';

const MAX_JOBS = 1000;
// far past a sink's time limit, so its holder has crashed
const STALE_LOCK_MS = 60_000;

const listJobFiles = (folder: string): string[] => listFiles(folder, /\.job$/);

/** oldest first; whoever delivers a job removes its file */
export const readJobs = <T>(folder: string): { file: string; job: T }[] =>
  listJobFiles(folder).flatMap((file) => readJsonLines<T>(file).map((job) => ({ file, job })));

const addJobs = (folder: string, jobs: object[]): void => {
  for (const job of jobs) {
    // the clock orders processes, and the timer orders what one process adds within a millisecond
    const name = `${Date.now()}-${String(process.hrtime.bigint()).padStart(20, '0')}-${newId()}.job`;
    writePrivateFile(join(folder, name), JSON.stringify(job));
  }
  listJobFiles(folder).slice(0, -MAX_JOBS).forEach(removeFile);
};

const tryLock = (lock: string): boolean => {
  const lockedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (lockedAt && Date.now() - lockedAt > STALE_LOCK_MS) removeFile(lock);
  try {
    writeFileSync(lock, '', { flag: 'wx', mode: OWNER_ONLY });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
};

/**
 * .what = queues jobs on disk, then lets one process at a time deliver all that wait
 * .why = what a store cannot take now goes with the next step, and no two processes send the same job
 */
export const sendThroughOutbox = async (input: {
  folder: string;
  jobs: object[];
  signal: AbortSignal;
  deliver: () => Promise<void>;
}): Promise<void> => {
  const { folder, signal } = input;
  const lock = join(folder, 'lock');
  addJobs(folder, input.jobs);
  try {
    while (listJobFiles(folder).length > 0) {
      if (tryLock(lock)) return await input.deliver().finally(() => removeFile(lock));
      await sleep(25, null, { signal });
    }
  } catch (error) {
    throw new InputError(
      `${messageOf(signal.aborted ? signal.reason : error)} (kept to send with the next step)`,
      {
        fix: isInputError(error) ? error.mend : undefined,
      },
    );
  }
};
