import { codeOf } from '../domain/errors';

export const isRunning = (pid: number): boolean => {
  try {
    // signal 0 only asks
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
};
