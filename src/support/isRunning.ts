import { codeOf } from '../domain/errors';

export const isRunning = (pid: number): boolean => {
  try {
    // Signal 0 only tests whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
};
