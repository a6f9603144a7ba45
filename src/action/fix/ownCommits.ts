import type { Commit, Remote } from '../../git/publish/Remote';
import type { Run } from '../Run';

// users put this address into Renovate's gitIgnoredAuthors, so it can never change
const AUTHOR = { name: 'rhachet-hooks', email: 'autofix@rhachet-hooks.invalid' };

export interface Context {
  run: Run;
  remote: Remote;
}

const folderTrailer = (folder: string): string => `Hooks-Folder: ${encodeURI(folder)}`;
const baseTrailer = (base: string, parent: string | null): string => `Hooks-Base: ${base} ${parent}`;

// whoever amends or rebases a commit becomes its committer
const isOwn = ({ committerEmail }: Commit): boolean => committerEmail === AUTHOR.email;

const hasTrailer = (commit: Commit, trailer: string): boolean =>
  isOwn(commit) && commit.message.split('\n').includes(trailer);

export const isFixOf = (commit: Commit, { folder }: Run): boolean =>
  hasTrailer(commit, folderTrailer(folder));

/** the commit is ours and still sits where we put it, on this base: so its branch holds no one else's work */
export const isWholeAutofix = ({ commit, base }: { commit: Commit; base: string }, run: Run): boolean =>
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
