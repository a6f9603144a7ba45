import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { InputError } from '../../domain/errors';
import { spawnGit } from '../spawnGit';

export interface Checkout {
  /** This absolute folder holds the objects, even for a linked worktree. */
  gitDir: string;
  sha: string;
  /** A detached HEAD has no branch. */
  branch: string | undefined;
}

export const isPartialClone = (gitDir: string): boolean => {
  const packs = join(gitDir, 'objects/pack');
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith('.promisor'));
};

export const readCheckout = async ({ top }: { top: string }): Promise<Checkout> => {
  const { child, ended } = spawnGit({
    cwd: top,
    args: ['rev-parse', '--git-common-dir', '--revs-only', 'HEAD', '--symbolic-full-name', 'HEAD'],
  });
  const [answer] = await Promise.all([text(child.stdout), ended]);
  const [gitDir = '', sha = '', ref = ''] = answer.split('\n');
  if (!sha)
    throw new InputError('the repository has no commit to check', {
      code: 'nothing-to-check',
      fix: 'push a first commit',
    });
  return { gitDir: resolve(top, gitDir), sha, branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] };
};
