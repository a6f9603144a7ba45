import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { InputError, isInputError, messageOf } from '../../../domain/errors';
import { withLock } from '../../../support/lock';
import { listFiles, newId, readJsonLines, removeFile, writePrivateFile } from '../store/files';

const MAX_JOBS = 1000;

const listJobFiles = (folder: string): string[] => listFiles(folder, /\.job$/);

/** Gives the jobs oldest first. Whoever delivers one removes its file. */
export const readJobs = <T>(folder: string): { file: string; job: T }[] =>
  listJobFiles(folder).flatMap((file) => readJsonLines<T>(file).map((job) => ({ file, job })));

const addJobs = (folder: string, jobs: object[]): void => {
  for (const job of jobs) {
    // The clock orders processes, and the timer orders what one process adds within a millisecond.
    const name = `${Date.now()}-${String(process.hrtime.bigint()).padStart(20, '0')}-${newId()}.job`;
    writePrivateFile(join(folder, name), JSON.stringify(job));
  }
  listJobFiles(folder).slice(0, -MAX_JOBS).forEach(removeFile);
};

/**
 * .what = Queues jobs on disk, then lets one process at a time deliver all that wait.
 * .why = What a store cannot take now goes with the next step, and no two processes send the same job.
 */
export const sendThroughOutbox = async (input: {
  folder: string;
  jobs: object[];
  signal: AbortSignal;
  deliver: () => Promise<void>;
}): Promise<void> => {
  const { folder, signal } = input;
  addJobs(folder, input.jobs);
  const hasJobs = (): boolean => listJobFiles(folder).length > 0;
  if (!hasJobs()) return;
  try {
    // The process that had the lock before may have sent our jobs too.
    await withLock({ path: join(folder, 'sending'), signal }, async () => hasJobs() && input.deliver());
  } catch (error) {
    throw new InputError(
      `${messageOf(signal.aborted ? signal.reason : error)} (kept to send with the next step)`,
      {
        fix: isInputError(error) ? error.mend : undefined,
      },
    );
  }
};

/** Runs a program with no shell. It rejects where the program is absent, or at the abort, which kills it. */
export const runProgram = async (input: {
  program: string;
  args: string[];
  cwd: string;
  signal: AbortSignal;
}): Promise<{ ok: boolean; stdout: string; stderr: string }> => {
  const { program, args, cwd, signal } = input;
  signal.throwIfAborted();
  const child = spawn(program, args, {
    cwd,
    signal,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  try {
    const [[code], stdout, stderr] = await Promise.all([
      once(child, 'close', { signal }),
      text(child.stdout),
      text(child.stderr),
    ]);
    return { ok: code === 0, stdout, stderr };
  } finally {
    // A server that the program started may still hold the pipes, and with them our process.
    child.stdout.destroy();
    child.stderr.destroy();
  }
};
