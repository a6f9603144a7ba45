import {
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { codeOf, InputError, isInputError, messageOf } from '../domain/errors';
import { RUNTIME_ARCHIVE } from '../domain/Lock';
import { MAX_FILE_BYTES } from '../domain/limits';
import type { Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import { findRepoTop, isWithin } from './paths';

/** Works as realpath does, but also for a file that does not exist yet, or a link to one. */
const resolveLinks = (path: string): string => {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    const folder = resolveLinks(dirname(path));
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? resolveLinks(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
};

/** Gives the repository that holds the project, or the project itself where there is none. */
export const boundaryOf = (root: string): string => realpathSync.native(findRepoTop(root) ?? root);

/**
 * Gives the real path of a project's file. A committed symlink must not make us print or overwrite what lies
 * outside the repository.
 */
export const resolveInside = (input: { root: string; boundary: string; path: string }): string => {
  const target = resolveLinks(resolve(input.root, input.path));
  const parts = relative(input.boundary, target).toLowerCase().split(sep);
  if (isWithin(target, input.boundary) && !parts.includes('.git')) return target;
  throw new InputError(`the path leads outside the repository's files, to ${target}`, {
    file: input.path,
    fix: 'put the file itself into the repository, in place of any symlink',
  });
};

export const refuseOversize = (input: { size: number; file: string }): void => {
  if (input.size <= MAX_FILE_BYTES) return;
  throw new InputError(`the file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`, {
    file: input.file,
    fix: 'check that it is the right file, and shorten it',
  });
};

/** Decodes a file and keeps its BOM. It is strict, because after a lenient read we would write other bytes back. */
export const decodeText = (input: { bytes: Uint8Array; file: string }): string => {
  if (input.file === RUNTIME_ARCHIVE) return Buffer.from(input.bytes).toString('base64');
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(input.bytes);
  } catch {
    throw new InputError('the file is not UTF-8 text', { file: input.file, fix: 'save it as UTF-8' });
  }
};

// A path through a file, or through a loop of links, leads to nothing.
const NO_SUCH_PATH = ['ENOENT', 'ENOTDIR', 'ELOOP'];

const readRegularFile = (input: { target: string; stats: Stats; file: string }): Buffer | null => {
  if (!input.stats.isFile()) return null;
  refuseOversize({ size: input.stats.size, file: input.file });
  return readFileSync(input.target);
};

/** Gives a reader for callers that cannot wait, and that need only a guess: it takes any failure for an absent file. */
export const peekIntoFolder = (root: string): ((file: string) => string | null) => {
  const boundary = once(() => boundaryOf(root));
  return (file) => {
    try {
      const stats = statSync(resolve(root, file), { throwIfNoEntry: false });
      const target = stats && resolveInside({ root, boundary: boundary(), path: file });
      const bytes = target && readRegularFile({ target, stats, file });
      return bytes ? decodeText({ bytes, file }) : null;
    } catch {
      return null;
    }
  };
};

/** The project's files as they are on the disk. */
export const openFolder = ({ root }: { root: string }): Snapshot => {
  const boundary = boundaryOf(root);
  const attempt = async <T>(path: string, act: () => T): Promise<T | null> => {
    try {
      return act();
    } catch (error) {
      if (isInputError(error)) throw error;
      if (NO_SUCH_PATH.includes(codeOf(error) ?? '')) return null;
      throw new InputError(`it cannot be read: ${messageOf(error)}`, {
        code: 'unreadable',
        file: path,
        fix: 'check its permissions',
      });
    }
  };
  // `existsSync` would take a file in a folder that we may not enter for an absent one.
  const open = <T>(path: string, use: (target: string, stats: Stats) => T | null): Promise<T | null> =>
    attempt(path, () => {
      const stats = statSync(resolve(root, path), { throwIfNoEntry: false });
      return stats ? use(resolveInside({ root, boundary, path }), stats) : null;
    });
  const readBytes = (path: string): Promise<Buffer | null> =>
    open(path, (target, stats) => readRegularFile({ target, stats, file: path }));
  return {
    root,
    readBytes,
    read: (file) => readBytes(file).then((bytes) => bytes && decodeText({ bytes, file })),
    list: (path) => open(path, (target, stats) => (stats.isDirectory() ? readdirSync(target) : null)),
    isLink: async (path) =>
      (
        await attempt(path, () => lstatSync(resolve(root, path), { throwIfNoEntry: false }))
      )?.isSymbolicLink() ?? false,
  };
};
