import { relative, sep } from 'node:path';

/** a relative path as git and the snapshots spell it: with forward slashes, and `.` for the folder itself */
export const posixRelative = (from: string, to: string): string =>
  relative(from, to).replaceAll(sep, '/') || '.';
