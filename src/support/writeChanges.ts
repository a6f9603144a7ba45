import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, InputError, isInputError, messageOf } from '../domain/errors';
import type { FileChange } from '../domain/Snapshot';
import { boundaryOf, resolveInside } from './folder';
import { isRunning } from './isRunning';
import { ancestorsOf } from './paths';

const DRAFT_SUFFIX = /\.rhachet-hooks-(\d+)\.tmp$/;

const FIX_OF_CODE: Record<string, string> = {
  ENOSPC: 'free some disk space',
  EDQUOT: 'free some disk space',
  EFBIG: 'raise the limit on file size',
};

/** the drafts of a run that was killed */
const removeLeftovers = (target: string): void => {
  for (const name of fs.readdirSync(dirname(target))) {
    const pid = name.startsWith(basename(target)) && DRAFT_SUFFIX.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) fs.rmSync(join(dirname(target), name), { force: true });
  }
};

const writeDraft = (input: { change: FileChange; target: string; draft: string }): void => {
  const { change, target, draft } = input;
  const present = fs.statSync(target, { throwIfNoEntry: false });
  // a rename would get past the mark, which is there for a reason
  if (present && (present.mode & 0o200) === 0)
    throw new InputError('the file is read-only', {
      file: change.path,
      fix: 'make it writable, as with `chmod u+w`',
    });
  if (change.after === null) return;

  fs.mkdirSync(dirname(target), { recursive: true });
  removeLeftovers(target);
  fs.rmSync(draft, { force: true });
  fs.writeFileSync(draft, change.after, {
    mode: present?.mode ?? (change.executable ? 0o777 : 0o666),
    flag: 'wx',
    flush: true,
  });
  if (!present) return;
  // the umask has had its say on the new file, and root would become its owner
  fs.chmodSync(draft, present.mode);
  if (process.getuid?.() === 0) fs.chownSync(draft, present.uid, present.gid);
};

/** another sync may have written the same text, but anything else is someone's edit */
const refuseIfEdited = ({ change, target }: { change: FileChange; target: string }): void => {
  const now = fs.existsSync(target) ? fs.readFileSync(target, 'utf8') : null;
  if (now !== change.before && now !== change.after)
    throw new InputError('the file changed while it was being synced', {
      file: change.path,
      fix: 'run the command again',
    });
};

/** an empty `.opencode/` would pass for that agent's config */
const removeNewFolders = (folders: string[]): void => {
  for (const folder of [...new Set(folders)].sort().reverse())
    if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
};

const remove = (root: string, path: string): void => {
  fs.rmSync(resolve(root, path), { force: true });
  const folder = dirname(resolve(root, path));
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && fs.readdirSync(folder).length === 0)
    fs.rmdirSync(folder);
};

/**
 * .what = writes a plan's files into the folder, through symlinks that stay in the repository
 * .why = all drafts are written before any takes its file's place, so a full disk or a refusal changes nothing
 */
export const writeChanges = ({ root, changes }: { root: string; changes: FileChange[] }): void => {
  const boundary = boundaryOf(root);
  const writes: { change: FileChange; target: string; draft: string }[] = [];
  const newFolders: string[] = [];
  let file: string | undefined;
  try {
    for (const change of changes) {
      file = change.path;
      const target = resolveInside({ root, boundary, path: change.path });
      if (writes.some((write) => write.target === target))
        throw new InputError("it is a link to another agent's config, and each needs its own entries", {
          file,
          fix: 'make it a file of its own',
        });
      const write = { change, target, draft: `${target}.rhachet-hooks-${process.pid}.tmp` };
      writes.push(write);
      newFolders.push(...ancestorsOf(dirname(target)).filter((folder) => !fs.existsSync(folder)));
      writeDraft(write);
    }
    writes.forEach(refuseIfEdited);
    for (const { change, target, draft } of writes) {
      file = change.path;
      if (change.after === null) remove(root, change.path);
      else fs.renameSync(draft, target);
    }
  } catch (error) {
    for (const { draft } of writes) if (fs.existsSync(draft)) fs.rmSync(draft);
    removeNewFolders(newFolders);
    if (isInputError(error)) throw error;
    const fix = FIX_OF_CODE[codeOf(error) ?? ''] ?? 'check the permissions of the file and its folder';
    throw new InputError(`it cannot be written: ${messageOf(error)}`, { file, fix });
  }
};
