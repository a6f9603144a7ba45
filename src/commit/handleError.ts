import { join } from 'node:path';
import { describeError, InputError, isInputError } from '../domain/errors';
import { type GitSnapshot, ifPlaceable } from '../git/openGitSnapshot';
import { listStaged, listUnstaged } from '../git/spawnGit';
import { surveyProject } from '../hooks-sync/survey';
import { detectAgents } from '../project/chooseAgents';
import type { Project } from '../project/Project';
import { readProject } from '../project/readProject';
import { LOCKFILE_NAMES } from '../roles/install/lockfiles';
import { isRoleFileName, listNamedRoles } from '../roles/namedRoles';
import { listWords } from '../shell/listWords';
import { openFolder } from '../support/folder';
import { ancestorsInRepoOf, posixRelative } from '../support/paths';
import { writeChanges } from '../support/writeChanges';
import { backUpUntracked } from './fixCommit';
import type { CommitVerdict, PendingCommit, ReadCommit } from './PendingCommit';
import { planCommit } from './planCommit';

/** Where every agent's config is ignored or untracked, the commit cannot drift, so only the folder is kept current. */
const syncLocalConfigs = async (commit: PendingCommit): Promise<CommitVerdict> => {
  if (commit.options.check) return 'proceed';
  const index = commit.snapshot;
  const folder = openFolder(index);
  const snapshot: GitSnapshot = {
    ...index,
    read: async (path) => (await index.read(path)) ?? folder.read(path),
    list: folder.list,
  };
  const project = await readProject({ ...commit, snapshot });
  const { plan } = await index.unlessGitFailed(planCommit({ ...commit, snapshot, project }));
  const places = await Promise.all(plan.changes.map(({ path }) => index.locate(path)));
  const changes = plan.changes.filter((_change, at) => !places[at]?.entry);
  const backups = await backUpUntracked(changes, commit);
  writeChanges({ root: index.root, changes });
  commit.report(backups);
  return 'proceed';
};

/** An error may have ended the reading early, so files that were never read count too. */
const touchesHooks = async ({ snapshot, options, project }: ReadCommit): Promise<boolean> => {
  const { root, top } = snapshot;
  const files = [
    ...project.listAsked().map((file) => join(root, file)),
    ...listNamedRoles({ ...project, flag: options.roles, listWords }).flatMap(({ name }) =>
      isRoleFileName(name) ? join(root, name) : [],
    ),
    ...(ancestorsInRepoOf(root) ?? []).flatMap((folder) => LOCKFILE_NAMES.map((name) => join(folder, name))),
  ];
  const targets = await Promise.all(
    files.map((file) => ifPlaceable(snapshot.locate(posixRelative(root, file)))),
  );
  const staged = new Set(await listStaged({ top }));
  return files.some(
    (file, index) => staged.has(posixRelative(top, file)) || staged.has(targets[index]?.path ?? ''),
  );
};

const hasNoStagedAgent = ({ options, settings, settingsAt, configs }: Project): boolean =>
  settingsAt.document.original !== null &&
  !options.brains &&
  !settings.brains?.length &&
  detectAgents(configs).length === 0;

/** Finds the unstaged files that would end the error once staged: one if that is enough, or else all that were read. */
const findFilesToStage = async ({ snapshot, options, project }: ReadCommit): Promise<string[]> => {
  const { root, top } = snapshot;
  const folder = openFolder(snapshot);
  const fromTop = (file: string): string => posixRelative(top, join(root, file));
  const asked = project.listAsked().map(fromTop);
  const unstaged = await listUnstaged({ top, paths: asked.filter((path) => !path.startsWith('../')) });
  for (const paths of [...unstaged.map((path) => [path]), ...(unstaged.length > 1 ? [unstaged] : [])]) {
    const read = (file: string): Promise<string | null> =>
      (paths.includes(fromTop(file)) ? folder : snapshot).read(file);
    if (await surveyProject({ snapshot: { ...snapshot, read }, options }).catch(() => null)) return paths;
  }
  return [];
};

/** An error is about the staged text. The folder may hold its fix already, as after a half-staged upgrade. */
const suggestStaging = async (commit: ReadCommit, error: InputError): Promise<InputError> => {
  const paths = error.mend && error.code !== 'unstaged' ? await findFilesToStage(commit) : [];
  if (paths.length === 0) return error;
  const fix = `stage ${paths.join(' and ')}, if the unstaged edits there belong in this commit; else ${error.mend}`;
  return new InputError(error.message, { file: error.file, line: error.line, code: error.code, fix });
};

/** An error stops only a commit that touches the hooks. Any other commit goes on, with one warning. */
export const handleError = async (commit: ReadCommit, error: InputError): Promise<CommitVerdict> => {
  const skip = (cause: unknown): CommitVerdict => {
    if (!isInputError(cause)) throw cause;
    commit.warn(
      `the hooks were not checked: ${describeError(cause)}${cause.mend ? `. To fix it: ${cause.mend}` : ''}`,
    );
    return 'proceed';
  };
  if (hasNoStagedAgent(commit.project)) return syncLocalConfigs(commit).catch(skip);
  // Git's own hook also runs on branches from before the set-up, where nothing can drift.
  if (error.code === 'nothing-to-check') return skip(error);
  const explained = await suggestStaging(commit, error);
  if (await touchesHooks(commit)) throw explained;
  return skip(explained);
};
