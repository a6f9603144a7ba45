import { readdirSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { expandGlob, isGlob } from '../../shell/expandGlob';
import { readGit } from '../../shell/readArgs';
import { asNativePath, resolveIn } from '../../shell/Scope';
import {
  type FileEffect,
  isUnknown,
  type ProgramCall,
  type Trace,
  UNKNOWN,
  WHOLE_TREE,
} from '../../shell/Trace';
import { ancestorsOf, isWithin, posixRelative } from '../../support/paths';
import { realPathOf, statOf } from '../../support/realPath';
import { dangerOfGit, losesUnsavedWork } from '../guard/commands/git';
import { CACHE, isTemporary } from '../guard/places';

/** a file or a folder that a command may destroy */
export interface Target {
  /** from the top of the checkout, which is itself `.` */
  path: string;
  /** only what matches this wildcard, from the top, and all below it */
  pattern?: string;
  /** git itself overwrites only what it tracks */
  isTrackedOnly?: boolean;
  /** it is written to under names that are not known, and most often loses nothing */
  isGuess?: boolean;
  run?: ProgramCall;
}

const isByGit = ({ run }: FileEffect): boolean => run?.name === 'git';

const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true;

/** the files that copying one folder into another overwrites */
const collisionsOf = (source: string, target: string): string[] => {
  if (!isFolder(target)) return statOf(target) ? [target] : [];
  const names = isFolder(source) ? readdirSync(source).filter((name) => !CACHE.test(name)) : [];
  return names.flatMap((name) => collisionsOf(join(source, name), join(target, name)));
};

/** the paths that a change names outright, or by a wildcard in its last name */
const namedBy = (change: FileEffect, top: string): Target[] => {
  const { how, run, sources = [] } = change;
  const followLast = (how === 'write' && !isByGit(change) && run?.name !== 'mv') || change.path.endsWith('/');
  return expandGlob(asNativePath(change.path))
    .map((path) => resolve(realPathOf(path, { followLast })))
    .filter((path) => isWithin(path, top) && statOf(path))
    .flatMap((path) => {
      if (!isFolder(path) || change.isRecursive || isByGit(change)) return [path];
      const copied = sources.flatMap((source) => expandGlob(asNativePath(source.path)));
      const asFolder = copied.filter(
        (source) => !isGlob(sources[0]?.path ?? '') || source.endsWith(posix.basename(path)),
      );
      return asFolder.flatMap((source) => collisionsOf(source, path));
    })
    .map((path) => ({ path: posixRelative(top, path) }));
};

const NOT_LITERAL = /[\ufffc\ufffd?*]|\[[^\]/]*\]/g;

/** all that a path may come to stand for, below the last folder that it names outright */
const matchedBy = (change: FileEffect, { top, literal }: { top: string; literal: string }): Target[] => {
  const names = posix.resolve(change.path).split('/');
  const firstOpen = names.findIndex(
    (name, at) => at >= literal.split('/').length && name.search(NOT_LITERAL) >= 0,
  );
  const known = firstOpen < 0 ? names.length - 1 : firstOpen;
  const folder = resolve(realPathOf(asNativePath(`${names.slice(0, known).join('/')}/`)));
  const rest = `*${names.slice(known).join('/')}`.replace(NOT_LITERAL, '*').replace(/(?:\*\/?)+/g, '*');
  if (isWithin(folder, top)) {
    const path = posixRelative(top, folder);
    return [{ path, pattern: path === '.' ? rest : `${path}/${rest}` }];
  }
  // `mktemp` never names the project
  return isWithin(top, folder) && !isTemporary(join(folder, 'x'), top) ? [{ path: '.', pattern: rest }] : [];
};

const targetsOfChange = (change: FileEffect, { top, root }: { top: string; root: string }): Target[] => {
  const { path, how, run } = change;
  const isGuess = isUnknown(path) && how === 'write' && !isByGit(change);
  // a name that is put together, as in `log-$(date).txt`, is a new file's
  if (isGuess && posix.basename(path) !== UNKNOWN) return [];
  // the project's own path holds no wildcards, whatever its folders are called
  const literal = isWithin(posix.resolve(path), root) ? root : '';
  const isOpen =
    isUnknown(path) ||
    change.isAnyDepth ||
    path.endsWith(WHOLE_TREE) ||
    isGlob((isByGit(change) ? path : posix.dirname(path)).replace(literal, ''));
  const isTrackedOnly = isByGit(change) && !run?.args.includes('clean');
  return (isOpen ? matchedBy(change, { top, literal }) : namedBy(change, top)).map((target) => ({
    ...target,
    run,
    isTrackedOnly,
    isGuess,
  }));
};

const destroys = (change: FileEffect): boolean =>
  !change.isRemote &&
  !change.isEdit &&
  !change.keepsExisting &&
  (change.how !== 'move' || (isByGit(change) && !change.run?.args.includes('mv')));

/** a mirror deletes hidden files too, and so does `*` in some shells */
const withHidden = (change: FileEffect, { globsHidden }: Trace): FileEffect[] => {
  const path = change.path.replace(/\/(\*[^/]*)$/, '/.$1');
  const takesHidden = globsHidden || /^(?:rsync|robocopy)$/.test(change.run?.name ?? '');
  return takesHidden && path !== change.path ? [change, { ...change, path }] : [change];
};

/** in `mv notes old && rm -r old`, it is `notes` that is lost */
const movedAndDeleted = ({ changes }: Trace): FileEffect[] => {
  const deletedLater = new Map<string, FileEffect>();
  return changes.toReversed().flatMap((change) => {
    const path = posix.resolve(change.path);
    if (change.how === 'delete') deletedLater.set(path.replace(/\/\*$/, ''), change);
    if (change.how !== 'write' || change.run?.name !== 'mv') return [];
    const [deletion] = ancestorsOf(path).flatMap((folder) => deletedLater.get(folder) ?? []);
    return deletion
      ? (change.sources ?? []).map((source) => ({ ...deletion, path: source.path, isRecursive: true }))
      : [];
  });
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
    ...[...trace.changes, ...movedAndDeleted(trace)]
      .filter(destroys)
      .flatMap((change) => withHidden(change, trace))
      .flatMap((change) => targetsOfChange(change, { top, root: trace.root })),
    ...trace.runs.flatMap((run) => targetsOfGit(run, trace, top)),
  ].filter(
    ({ path, pattern = path }) => !CACHE.test(pattern.replaceAll('*', 'x/')) && !pattern.startsWith('.git/'),
  );
