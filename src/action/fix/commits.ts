import type { NewCommit, Remote, RemoteCommit } from '../../git/publish/Remote';
import { isWithin } from '../../support/paths';
import type { ActionRun } from '../ActionRun';

// Users put this address into Renovate's gitIgnoredAuthors, so it can never change.
const AUTHOR = { name: 'rhachet-hooks', email: 'autofix@rhachet-hooks.invalid' };

export interface Context {
  run: ActionRun;
  remote: Remote;
  /** Tells whether a rule lets only signed commits into the branch that the fix is meant for. */
  requiresSignatures(): Promise<boolean>;
}

/** A fix is a commit that is not on the server yet. */
export interface Fix extends NewCommit {
  sha: string;
}

const folderTrailer = (folder: string): string => `Hooks-Folder: ${encodeURI(folder)}`;
const baseTrailer = (base: string, parent: string | null): string => `Hooks-Base: ${base} ${parent}`;
const DROPS_TRAILER = /^Hooks-Drops: (\d+)$/m;

/**
 * A signed commit has the token's author. To mark it as ours, it names its own parent and tree, which an amend or a
 * rebase changes.
 */
export const signedTrailer = ({ parent, tree }: Pick<RemoteCommit, 'parent' | 'tree'>): string =>
  `Hooks-Signed: ${parent} ${tree}`;

// Whoever amends or rebases an unsigned commit becomes its committer.
const isOwn = (commit: RemoteCommit): boolean =>
  commit.committerEmail === AUTHOR.email ||
  (commit.isSigned && commit.message.split('\n').includes(signedTrailer(commit)));

/** Tells how many forced pushes in a row had dropped the fix before this commit was made. */
export const dropsOf = ({ message }: RemoteCommit): number => Number(DROPS_TRAILER.exec(message)?.[1] ?? 0);

const hasTrailer = (commit: RemoteCommit, trailer: string): boolean =>
  isOwn(commit) && commit.message.split('\n').includes(trailer);

export const isFixOf = (commit: RemoteCommit, { folder }: ActionRun): boolean =>
  hasTrailer(commit, folderTrailer(folder));

/** If the commit is ours and still sits where we put it on this base, its branch holds no one else's work. */
export const isWholeAutofix = (
  { commit, base }: { commit: RemoteCommit; base: string },
  run: ActionRun,
): boolean => isFixOf(commit, run) && hasTrailer(commit, baseTrailer(base, commit.parent));

/** Gives our commits at the tip of a branch, one for each project of a monorepo, and the commit below them. */
export const splitOwnCommits = async (
  sha: string,
  remote: Remote,
): Promise<{ own: RemoteCommit[]; below: RemoteCommit }> => {
  const commit = await remote.readCommit(sha);
  if (!isOwn(commit) || !commit.parent) return { own: [], below: commit };
  const { own, below } = await splitOwnCommits(commit.parent, remote);
  return { own: [commit, ...own], below };
};

/** No text of a role goes into the message, where GitHub would act on a mention, `fixes #1` or `[skip ci]`. */
export const commitFix = async (
  input: { parent: string; base?: string; marker?: string; drops?: number },
  { run, remote }: Context,
): Promise<Fix> => {
  const { parent, base, drops } = input;
  const trailers = [
    folderTrailer(run.folder),
    base && baseTrailer(base, parent),
    drops && `Hooks-Drops: ${drops}`,
  ];
  const paragraphs = [run.inputs.commitMessage, input.marker, trailers.filter(Boolean).join('\n')];
  const commit = {
    parent,
    files: run.files,
    message: `${paragraphs.filter(Boolean).join('\n\n')}\n`,
    author: AUTHOR,
  };
  return { ...commit, sha: await remote.createCommit(commit) };
};

/** Finds a file that the plan depends on and that differs in the given commit. With none, the plan holds there too. */
export const findDecidingChange = async (
  sha: string,
  { run, remote }: Context,
): Promise<string | undefined> => {
  if (sha === run.checkout.sha) return undefined;
  const [here, there] = [await remote.readCommit(run.checkout.sha), await remote.readCommit(sha)];
  if (here.tree === there.tree) return undefined;
  const changes = await remote.compare({ from: here.sha, to: sha });
  // A path may be a folder that was listed, or may lie behind a link.
  const overlap = (a: string, b: string): boolean => isWithin(a, b) || isWithin(b, a);
  const deciding = [...(await run.listDecidingPaths()), ...run.files.map(({ path }) => path)];
  return changes.find(({ path }) => deciding.some((other) => overlap(path, other)))?.path;
};
