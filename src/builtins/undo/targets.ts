import { readdirSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { expandGlob, isGlob } from '../../shell/expandGlob';
import { readArgs, readGit } from '../../shell/readArgs';
import { asNativePath, resolveIn } from '../../shell/Scope';
import { type FileEffect, isUnknown, type ProgramCall, type Trace, WHOLE_TREE } from '../../shell/Trace';
import { ancestorsOf, isWithin, posixRelative } from '../../support/paths';
import { realPathOf, statOf } from '../../support/realPath';
import { dangerOfGit, losesUnsavedWork } from '../guard/commands/git';
import { CACHE } from '../guard/places';

/** This is a file or a folder that a call may destroy. */
export interface Target {
  /** It leads from the top of the checkout, which is itself `.`. */
  path: string;
  /** Only what matches this wildcard from the top is destroyed, with all below it. */
  pattern?: string;
  /** Most of git's commands overwrite only what it tracks. */
  isTrackedOnly?: boolean;
  run?: ProgramCall;
}

const isByGit = ({ run }: FileEffect): boolean => run?.name === 'git';

const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true;

/** Gives the files that copying one folder into another overwrites. */
const collisionsOf = (source: string, target: string): string[] => {
  if (!isFolder(target)) return statOf(target) ? [target] : [];
  const names = isFolder(source) ? readdirSync(source).filter((name) => !CACHE.test(name)) : [];
  return names.flatMap((name) => collisionsOf(join(source, name), join(target, name)));
};

/** Gives the paths that a change names outright, or by a wildcard in its last name. */
const namedBy = (change: FileEffect, top: string): Target[] => {
  const { how, run, sources = [] } = change;
  const followLast = (how === 'write' && !isByGit(change) && run?.name !== 'mv') || change.path.endsWith('/');
  return (
    expandGlob(asNativePath(change.path))
      .map((path) => resolve(realPathOf(path, { followLast })))
      // Deleting a folder above the checkout takes all of it.
      .map((path) => (how === 'delete' && change.isRecursive && isWithin(top, path) ? top : path))
      .filter((path) => isWithin(path, top) && statOf(path))
      .flatMap((path) => {
        if (!isFolder(path) || change.isRecursive || isByGit(change)) return [path];
        const copied = sources.flatMap((source) => expandGlob(asNativePath(source.path)));
        const asFolder = copied.filter(
          (source) => !isGlob(sources[0]?.path ?? '') || source.endsWith(posix.basename(path)),
        );
        return asFolder.flatMap((source) => collisionsOf(source, path));
      })
      .map((path) => ({ path: posixRelative(top, path) }))
  );
};

const NOT_LITERAL = /[\ufffc\ufffd?*]|\[[^\]/]*\]/g;

/** Gives all that a wildcard may match, below the last folder that its path names outright. */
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
  return isWithin(top, folder) ? [{ path: '.', pattern: rest }] : [];
};

const targetsOfChange = (change: FileEffect, { top, root }: { top: string; root: string }): Target[] => {
  const { path, run } = change;
  // A path that is known only at run time is left to `catchUp`. Git, though, can touch only the edited files.
  if (isUnknown(path) && !isByGit(change)) return [];
  // The project's own path holds no wildcards, whatever its folders are called.
  const literal = isWithin(posix.resolve(path), root) ? root : '';
  const isOpen =
    isUnknown(path) ||
    change.isAnyDepth ||
    path.endsWith(WHOLE_TREE) ||
    isGlob((isByGit(change) ? path : posix.dirname(path)).replace(literal, ''));
  const isTrackedOnly = isByGit(change) && !run?.args.some((arg) => arg === 'clean' || arg === 'mv');
  return (isOpen ? matchedBy(change, { top, literal }) : namedBy(change, top)).map((target) => ({
    ...target,
    run,
    isTrackedOnly,
  }));
};

const destroys = (change: FileEffect): boolean =>
  !change.isRemote &&
  !change.isEdit &&
  !change.keepsExisting &&
  (change.how !== 'move' || (isByGit(change) && !change.run?.args.includes('mv')));

/** A mirror deletes hidden files too, and so does `*` in some shells. */
const withHidden = (change: FileEffect, { globsHidden }: Trace): FileEffect[] => {
  const path = change.path.replace(/\/(\*[^/]*)$/, '/.$1');
  const takesHidden = globsHidden || /^(?:rsync|robocopy)$/.test(change.run?.name ?? '');
  return takesHidden && path !== change.path ? [change, { ...change, path }] : [change];
};

/** In `mv notes old && rm -r old`, it is `notes` that is lost. */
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

/** Git takes a worktree by its path, or by the end of it. It removes the ignored files there without a word. */
const removedWorktrees = ({ name, args, cwd, isRemote }: ProgramCall, checkouts: string[]): FileEffect[] => {
  const { verb, rest, folder } = readGit(name === 'git' && !isRemote ? args : []);
  const [action, word = ''] = readArgs(rest).operands;
  if (verb !== 'worktree' || action !== 'remove') return [];
  const named = checkouts.filter((checkout) => checkout.replaceAll('\\', '/').endsWith(`/${word}`));
  return [resolveIn(resolveIn(cwd, folder), word), ...named].map((path) => ({
    path,
    how: 'delete',
    isRecursive: true,
  }));
};

/** Gives the targets of a git command that discards work without naming it. */
const targetsOfGit = (run: ProgramCall, trace: Trace, top: string): Target[] => {
  const lost = run.isRemote ? undefined : losesUnsavedWork(dangerOfGit(run, trace));
  if (!lost || readGit(run.args).verb === 'worktree') return [];
  const folder = realPathOf(asNativePath(resolveIn(run.cwd, readGit(run.args).folder)));
  if (!isWithin(folder, top)) return [];
  return [
    lost === 'edited' ? { path: '.', isTrackedOnly: true, run } : { path: posixRelative(top, folder), run },
  ];
};

/** .what = Gives what a command is seen to delete or overwrite in `top`, which is one of the repository's checkouts. */
export const targetsOf = ({
  trace,
  top,
  checkouts,
}: {
  trace: Trace;
  top: string;
  checkouts: string[];
}): Target[] =>
  [
    ...[
      ...trace.changes,
      ...movedAndDeleted(trace),
      ...trace.runs.flatMap((run) => removedWorktrees(run, checkouts)),
    ]
      .filter(destroys)
      .flatMap((change) => withHidden(change, trace))
      .flatMap((change) => targetsOfChange(change, { top, root: trace.root })),
    ...trace.runs.flatMap((run) => targetsOfGit(run, trace, top)),
  ].filter(
    ({ path, pattern = path }) => !CACHE.test(pattern.replaceAll('*', 'x/')) && !pattern.startsWith('.git/'),
  );
