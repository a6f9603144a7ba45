import { isAbsolute, sep } from 'node:path';

/** keeps `..`, which after a link leads somewhere else than it reads */
export const joinPath = (folder: string, path: string): string =>
  isAbsolute(path) ? path : `${folder}${sep}${path}`;
