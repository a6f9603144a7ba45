import { InputError } from '../domain/errors';
import { ownCommand } from '../support/launcher';
import { findRepoTop } from '../support/paths';
import { spawnGit } from './spawnGit';

/** Gives git's answer, or null where git exits with 1 and no word, which is its way to say no. */
const ask = async (top: string, args: string[]): Promise<string | null> => {
  const { child, ended } = spawnGit({ cwd: top, args });
  let answer = '';
  child.stdout.on('data', (chunk: Buffer) => {
    answer += chunk;
  });
  return ended.then(
    () => answer.trim(),
    (error: unknown) => (child.exitCode === 1 ? null : Promise.reject(error)),
  );
};

// The remote's branch comes first, since a local one may be stale, or hold the very work that is under review.
const DEFAULT_BRANCHES = [
  'refs/remotes/origin/HEAD',
  ...['remotes/origin', 'remotes/upstream', 'heads'].flatMap((place) => [
    `refs/${place}/main`,
    `refs/${place}/master`,
  ]),
];

const findDefaultBranch = async (top: string): Promise<string> => {
  const listed = await ask(top, ['for-each-ref', '--format=%(refname) %(symref)', ...DEFAULT_BRANCHES]);
  const targets = new Map(
    listed?.split('\n').map((line) => line.trim().split(' ') as [string, string | undefined]),
  );
  const ref = DEFAULT_BRANCHES.find((each) => targets.has(each));
  if (ref) return targets.get(ref) ?? ref;
  throw new InputError('this clone has no default branch to compare with: no origin/HEAD, main or master', {
    fix: `name a branch or a commit, as in \`${ownCommand()} diff HEAD\``,
  });
};

/**
 * .what = Finds the commit to compare with, and a name for it.
 * .note = By default, and for a name that ends in `...`, it is where HEAD left that branch.
 */
export const findBase = async (input: {
  root: string;
  given?: string;
}): Promise<{ commit: string; name: string }> => {
  const { root, given } = input;
  const top = findRepoTop(root);
  if (!top)
    throw new InputError(`${root} is in no git repository, so there is nothing to compare it with`, {
      fix: "run this in a clone, or name the project's folder with --cwd",
    });
  const verify = async (name: string): Promise<string> => {
    const commit = await ask(top, ['rev-parse', '-q', '--verify', '--end-of-options', `${name}^{commit}`]);
    if (commit && /^\w+$/.test(commit)) return commit;
    throw new InputError(`there is no commit "${name}" in this clone`, {
      fix: 'check the name, or get the commit with `git fetch`; a shallow clone needs `git fetch --unshallow`',
    });
  };
  const named = given?.replace(/\.\.\.(HEAD)?$/, '');
  if (given !== undefined && named === given) return { commit: await verify(given), name: given };

  const branch = named ?? (await findDefaultBranch(top));
  const commit = await ask(top, ['merge-base', 'HEAD', named === undefined ? branch : await verify(named)]);
  const name = branch.replace(/^refs\/\w+\//, '');
  if (commit) return { commit, name: `${name} at ${commit.slice(0, 7)}` };
  throw new InputError(`this clone does not show where HEAD left ${name}`, {
    fix: `run \`git fetch --unshallow\`, or compare with its tip by \`${ownCommand()} diff ${name}\``,
  });
};
