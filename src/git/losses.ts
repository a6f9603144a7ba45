// The guards ask these questions before they refuse a git command. Each one only reads, and rejects if git fails.
import { basename, dirname } from 'node:path';
import { askGit } from './spawnGit';

export interface Change {
  /** It leads from the top of the checkout. */
  path: string;
  /** These are the two letters of `git status --short`, for the index and for the file. */
  code: string;
}

/** .what = Lists what differs from the last commit, among some pathspecs as the user typed them. */
export const listChanges = async (input: {
  cwd: string;
  pathspecs?: string[];
  others?: 'untracked' | 'ignored';
}): Promise<Change[]> => {
  const { cwd, pathspecs = [], others } = input;
  const flags = [others ? '-unormal' : '-uno', ...(others === 'ignored' ? ['--ignored=matching'] : [])];
  const [status, index] = await Promise.all([
    askGit(cwd, [
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--ignore-submodules=none',
      ...flags,
      '--',
      ...pathspecs,
    ]),
    askGit(cwd, [
      'ls-files',
      '-v',
      '-z',
      '--full-name',
      '--',
      ...(pathspecs.length > 0 ? pathspecs : [':/']),
    ]),
  ]);
  return [
    ...status.map((record) => ({ code: record.slice(0, 2), path: record.slice(3) })),
    // Git does not look at a file that is marked assume-unchanged, so it may have been edited.
    ...index
      .filter((record) => /^[a-z]/.test(record))
      .map((record) => ({ code: ' M', path: record.slice(2) })),
  ];
};

/** .what = Lists the files that differ between commits, by their paths from the top. */
export const listDiffering = (input: {
  cwd: string;
  commits: string[];
  onlyAdded?: boolean;
}): Promise<string[]> =>
  askGit(input.cwd, [
    ...'diff --name-only -z --no-renames --no-relative'.split(' '),
    ...(input.onlyAdded ? ['--diff-filter=A'] : []),
    ...input.commits,
    '--',
  ]);

/** .what = Tells whether `tip` has a commit that is on no other branch, remote branch or tag, nor in `kept`. */
export const hasOwnCommits = async (input: {
  cwd: string;
  tip: string;
  kept: string[];
  /** These branches are about to go, or to move. */
  without: string[];
  withRemotes: boolean;
}): Promise<boolean> => {
  const { cwd, tip, kept, without, withRemotes } = input;
  const others = [
    ...without.map((name) => `--exclude=${name}`),
    '--branches',
    '--tags',
    ...(withRemotes ? ['--remotes'] : []),
  ];
  return (
    (await askGit(cwd, ['log', '-z', '-1', '--format=%H', tip, '--not', ...others, ...kept, '--'])).length > 0
  );
};

/** .what = Gives the local branches, and the one that is checked out, if any is. */
export const listBranches = async ({
  cwd,
}: {
  cwd: string;
}): Promise<{ names: string[]; current?: string }> => {
  const records = await askGit(cwd, ['for-each-ref', '--format=%(HEAD)%(refname:lstrip=2)%00', 'refs/heads']);
  const lines = records.map((record) => record.replace(/^\n/, ''));
  return {
    names: lines.map((line) => line.slice(1)),
    current: lines.find((line) => line[0] === '*')?.slice(1),
  };
};

/** .what = Tells whether a file's text is the last commit's. Where git fails, the file counts as untracked. */
export const readTracking = async (path: string): Promise<'committed' | 'edited' | 'untracked'> => {
  const [cwd, pathspec] = [dirname(path), `:(literal)${basename(path)}`];
  try {
    const [entry] = await askGit(cwd, ['ls-files', '-v', '-z', '--', pathspec]);
    if (!entry) return 'untracked';
    return entry[0] === 'H' && (await listChanges({ cwd, pathspecs: [pathspec] })).length === 0
      ? 'committed'
      : 'edited';
  } catch {
    return 'untracked';
  }
};
