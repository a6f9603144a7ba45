import { join } from 'node:path';
import type { ExitCode } from '../cli/parseFlags';
import { describeError, InputError, isInputError } from '../domain/errors';
import type { GitSnapshot } from '../git/openGitSnapshot';
import { listStaged, listUnstaged } from '../git/spawnGit';
import { detectBrains } from '../hooks-sync/chooseBrains';
import { readConfigs } from '../hooks-sync/readConfigs';
import { LOCKFILE_NAMES } from '../roles/install/lockfiles';
import { isRoleFileName, listNamedRoles } from '../roles/namedRoles';
import { type ProjectSettings, readSettings } from '../roles/readSettings';
import { openFolder } from '../support/folder';
import { ancestorsInRepoOf, posixRelative } from '../support/paths';
import { print } from '../support/print';
import { writeChanges } from '../support/writeChanges';
import { describeLocalChange } from './fixCommit';
import { type PendingCommit, warn } from './PendingCommit';
import { planCommit } from './planCommit';

/** where every agent's config is ignored or untracked, the commit cannot drift, and only the folder is kept current */
const syncLocalConfigs = async ({ snapshot: index, flags }: PendingCommit): Promise<0> => {
  if (flags.check) return 0;
  const folder = openFolder(index);
  const snapshot: GitSnapshot = {
    ...index,
    read: async (path) => (await index.read(path)) ?? folder.read(path),
    list: folder.list,
  };
  const { plan } = await planCommit({ snapshot, flags });
  const places = await Promise.all(plan.changes.map(({ path }) => index.locate(path)));
  const changes = plan.changes.filter((_change, at) => !places[at]?.entry);
  writeChanges({ root: index.root, changes });
  print(changes.map(describeLocalChange).join(''));
  return 0;
};

/** an error may have ended the survey early, so what it read is not all that counts */
const touchesHooks = async (
  { snapshot, flags }: PendingCommit,
  project: ProjectSettings | null,
): Promise<boolean> => {
  const { root, top } = snapshot;
  const files = [
    ...snapshot.asked().files.map((file) => join(root, file)),
    ...(project ? listNamedRoles({ ...project, flag: flags.roles }) : []).flatMap(({ name }) =>
      isRoleFileName(name) ? join(root, name) : [],
    ),
    ...(ancestorsInRepoOf(root) ?? []).flatMap((folder) => LOCKFILE_NAMES.map((name) => join(folder, name))),
  ];
  const targets = await Promise.all(
    files.map((file) => snapshot.locate(posixRelative(root, file)).catch(() => null)),
  );
  const staged = new Set(await listStaged({ top }));
  return files.some(
    (file, index) => staged.has(posixRelative(top, file)) || staged.has(targets[index]?.path ?? ''),
  );
};

const holdsNoBrain = async (
  { snapshot, flags }: PendingCommit,
  project: ProjectSettings | null,
): Promise<boolean> =>
  project !== null &&
  project.settingsAt.document.original !== null &&
  !flags.brains &&
  !project.settings.brains?.length &&
  detectBrains(await readConfigs({ snapshot })).length === 0;

/** an error is about the staged text, so the folder may hold its fix already, as after a half-staged upgrade */
const suggestStaging = async ({
  snapshot,
  inputError,
}: PendingCommit & { inputError: InputError }): Promise<InputError> => {
  const { root, top } = snapshot;
  if (!inputError.mend || inputError.code === 'unstaged') return inputError;
  const paths = snapshot
    .asked()
    .files.filter((file) => describeError(inputError).includes(file))
    .map((file) => posixRelative(top, join(root, file)))
    .filter((path) => !path.startsWith('../'));
  const unstaged = await listUnstaged({ top, paths });
  if (unstaged.length === 0) return inputError;
  const fix = `stage ${unstaged.join(' and ')}, if the unstaged edits there belong in this commit; else ${inputError.mend}`;
  return new InputError(inputError.message, { file: inputError.file, line: inputError.line, fix });
};

const warnOf = (inputError: InputError): 0 => {
  warn(
    `the hooks were not checked: ${describeError(inputError)}${inputError.mend ? `. To fix it: ${inputError.mend}` : ''}`,
  );
  return 0;
};

/** an error stops only a commit that bears on the hooks; any other goes on, with one line of warning */
export const handleError = async (input: PendingCommit & { inputError: InputError }): Promise<ExitCode> => {
  const project = await readSettings(input).catch(() => null);
  if (await holdsNoBrain(input, project)) {
    return syncLocalConfigs(input).catch((error: unknown) => {
      if (isInputError(error)) return warnOf(error);
      throw error;
    });
  }
  // git's own hook also runs on branches from before the set-up, where nothing can drift
  if (input.inputError.code === 'nothing-to-check') return warnOf(input.inputError);
  const inputError = await suggestStaging(input);
  if (await touchesHooks(input, project)) throw inputError;
  return warnOf(inputError);
};
