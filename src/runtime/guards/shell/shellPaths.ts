import { posix } from 'node:path';
import { MAX_PATH_LENGTH } from './limits';
import { UNKNOWN, UNSET } from './Trace';

/** deep, so that a few `..` do not climb from it to the root */
export const UNKNOWN_FOLDER = `/${UNKNOWN}`.repeat(8);

/** `C:\a` as Git Bash writes it, `/c/a` */
export const asShellPath = (path: string): string =>
  /^[a-z]:[\\/]/i.test(path) ? `/${path[0]?.toLowerCase()}${path.slice(2).replaceAll('\\', '/')}` : path;

export const asNativePath = (path: string): string =>
  process.platform === 'win32' ? path.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : path;

/** the absolute path that a word names */
export const locate = (cwd: string, word: string): string => {
  const path = asShellPath(word);
  if (path[0] === '/') return path;
  if (cwd.length > MAX_PATH_LENGTH) throw new RangeError('it names too long a path');
  return `${path[0] === UNKNOWN || path[0] === UNSET ? UNKNOWN_FOLDER : cwd}/${path}`;
};

export const resolveIn = (cwd: string, word: string): string => posix.resolve(locate(cwd, word));
