import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { isIgnored } from '../../../git/unsaved';
import { expandGlob, isGlob, matchesGlob } from '../../../shell/expandGlob';
import { readArgs, readGit } from '../../../shell/readArgs';
import { asNativePath, resolveIn } from '../../../shell/Scope';
import { type FileEffect, isUnknown, type ProgramCall, type Source, type Trace } from '../../../shell/Trace';
import { isWithin } from '../../../support/paths';
import { statOf } from '../../../support/realPath';
import type { AllowList } from '../allowList';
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

const MAX_SEARCHED_BYTES = 2 ** 16;

/** Tells whether a search, such as `grep PORT .env`, would print a secret. A regular expression may match anything. */
const findsSecret = (path: string, { search = '.', except }: Source): boolean => {
  const names = search
    .replace('(export )?', '')
    .split(/\\?\|/)
    .map((name) => name.replace(/^\^?\(?|\)?=?$/g, '').toLowerCase());
  if (!names.every((name) => /^[\w-]+$/.test(name))) return !except;
  const isNamed = SECRET_NAME.test(search);
  if (isNamed !== Boolean(except)) return isNamed;
  const stat = statOf(path);
  const lines =
    stat?.isFile() && stat.size < MAX_SEARCHED_BYTES
      ? readFileSync(path, 'utf8').toLowerCase().split('\n')
      : [];
  return lines.some(
    (line) => line[0] !== '#' && names.some((name) => line.includes(name)) && SECRET_NAME.test(line),
  );
};

const filesIn = (folder: string): string[] =>
  ['*', '.*'].flatMap((glob) => expandGlob(`${folder}/${glob}`).slice(1));

/** An earlier step of the command may write a file, but there is none to read in a folder that is not there. */
const isInAbsentFolder = ({ path, isRemote }: Source): boolean =>
  !isRemote &&
  !/[\ufffc\ufffd*?[]|\/\.(?:ssh|aws|kube|docker|config)\//.test(path) &&
  !statOf(asNativePath(posix.dirname(path)));

/** Lists the secret files that a source would show. In a folder, only those that lie right in it count. */
const secretFilesOf = (source: Source): string[] => {
  if (isInAbsentFolder(source)) return [];
  const { except } = source;
  const named = expandGlob(asNativePath(source.path));
  // A wildcard stands for the files that it matches, if it matches any.
  const paths = named.length > 1 ? named.slice(1) : named;
  return paths.flatMap((path) => {
    if (!except || !statOf(path)?.isDirectory())
      return source.search === undefined ||
        (secretKindOf(path) && findsSecret(path, { ...source, except: undefined }))
        ? [path]
        : [];
    return filesIn(path).filter(
      (file) =>
        secretKindOf(file) &&
        !except.some((glob) => matchesGlob(glob, posix.basename(file))) &&
        findsSecret(file, source),
    );
  });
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

/** .what = Gives the reason to refuse a command that changes a sensitive file, or lets its text out. */
export const judgeShellPaths = async (
  { trace, allow }: { trace: Trace; allow: AllowList },
  root: string,
): Promise<string | undefined> => {
  const judgeAll = async (paths: string[], access: Access): Promise<string | undefined> => {
    for (const path of new Set(paths)) {
      const reason = await judgePath({ path, access, allow }, root);
      if (reason) return reason;
    }
    return undefined;
  };

  for (const change of trace.changes.filter((change) => !startsFromTemplate(change, trace.root))) {
    const path = asNativePath(posix.resolve(change.path));
    const changed = await judgeAll(
      expandGlob(asNativePath(change.path)),
      change.how === 'write' ? 'change' : 'remove',
    );
    if (changed) return changed;
    // `host:path` is on another machine.
    if (change.isRemote || !isWithin(path, root) || posix.relative(trace.root, change.path).includes(':'))
      continue;
    const copied = await judgeAll((change.sources ?? []).flatMap(secretFilesOf), 'copy');
    if (copied && !(await isIgnored({ cwd: root, path }))) return copied;
  }
  return (
    (await judgeAll(trace.printed.flatMap(secretFilesOf), 'read')) ??
    (await judgeAll(trace.runs.flatMap(stagedBy), 'stage'))
  );
};
