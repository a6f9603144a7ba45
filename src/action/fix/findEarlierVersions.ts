import { posix } from 'node:path';
import type { Snapshot } from '../../domain/Snapshot';
import { findLockfiles } from '../../roles/install/lockfiles';
import { readManifest } from '../../roles/readManifest';
import { findPackageFolder } from '../../support/paths';
import type { EarlierVersions } from '../ActionRun';
import type { Context } from './commits';

const openEarlier = async (sha: string, { run, remote }: Context): Promise<Snapshot> => {
  await remote.readCommit(sha);
  const changes = await remote.compare({ from: sha, to: run.checkout.sha });
  const read = async (file: string): Promise<string | null> => {
    const changed = changes.find(({ path }) => path === posix.join(run.folder, file));
    if (!changed) return run.snapshot.read(file);
    return changed.change.startsWith('000000') ? null : remote.readFile({ sha, path: changed.path });
  };
  return { ...run.snapshot, read };
};

const readVersions = async (snapshot: Snapshot, names: Set<string>): Promise<EarlierVersions> => {
  const { root } = snapshot;
  const [manifest, lockfiles] = await Promise.all([readManifest({ snapshot }), findLockfiles({ snapshot })]);
  const versions: EarlierVersions = new Map();
  for (const { name, range } of manifest?.dependencies ?? []) {
    const installedAt = names.has(name) && findPackageFolder({ name, from: root });
    if (!installedAt) continue;
    const locked = lockfiles.flatMap(
      ({ lookUp }) => lookUp({ name, range, askedFrom: root, installedAt })?.versions[0] ?? [],
    );
    // A range does not tell what was installed.
    const version = locked[0] ?? /^\d+\.\d+\.\d+\S*$/.exec(range)?.[0];
    if (version) versions.set(name, version);
  }
  return versions;
};

/** Chooses the pull request's base, or else the last change of the drifted files, or else the branch before this push. */
const chooseEarlierCommit = async ({ run, remote }: Context): Promise<string | null> => {
  const { trigger, checkout, files } = run;
  if (trigger.pullRequest) return trigger.pullRequest.baseSha;
  const last = await remote.findLastChange({ sha: checkout.sha, paths: files.map(({ path }) => path) });
  // To git, the only commit of a shallow checkout has added every file.
  return last && last !== checkout.sha ? last : trigger.before;
};

/** Earlier versions only help the reviewer, so they are left out where the history is gone or unreadable. */
export const findEarlierVersions = async (context: Context): Promise<EarlierVersions> => {
  const names = new Set(
    context.run.plan.roles.flatMap(({ source }) => (source.kind === 'package' ? source.name : [])),
  );
  try {
    const sha = names.size > 0 && (await chooseEarlierCommit(context));
    return sha ? await readVersions(await openEarlier(sha, context), names) : new Map();
  } catch {
    return new Map();
  }
};
