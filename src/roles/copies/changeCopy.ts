import { isUtf8 } from 'node:buffer';
import { isInputError } from '../../domain/errors';
import type { PlanPart } from '../../domain/Plan';
import { drift, notice, type Problem } from '../../domain/Problem';
import { COPIES_FOLDER, ORIGIN_FILE } from '../../domain/RoleCopy';
import type { FileChange, Snapshot } from '../../domain/Snapshot';
import { eolOf } from '../../support/text';
import { describeEdits, listCopyNames, type RoleCopy, readCopy } from './readCopy';

/** Reports name a copy's folder in place of its files, as they do for the runtime. */
export const changeCopiedFile = (path: string, before?: Buffer, after?: Buffer): FileChange => {
  const encoding = [before, after].some((bytes) => bytes && !isUtf8(bytes)) ? 'base64' : undefined;
  const [old = null, next = null] = [before?.toString(encoding), after?.toString(encoding)];
  return { path, before: old, after: next, encoding, isGenerated: true };
};

/** Prettier has no way to be turned away from inside a folder, so this line goes into the project's own list. */
export const PRETTIER_LINE = { path: '.prettierignore', line: `${COPIES_FOLDER}/` };

export const addLines = async (snapshot: Snapshot, path: string, lines: string[]): Promise<FileChange[]> => {
  const before = await snapshot.read(path);
  const present = (before ?? '').split('\n').map((line) => line.trim());
  const eol = eolOf(before);
  const added = lines.flatMap((line) => (present.includes(line) ? [] : line + eol)).join('');
  const kept = before && !before.endsWith('\n') ? before + eol : (before ?? '');
  return added ? [{ path, before, after: kept + added }] : [];
};

const removeLines = async (snapshot: Snapshot, path: string, lines: string[]): Promise<FileChange[]> => {
  const before = await snapshot.read(path);
  const kept = (before ?? '').split(/(?<=\n)/).filter((line) => !lines.includes(line.trim()));
  const after = kept.join('');
  return before && after !== before ? [{ path, before, after: after || null }] : [];
};

/** These lines of the project's .gitignore overrule a pattern that covers a copy's whole folder. */
export const GIT_LINES = [`!/${COPIES_FOLDER}/`, `!/${COPIES_FOLDER}/*/`];

/** A record that cannot be read stops only `add` and `update`. Elsewhere its copy is left alone. */
const readCopies = async (snapshot: Snapshot, names: string[]): Promise<(RoleCopy | Problem)[]> => {
  const copies = names.map((name) =>
    readCopy({ snapshot, name }).catch((error: unknown) => {
      if (!isInputError(error) || error.code === 'git-failed') throw error;
      return notice('copy-edited', `${error.message}, so this copy is neither updated nor removed`, error);
    }),
  );
  return (await Promise.all(copies)).filter((copy) => copy !== null);
};

/** Gives a notice for each of these copies that differs from its source. */
export const noticeEditedCopies = async (snapshot: Snapshot, names: string[]): Promise<Problem[]> =>
  (await readCopies(snapshot, names)).flatMap((copy) => {
    if (!('origin' in copy)) return copy;
    const message = `${describeEdits(copy)}, so \`update\` stops at it. To keep it as your own role, delete its ${ORIGIN_FILE}.`;
    return copy.edited.length > 0 ? notice('copy-edited', message) : [];
  });

/** Removes the copies that the settings no longer name. An edited one stays, since it holds someone's work. */
export const planCopyRemoval = async (input: {
  snapshot: Snapshot;
  names: string[];
  isRemovable?(name: string): boolean;
}): Promise<PlanPart> => {
  const { snapshot, isRemovable = () => true } = input;
  const plan: PlanPart = { findings: [], notices: [], changes: [] };
  for (const copy of await readCopies(snapshot, input.names)) {
    if (!('origin' in copy)) plan.notices.push(copy);
    else if (copy.edited.length > 0)
      plan.notices.push(notice('copy-edited', `${describeEdits(copy)}, so it stays, with its hooks unbound`));
    else if (!isRemovable(copy.name)) {
      const message = `"roles" does not name ./${copy.folder}, so its hooks are not bound. Name it, or delete it.`;
      plan.notices.push(notice('copy-unnamed', message));
    } else {
      const message = 'is the copy of a role that the settings no longer name';
      plan.findings.push(drift('copy-unneeded', { file: `${copy.folder}/${ORIGIN_FILE}`, message }));
      for (const [path, bytes] of copy.files)
        plan.changes.push(changeCopiedFile(`${copy.folder}/${path}`, bytes));
    }
  }
  if (plan.findings.length > 0 && plan.findings.length === (await listCopyNames(snapshot)).length)
    plan.changes.push(
      ...(await removeLines(snapshot, PRETTIER_LINE.path, [PRETTIER_LINE.line])),
      ...(await removeLines(snapshot, '.gitignore', GIT_LINES)),
    );
  return plan;
};
