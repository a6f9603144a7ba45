import { readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** most managers install a `file:` folder as a copy; gives a file of it that an edit or a pull has left behind */
export const findStaleCopy = (input: {
  copy: string;
  original: string;
  loadedFrom: string[];
}): string | undefined => {
  const { copy, original } = input;
  if (isFile(original)) return undefined;
  return input.loadedFrom
    .filter((file) => file.startsWith(copy + sep) && isFile(file))
    .map((file) => relative(copy, file))
    .find(
      (file) =>
        file !== 'package.json' &&
        isFile(join(original, file)) &&
        !readFileSync(join(original, file)).equals(readFileSync(join(copy, file))),
    );
};
