import { join } from 'node:path';
import { DoubtError, describeError, isDoubtError, NOTHING_TO_CHECK } from '../../domain/errors';
import { ancestorsInRepoOf } from '../../domain/files/ancestorsOf';
import { posixRelative } from '../../domain/files/posixRelative';
import { listStaged, listUnstaged } from '../../git/listPaths';
import { detectBrains } from '../../hooks-sync/chooseBrains';
import { readConfigs } from '../../hooks-sync/readConfigs';
import { LOCKFILE_NAMES } from '../../roles/install/findLockfiles';
import { isRoleFileName, listNamedRoles } from '../../roles/listNamedRoles';
import { type Manifest, readManifest } from '../../roles/readManifest';
import type { ExitCode } from '../Command';
import type { Commit } from './Commit';
import { warn } from './warn';

/** a doubt may have ended the survey early, so what it read is not all that counts */
const touchesHooks = async ({ snapshot, flags }: Commit, manifest: Manifest | null): Promise<boolean> => {
  const { root, top } = snapshot;
  const files = [
    ...snapshot.asked().files.map((file) => join(root, file)),
    ...listNamedRoles({ manifest, flag: flags.roles }).flatMap(({ name }) =>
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

const holdsNoBrain = async ({ snapshot, flags }: Commit, manifest: Manifest | null): Promise<boolean> =>
  manifest !== null &&
  !flags.brains &&
  !manifest.settings.brains?.length &&
  detectBrains(await readConfigs({ snapshot })).length === 0;

/** a doubt is about the staged text, so the folder may hold its mend already, as after a half-staged upgrade */
const suggestStaging = async ({ snapshot, doubt }: Commit & { doubt: DoubtError }): Promise<DoubtError> => {
  const { root, top } = snapshot;
  if (!doubt.mend || doubt.mend.includes('stage')) return doubt;
  const paths = snapshot
    .asked()
    .files.filter((file) => describeError(doubt).includes(file))
    .map((file) => posixRelative(top, join(root, file)))
    .filter((path) => !path.startsWith('../'));
  const unstaged = await listUnstaged({ top, paths });
  if (unstaged.length === 0) return doubt;
  const mend = `stage ${unstaged.join(' and ')}, if the unstaged edits there belong in this commit; else ${doubt.mend}`;
  return new DoubtError(doubt.message, { file: doubt.file, line: doubt.line, mend });
};

const warnOf = (doubt: DoubtError): 0 => {
  warn(
    `the hooks were not checked: ${describeError(doubt)}${doubt.mend ? `. To mend it: ${doubt.mend}` : ''}`,
  );
  return 0;
};

/** a doubt stops only a commit that bears on the hooks; any other goes on, with one line of warning */
export const weighDoubt = async (input: Commit & { doubt: DoubtError }): Promise<ExitCode> => {
  const manifest = await readManifest(input).catch(() => null);
  if (await holdsNoBrain(input, manifest)) {
    const { syncLocalConfigs } = await import('./syncLocalConfigs');
    return syncLocalConfigs(input).catch((error: unknown) => {
      if (isDoubtError(error)) return warnOf(error);
      throw error;
    });
  }
  // git's own hook also runs on branches from before the set-up, where nothing can drift
  if (input.doubt.message.endsWith(NOTHING_TO_CHECK)) return warnOf(input.doubt);
  const doubt = await suggestStaging(input);
  if (await touchesHooks(input, manifest)) throw doubt;
  return warnOf(doubt);
};
