import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { isWithin } from '../../support/paths';

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

type IsStale = (file: string, bytes: Buffer) => boolean;

const againstFolder =
  (folder: string): IsStale =>
  (file, bytes) =>
    isFile(join(folder, file)) && !readFileSync(join(folder, file)).equals(bytes);

const againstTarball = (tarball: string): IsStale => {
  const packed = readFileSync(tarball);
  const tar = tarball.endsWith('.tar') ? packed : gunzipSync(packed);
  // A tar holds each file whole. Its header ends in a zero, and zeros pad it to a block of 512 bytes.
  return (_file, bytes) =>
    !tar.includes(Buffer.concat([Buffer.alloc(1), bytes, Buffer.alloc(-bytes.length & 511)]));
};

/**
 * .what = Finds a file of an installed `file:` dependency that differs from its folder or tarball.
 * .why = Most managers copy a folder, and Bun 1.2 unpacks a tarball, with no record of which content they took.
 */
export const findStaleCopy = (input: {
  copy: string;
  original: string;
  loadedFrom: string[];
}): string | undefined => {
  const { copy, original } = input;
  // Bun marks a package that it has patched, which is meant to differ.
  if (readdirSync(copy).some((name) => name.startsWith('.bun-tag-'))) return undefined;
  const isStale = isFile(original) ? againstTarball(original) : againstFolder(original);
  return input.loadedFrom
    .filter((file) => isWithin(file, copy) && isFile(file))
    .map((file) => relative(copy, file))
    .filter((file) => file !== 'package.json' && !file.startsWith(`node_modules${sep}`))
    .find((file) => isStale(file, readFileSync(join(copy, file))));
};
