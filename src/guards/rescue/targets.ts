import { posix, resolve } from 'node:path';
import { expandGlob, isGlob } from '../../shell/expandGlob';
import { readGit } from '../../shell/readArgs';
import { asNativePath, resolveIn } from '../../shell/Scope';
import { type FileEffect, type ProgramCall, type Trace, UNKNOWN, UNSET, WHOLE_TREE } from '../../shell/Trace';
import { posixRelative } from '../../support/paths';
import { realPathOf, statOf } from '../../support/realPath';
import { dangerOfGit, losesUnsavedWork } from '../commands/git';
import { CACHE, isWithin } from '../places';

/** a file or a folder that a command may destroy */
export interface Target {
  /** from the top of the checkout, which is itself `.` */
  path: string;
  /** only what matches this wildcard, from the top, and all below it */
  pattern?: string;
  /** git itself overwrites only what it tracks */
  isTrackedOnly?: boolean;
  run?: ProgramCall;
}

const NOT_LITERAL = /[\ufffc\ufffd?]|\[[^\]/]*\]|\*+\/?/g;

const destroys = ({ how, isEdit, keepsExisting, isRemote, run }: FileEffect): boolean =>
  !isRemote &&
  !isEdit &&
  !keepsExisting &&
  (how !== 'move' || (run?.name === 'git' && !run.args.includes('mv')));

const targetsOfChange = (change: FileEffect, top: string): Target[] => {
  const { how, run } = change;
  const isByGit = run?.name === 'git';
  const details = { run, isTrackedOnly: isByGit && !run.args.includes('clean') };
  const followLast = (how === 'write' && !isByGit && run?.name !== 'mv') || change.path.endsWith('/');
  const placeOf = (path: string): string => resolve(realPathOf(asNativePath(path), { followLast }));
  const isUnknown = change.path.includes(UNKNOWN) || change.path.includes(UNSET);
  // a name that is made up at run time, to be written to, is a new file's
  if (isUnknown && how === 'write' && !isByGit) return [];

  if (
    !isUnknown &&
    !change.isAnyDepth &&
    !change.path.endsWith(WHOLE_TREE) &&
    !(isByGit && isGlob(change.path))
  )
    return expandGlob(asNativePath(change.path))
      .map(placeOf)
      .filter((path) => {
        const stat = isWithin(path, top) ? statOf(path) : undefined;
        return stat && (!stat.isDirectory() || change.isRecursive || isByGit);
      })
      .map((path) => ({ ...details, path: posixRelative(top, path) }));

  const names = posix.resolve(change.path).split('/');
  const literal = names.findIndex((name) => name.search(NOT_LITERAL) >= 0);
  const known = literal < 0 ? names.length - 1 : literal;
  const folder =
    known === 1 && isUnknown
      ? top
      : resolve(realPathOf(asNativePath(names.slice(0, known).join('/') || '/')));
  if (!isWithin(folder, top)) return [];
  const path = posixRelative(top, folder);
  const rest = `*${names.slice(known).join('/')}`
    .replace(NOT_LITERAL, '*')
    .replace(/\*\/+/g, '*')
    .replace(/\*+/g, '*');
  return [{ ...details, path, pattern: path === '.' ? rest : `${path}/${rest}` }];
};

/** these are refused, unless the user has allowed them */
const targetsOfGit = (run: ProgramCall, trace: Trace, top: string): Target[] => {
  const lost = run.isRemote ? undefined : losesUnsavedWork(dangerOfGit(run, trace));
  if (!lost) return [];
  const folder = realPathOf(asNativePath(resolveIn(run.cwd, readGit(run.args).folder)));
  if (!isWithin(folder, top)) return [];
  return [
    lost === 'edited' ? { path: '.', isTrackedOnly: true, run } : { path: posixRelative(top, folder), run },
  ];
};

/** .what = what a command may delete or overwrite in a checkout; where a path is known only at run time, all that it could be */
export const targetsOf = (trace: Trace, top: string): Target[] =>
  [
    ...trace.changes.filter(destroys).flatMap((change) => targetsOfChange(change, top)),
    ...trace.runs.flatMap((run) => targetsOfGit(run, trace, top)),
  ].filter(
    ({ path, pattern = path }) =>
      !CACHE.test(pattern.replaceAll('*', 'x/')) && !/(?:^|\/)\.git\//.test(pattern),
  );
