import { existsSync } from 'node:fs';
import type { PendingCommit } from '../../commit/PendingCommit';
import { InputError } from '../../domain/errors';
import { openGitSnapshot } from '../../git/openGitSnapshot';
import { findProjectRoot } from '../../project/findProject';
import { ownCommand } from '../../support/launcher';
import { ancestorsInRepoOf } from '../../support/paths';
import { print, printError } from '../../support/print';
import { asPrintable } from '../../support/text';
import { type Command, parseFlags } from '../parseFlags';

const warn = (message: string): void => printError(`rhachet-hooks: ${asPrintable(message)}\n`);

export const command: Command = async (args) => {
  const { flags } = parseFlags({
    args,
    flags: { cwd: 'text', roles: 'list', brains: 'list', prune: 'switch', check: 'switch', full: 'switch' },
    takesWords: true,
  });
  // A rebase that rewords keeps the index in memory, and would stumble over a fix at its next commit.
  if (process.env.GIT_REFLOG_ACTION?.endsWith('(reword)')) return 0;
  // The hook's line also runs on a branch, or in a sparse checkout, that lacks the project.
  if (flags.cwd && process.env.GIT_INDEX_FILE && !existsSync(flags.cwd)) {
    warn(`the hooks were not checked: ${flags.cwd} is not checked out`);
    return 0;
  }
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  if (!ancestorsInRepoOf(root))
    throw new InputError(`${root} is in no git repository`, {
      fix: `outside of one, use \`${ownCommand()} sync\``,
    });

  // Git reads the index while the rest of the code loads.
  const snapshot = openGitSnapshot({ root, source: 'index' });
  const commit: PendingCommit = { snapshot, options: flags, report: print, warn };
  const { syncCommit } = await import('../../commit/syncCommit');
  return (await syncCommit(commit)) === 'stop' ? 1 : 0;
};
