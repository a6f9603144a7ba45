import { basename, join, resolve } from 'node:path';
import type { HookEventOf } from '../../../domain/HookEvent';
import { LOCK_FILE, RUNTIME_FOLDER } from '../../../domain/Lock';
import { isWithin } from '../../../support/paths';
import { realPathOf } from '../../../support/realPath';
import { findUserFolder } from '../../../support/stateFolder';
import { currentTextOf } from '../currentTextOf';
import type { Finding } from '../defineGuard';
import { isTemporary } from '../places';
import { SETTINGS_PATH } from '../routine';
import { applyEdit, loosens } from './loosening';

const question = (does: string, rule: string): Finding => ({
  blocked: true,
  ask: true,
  rule,
  reason: `This call ${does}, which is for the user to decide.`,
});

export const LOOSENS = question('switches hooks off or loosens a guard', 'loosens a guard');
const CHANGES_OWN_FILES = question("changes the guards' own files", "changes the guards' own files");

/** `sync` and `allow` write these files, and nobody edits them by hand. */
const isOwnFile = (path: string, root: string): boolean =>
  [join(root, RUNTIME_FOLDER), join(root, LOCK_FILE), findUserFolder(root)].some((own) =>
    isWithin(path, realPathOf(own)),
  );

/** A project that a test sets up, in a temporary folder or among fixtures, guards nobody. */
const isSettingsFile = (path: string, root: string): boolean =>
  SETTINGS_PATH.test(path) &&
  /(?:\.(?:jsonc?|toml)|\.config\.[cm]?[jt]s|PreToolUse(?:\.ps1)?)$/.test(path) &&
  !isTemporary(path, root) &&
  !/[\\/](?:_*fixtures?_*|testdata|examples?|node_modules)[\\/]/.test(path.replace(realPathOf(root), ''));

/** .what = Gives the question about a change that loosens a guard. `textAfter` gives the file's new text. */
export const judgeChange = (
  input: { path: string; textAfter: (before: string) => string },
  root: string,
): Finding | undefined => {
  const path = realPathOf(input.path);
  if (isOwnFile(path, root)) return CHANGES_OWN_FILES;
  if (!isSettingsFile(path, root) && !isSettingsFile(input.path, root)) return undefined;
  const before = currentTextOf(path);
  const isCode = basename(path).includes('.config.');
  return loosens({ before, after: input.textAfter(before), isCode }) ? LOOSENS : undefined;
};

export const judgeFileSettings = (
  event: HookEventOf<'file:write' | 'file:edit' | 'file:delete'>,
  root: string,
): Finding | undefined => {
  const textAfter = (before: string): string => {
    if (event.type !== 'file:edit') return event.type === 'file:write' ? event.content : '';
    return applyEdit({ before, removed: event.oldContent, added: event.newContent });
  };
  return judgeChange({ path: resolve(root, event.path), textAfter }, root);
};
