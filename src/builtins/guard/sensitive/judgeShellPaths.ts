import { posix } from 'node:path';
import { isIgnored } from '../../../git/unsaved';
import { expandGlob, isGlob, matchesGlob } from '../../../shell/expandGlob';
import { readArgs, readGit } from '../../../shell/readArgs';
import { asNativePath, resolveIn } from '../../../shell/Scope';
import { type FileEffect, isUnknown, type ProgramCall, type Source, type Trace } from '../../../shell/Trace';
import { isWithin } from '../../../support/paths';
import { statOf } from '../../../support/realPath';
import type { AllowList } from '../allowList';
import type { Finding } from '../defineGuard';
import { SECRET_NAME } from '../routine';
import { type Access, judgePath } from './judgePath';
import { isTemplate, secretKindOf } from './kinds';

/** A path that only running the command would tell, or one on another machine, may well hold a file. */
const isKnownAbsent = (path: string, root: string): boolean =>
  !isUnknown(path) &&
  !isGlob(path) &&
  !statOf(asNativePath(path)) &&
  (isWithin(path, root) || Boolean(statOf(asNativePath(posix.dirname(path)))));

/** `cp .env.example .env` is how a project is set up, and loses nothing where there is no `.env` yet. */
const startsFromTemplate = ({ path, run, sources = [], keepsExisting }: FileEffect, root: string): boolean =>
  run?.name === 'cp' &&
  sources.length > 0 &&
  sources.every((source) => isTemplate(source.path)) &&
  (keepsExisting || isKnownAbsent(path, root));

/** A backup of `.env`, or its copy in a new worktree, replaces nothing, and is as well guarded by its name. */
const isNewEnvironmentCopy = ({ path, run, sources = [], isRemote }: FileEffect, root: string): boolean =>
  run?.name === 'cp' &&
  !isRemote &&
  sources.every((source) => isWithin(source.path, root)) &&
  [{ path }, ...sources].every((file) => secretKindOf(asNativePath(file.path)) === 'an environment file') &&
  isKnownAbsent(path, root);

const filesIn = (folder: string): string[] =>
  ['*', '.*'].flatMap((glob) => expandGlob(`${folder}/${glob}`).slice(1));

/** An earlier step of the command may write a file, but there is none to read in a folder that is not there. */
const isInAbsentFolder = ({ path, isRemote }: Source): boolean =>
  !isRemote &&
  !/[\ufffc\ufffd*?[]|\/(?:\.(?:ssh|aws|kube|docker|config)|Keychains)\//.test(path) &&
  !statOf(asNativePath(posix.dirname(path)));

type Use = Pick<Source, 'path' | 'search' | 'isRemote'>;

/** Lists the files that a source would show. In a folder, only those that lie right in it count. */
const filesOf = (source: Source): Use[] => {
  if (isInAbsentFolder(source)) return [];
  const { except, search } = source;
  const named = expandGlob(asNativePath(source.path));
  // A wildcard stands for the files that it matches, if it matches any.
  const paths = named.length > 1 ? named.slice(1) : named;
  const inFolder = (folder: string): string[] =>
    // Most searches of a folder are about code, so only one for a secret's name counts.
    search && !search.isInverted && SECRET_NAME.test(search.pattern)
      ? filesIn(folder).filter(
          (file) => secretKindOf(file) && !except?.some((glob) => matchesGlob(glob, posix.basename(file))),
        )
      : [];
  return paths
    .flatMap((path) => (except && statOf(path)?.isDirectory() ? inFolder(path) : [path]))
    .map((path) => ({ ...source, path }));
};

/** `git add` takes an ignored file only by force. By name, it takes a secret file that nobody has ignored. */
const stagedBy = ({ name, args, cwd }: ProgramCall): string[] => {
  const git = name === 'git' ? readGit(args) : undefined;
  if (git?.verb !== 'add') return [];
  const { operands, has } = readArgs(git.rest);
  if (has('n dry-run')) return [];
  const paths = (operands.length === 0 && has('A all') ? ['.'] : operands).map((path) =>
    asNativePath(resolveIn(resolveIn(cwd, git.folder), path)),
  );
  return has('f force')
    ? paths.flatMap((path) => [...expandGlob(path), ...filesIn(path)])
    : paths.filter((path) => !isGlob(path));
};

/** .what = Refuses a command that changes a sensitive file, or lets its text out. */
export const judgeShellPaths = async (
  { trace, allow }: { trace: Trace; allow: AllowList },
  root: string,
): Promise<Finding | undefined> => {
  const judgeAll = async (uses: (Use | string)[], access: Access): Promise<Finding | undefined> => {
    for (const each of new Set(uses)) {
      const use = typeof each === 'string' ? { path: each } : each;
      const finding = await judgePath({ ...use, access, allow }, root);
      if (finding) return finding;
    }
    return undefined;
  };

  // A file that the command itself has started from a template holds nothing of the user's.
  const started = new Set<string>();
  for (const change of trace.changes) {
    const path = asNativePath(posix.resolve(change.path));
    // `ssh-keyscan host >> known_hosts` adds only a public key.
    if (
      change.isEdit &&
      !change.run &&
      posix.basename(change.path) === 'known_hosts' &&
      !change.sources?.length
    )
      continue;
    if (startsFromTemplate(change, trace.root)) {
      if (isKnownAbsent(change.path, trace.root)) started.add(path);
      continue;
    }
    const access = change.how === 'write' ? 'change' : 'remove';
    const isNew = started.has(path) || isNewEnvironmentCopy(change, trace.root);
    const changed = await judgeAll(isNew ? [] : expandGlob(asNativePath(change.path)), access);
    if (changed) return changed;
    // `host:path` is on another machine.
    if (change.isRemote || !isWithin(path, root) || posix.relative(trace.root, change.path).includes(':'))
      continue;
    const copied = await judgeAll((change.sources ?? []).flatMap(filesOf), 'copy');
    if (copied && !(await isIgnored({ cwd: root, path }))) return copied;
  }
  return (
    (await judgeAll(trace.printed.flatMap(filesOf), 'read')) ??
    (await judgeAll(trace.sent.flatMap(filesOf), 'upload')) ??
    (await judgeAll(trace.runs.flatMap(stagedBy), 'stage'))
  );
};
