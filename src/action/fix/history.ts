import { posix } from 'node:path';
import type { Snapshot } from '../../domain/Snapshot';
import type { Commit, Remote } from '../../git/publish/Remote';
import { findLockfiles } from '../../roles/install/lockfiles';
import { readManifest } from '../../roles/readManifest';
import { findPackageFolder } from '../../support/paths';
import type { ActionRun, EarlierVersions } from '../ActionRun';

// users put this address into Renovate's gitIgnoredAuthors, so it can never change
const AUTHOR = { name: 'rhachet-hooks', email: 'autofix@rhachet-hooks.invalid' };

export interface Context {
  run: ActionRun;
  remote: Remote;
}

const folderTrailer = (folder: string): string => `Hooks-Folder: ${encodeURI(folder)}`;
const baseTrailer = (base: string, parent: string | null): string => `Hooks-Base: ${base} ${parent}`;

// whoever amends or rebases a commit becomes its committer
const isOwn = ({ committerEmail }: Commit): boolean => committerEmail === AUTHOR.email;

const hasTrailer = (commit: Commit, trailer: string): boolean =>
  isOwn(commit) && commit.message.split('\n').includes(trailer);

export const isFixOf = (commit: Commit, { folder }: ActionRun): boolean =>
  hasTrailer(commit, folderTrailer(folder));

/** the commit is ours and still sits where we put it, on this base: so its branch holds no one else's work */
export const isWholeAutofix = ({ commit, base }: { commit: Commit; base: string }, run: ActionRun): boolean =>
  isFixOf(commit, run) && hasTrailer(commit, baseTrailer(base, commit.parent));

/** our commits at the tip of a branch, one for each project of a monorepo, and the commit below them */
export const peelOwnCommits = async (
  sha: string,
  remote: Remote,
): Promise<{ own: Commit[]; below: Commit }> => {
  const commit = await remote.readCommit(sha);
  if (!isOwn(commit) || !commit.parent) return { own: [], below: commit };
  const { own, below } = await peelOwnCommits(commit.parent, remote);
  return { own: [commit, ...own], below };
};

/** no text of a role goes into the message, where GitHub would act on a mention, `fixes #1` or `[skip ci]` */
export const commitFix = async (
  input: { parent: string; base?: string; marker?: string },
  { run, remote }: Context,
): Promise<string> => {
  const { parent, base } = input;
  const trailers = [folderTrailer(run.folder), ...(base ? [baseTrailer(base, parent)] : [])].join('\n');
  const message = `${[run.inputs.commitMessage, input.marker, trailers].filter(Boolean).join('\n\n')}\n`;
  return remote.createCommit({ parent, files: run.files, message, author: AUTHOR });
};

/** a file behind the plan that differs between the checkout and that commit; with none, the plan holds there too */
export const findDecidingChange = async (
  sha: string,
  { run, remote }: Context,
): Promise<string | undefined> => {
  if (sha === run.checkout.sha) return undefined;
  const [here, there] = [await remote.readCommit(run.checkout.sha), await remote.readCommit(sha)];
  if (here.tree === there.tree) return undefined;
  const changes = await remote.compare({ from: here.sha, to: sha });
  // a path may be a folder that was listed, or lie behind a link
  const overlap = (a: string, b: string): boolean => `${a}/`.startsWith(`${b}/`) || b.startsWith(`${a}/`);
  const deciding = await run.listDecidingPaths();
  return changes.find(({ path }) => deciding.some((other) => overlap(path, other)))?.path;
};

const openEarlier = async (sha: string, { run, remote }: Context): Promise<Snapshot> => {
  await remote.readCommit(sha);
  const changed = new Set(
    (await remote.compare({ from: sha, to: run.checkout.sha })).map(({ path }) => path),
  );
  const read = (file: string): Promise<string | null> => {
    const path = posix.join(run.folder, file);
    return changed.has(path) ? remote.readFile({ sha, path }).catch(() => null) : run.snapshot.read(file);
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
    // a range tells nothing of what was installed
    const version = locked[0] ?? /^\d+\.\d+\.\d+\S*$/.exec(range)?.[0];
    if (version) versions.set(name, version);
  }
  return versions;
};

/** the pull request's base; else where the drifted files were last changed; else the branch before this push */
const chooseEarlierCommit = async ({ run, remote }: Context): Promise<string | null> => {
  const { trigger, checkout, files } = run;
  if (trigger.pullRequest) return trigger.pullRequest.baseSha;
  const last = await remote.findLastChange({ sha: checkout.sha, paths: files.map(({ path }) => path) });
  // to git, the only commit of a shallow checkout has added every file
  return last && last !== checkout.sha ? last : trigger.before;
};

/** a help to the reviewer, so history that is gone or unreadable only leaves the versions out */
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
