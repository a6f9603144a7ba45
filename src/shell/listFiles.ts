import { posix } from 'node:path';
import { expandGlob, isGlob } from './expandGlob';
import { traceShell } from './traceShell';

// These show something of a file without passing on its text, so a trace does not list it as a source.
const LOOKS = /^(ls|wc|stat|file|du|md5sum|sha\d*sum)$/;

/** Gives the absolute paths that a command would read, and those that it would change, as far as reading it tells. */
export const listFiles = (input: Parameters<typeof traceShell>[0]): { read: string[]; changed: string[] } => {
  const { sources, changes, runs } = traceShell(input);
  const operandsOf = (programs: RegExp): string[] =>
    runs
      .filter(({ name }) => programs.test(name))
      .flatMap(({ args, cwd }) =>
        args.filter((arg) => !arg.startsWith('-')).map((arg) => posix.resolve(cwd, arg)),
      );
  const expand = (paths: string[]): string[] =>
    paths.flatMap((path) => [path, ...(isGlob(path) ? expandGlob(path) : [])]);
  const local = (files: { path: string; isRemote?: boolean }[]): string[] =>
    files.filter(({ isRemote }) => !isRemote).map(({ path }) => path);
  return {
    read: expand([
      ...local(sources),
      ...local(changes.flatMap((change) => change.sources ?? [])),
      ...operandsOf(LOOKS),
    ]),
    changed: expand([...local(changes), ...operandsOf(/^(touch|mkdir)$/)]),
  };
};
