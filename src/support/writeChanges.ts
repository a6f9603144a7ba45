import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { codeOf, InputError, isInputError, messageOf } from '../domain/errors';
import type { FileChange } from '../domain/Snapshot';
import { boundaryOf, resolveInside } from './folder';
import { isRunning } from './isRunning';
import { ancestorsOf } from './paths';
import { DRAFT_SUFFIX, type Draft, writeDraft } from './writeAtomically';

export interface WritableChange extends FileChange {
  /** It is one of git's own hook scripts. Only those may lie outside the repository's files. */
  isPlainHook?: boolean;
}

const FIX_OF_CODE: Record<string, string> = {
  ENOSPC: 'free some disk space',
  EDQUOT: 'free some disk space',
  EFBIG: 'raise the limit on file size',
};

/** Makes a folder or, in one that is there, removes the drafts of a run that was killed. */
const prepareFolder = (folder: string): void => {
  fs.mkdirSync(folder, { recursive: true });
  for (const name of fs.readdirSync(folder)) {
    const pid = DRAFT_SUFFIX.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) fs.rmSync(join(folder, name), { force: true });
  }
};

/** A plan cannot see run bits, so it also lists the files whose texts stay. */
const isAsPlanned = (
  { before, after, executable = false, isModeExact }: FileChange,
  target: string,
): boolean => {
  const present = isModeExact && before === after && fs.statSync(target, { throwIfNoEntry: false });
  return present ? Boolean(present.mode & 0o100) === executable : false;
};

const draftChange = (change: FileChange, target: string): Draft | undefined => {
  const present = fs.statSync(target, { throwIfNoEntry: false });
  // A rename would ignore the missing permission.
  if (present && (present.mode & 0o200) === 0)
    throw new InputError('the file is read-only', {
      file: change.path,
      fix: 'make it writable, as with `chmod u+w`',
    });
  if (change.after === null) return undefined;

  const mode = change.executable ? 0o777 : 0o666;
  return writeDraft(target, Buffer.from(change.after, change.encoding), {
    mode,
    keepMode: !change.isModeExact,
    // To wait for the disk is slow, and a power cut can cost nothing where a copy is new.
    flush: Boolean(present) || !change.isGenerated,
  });
};

/**
 * Another sync may have written the same text. Any other difference is someone's edit, which is kept unless
 * the file is generated.
 */
const refuseIfEdited = ({ change, target }: { change: FileChange; target: string }): void => {
  if (change.isGenerated) return;
  const now = fs.existsSync(target) ? fs.readFileSync(target, 'utf8') : null;
  if (now !== change.before && now !== change.after)
    throw new InputError('the file changed while it was being synced', {
      file: change.path,
      fix: 'run the command again',
    });
};

/** An empty `.opencode/` would pass for that agent's config. */
const removeNewFolders = (folders: string[]): void => {
  for (const folder of [...new Set(folders)].sort().reverse())
    if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
};

/** Removes a file, and the folders that this leaves empty. */
const remove = (root: string, path: string): void => {
  const file = resolve(root, path);
  fs.rmSync(file, { force: true });
  for (const folder of ancestorsOf(dirname(file))) {
    const isFolder = fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
    if (folder === root || !isFolder || fs.readdirSync(folder).length > 0) return;
    fs.rmdirSync(folder);
  }
};

/**
 * Writes a plan's files into the folder, through symlinks that stay in the repository. All drafts are written
 * before any takes its file's place, so a full disk or a refusal changes nothing.
 */
export const writeChanges = ({ root, changes }: { root: string; changes: WritableChange[] }): void => {
  const boundary = boundaryOf(root);
  const writes: { change: FileChange; target: string; draft?: Draft }[] = [];
  const [targets, folders] = [new Set<string>(), new Set<string>()];
  const newFolders: string[] = [];
  let file: string | undefined;
  try {
    for (const change of changes) {
      file = change.path;
      const target = change.isPlainHook
        ? resolve(root, change.path)
        : resolveInside({ root, boundary, path: change.path });
      if (targets.has(target))
        throw new InputError("it is a link to another agent's config, and each needs its own entries", {
          file,
          fix: 'make it a file of its own',
        });
      targets.add(target);
      if (isAsPlanned(change, target)) continue;
      const folder = dirname(target);
      if (change.after !== null && !folders.has(folder)) {
        folders.add(folder);
        newFolders.push(...ancestorsOf(folder).filter((each) => !fs.existsSync(each)));
        prepareFolder(folder);
      }
      writes.push({ change, target, draft: draftChange(change, target) });
    }
    writes.forEach(refuseIfEdited);
    for (const { change, draft } of writes) {
      file = change.path;
      if (draft) draft.commit();
      else remove(root, change.path);
    }
  } catch (error) {
    for (const { draft } of writes) draft?.discard();
    removeNewFolders(newFolders);
    if (isInputError(error)) throw error;
    const fix = FIX_OF_CODE[codeOf(error) ?? ''] ?? 'check the permissions of the file and its folder';
    throw new InputError(`it cannot be written: ${messageOf(error)}`, { file, fix });
  }
};
