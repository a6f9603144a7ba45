import { existsSync } from 'node:fs';
import { DoubtError, isDoubtError } from '../../domain/errors';
import { ancestorsInRepoOf } from '../../domain/files/ancestorsOf';
import { findProjectRoot } from '../../domain/files/findProjectRoot';
import { openGitSnapshot } from '../../git/openGitSnapshot';
import type { Command } from '../Command';
import { parseFlags } from '../parseFlags';
import { type Commit, PRE_COMMIT_FLAGS } from '../pre-commit/Commit';
import { warn } from '../pre-commit/warn';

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
    throw new DoubtError(`${root} is in no git repository`, {
      mend: 'outside of one, use `rhachet-hooks sync`',
    });

  // git reads the index while the engine loads
  const commit: Commit = { snapshot: openGitSnapshot({ root, source: 'index' }), flags };
  const { judgeCommit } = await import('../pre-commit/judgeCommit');
  const verdict = await judgeCommit(commit).catch((error: unknown) => {
    if (isDoubtError(error)) return { doubt: error };
    throw error;
  });
  if ('doubt' in verdict)
    return (await import('../pre-commit/weighDoubt')).weighDoubt({ ...commit, ...verdict });
  if (verdict.plan.findings.length === 0) return 0;
  return (await import('../pre-commit/fixCommit')).fixCommit({ ...commit, ...verdict });
};
