import { existsSync } from 'node:fs';
import { type PendingCommit, PRE_COMMIT_FLAGS, warn } from '../../commit/PendingCommit';
import { InputError, isInputError } from '../../domain/errors';
import { openGitSnapshot } from '../../git/openGitSnapshot';
import { ancestorsInRepoOf, findProjectRoot } from '../../support/paths';
import { type Command, parseFlags } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: PRE_COMMIT_FLAGS, takesWords: true });
  // a rebase that rewords keeps the index in memory, and would stumble over a fix at its next commit
  if (process.env.GIT_REFLOG_ACTION?.endsWith('(reword)')) return 0;
  // the hook's line stays the same on a branch, or in a sparse checkout, that lacks the project
  if (flags.cwd && process.env.GIT_INDEX_FILE && !existsSync(flags.cwd)) {
    warn(`the hooks were not checked: ${flags.cwd} is not checked out`);
    return 0;
  }
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  if (!ancestorsInRepoOf(root))
    throw new InputError(`${root} is in no git repository`, {
      fix: 'outside of one, use `rhachet-hooks sync`',
    });

  // git reads the index while the engine loads
  const commit: PendingCommit = { snapshot: openGitSnapshot({ root, source: 'index' }), flags };
  const { planCommit } = await import('../../commit/planCommit');
  const verdict = await planCommit(commit).catch((error: unknown) => {
    if (isInputError(error)) return { inputError: error };
    throw error;
  });
  if ('inputError' in verdict)
    return (await import('../../commit/handleError')).handleError({ ...commit, ...verdict });
  if (verdict.plan.findings.length === 0) return 0;
  return (await import('../../commit/fixCommit')).fixCommit({ ...commit, ...verdict });
};
