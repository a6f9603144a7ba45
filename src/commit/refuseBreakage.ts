import { isCertain, type Problem } from '../domain/Problem';
import { groupBy } from '../domain/values';
import { hasRevision } from '../git/history';
import { openGitSnapshot } from '../git/openGitSnapshot';
import { judgeHealth } from '../health/judgeHealth';
import { openFactsCache } from '../project/factsCache';
import { readProject } from '../project/readProject';
import { renderBroken } from '../report/terminal/renderStatus';
import { describeRemedy } from '../report/wording';
import { choosePaint } from '../support/paint';
import type { CommitVerdict, PlannedCommit } from './PendingCommit';

/** Role code loads only from the folder, so an earlier commit's declarations come from its configs. */
const listBrokenIn = async (revision: string, { snapshot, survey }: PlannedCommit): Promise<Problem[]> => {
  if (!(await hasRevision({ top: snapshot.top, revision }))) return [];
  const parent = openGitSnapshot({ root: snapshot.root, source: { revision } });
  const earlier = await readProject({ snapshot: parent, options: survey.options, isSyncedOnly: true });
  // The commit that switches `strict` on must meet it.
  const settings = { ...survey.settings, strict: earlier.settings.strict };
  return (await parent.unlessGitFailed(judgeHealth({ ...earlier, settings }))).broken;
};

// A suggestion depends on the neighbouring files, so it is no part of the cause.
const byCause = (broken: Problem[]): Map<string, Problem[]> =>
  groupBy(broken, ({ kind, file, event, command, message }) =>
    kind === 'undeclared' ? `${file} ${event} ${command}` : message.replace(/ \(did you mean .*?\)/, ''),
  );

/** Stops a commit in which more hooks fail for some cause than in any of its parents. */
export const refuseBreakage = async (commit: PlannedCommit): Promise<CommitVerdict> => {
  const { survey, options } = commit;
  const cache = openFactsCache({ root: survey.root, name: 'facts' });
  const { broken } = await commit.snapshot.unlessGitFailed(judgeHealth(survey, cache));
  if (broken.length === 0) return 'proceed';

  const parents = await Promise.all(
    ['HEAD', 'MERGE_HEAD'].map(async (revision) => byCause(await listBrokenIn(revision, commit))),
  );
  const fresh = [...byCause(broken)].flatMap(([cause, alike]) =>
    parents.some((parent) => (parent.get(cause)?.length ?? 0) >= alike.length) ? [] : alike,
  );
  if (fresh.length === 0) return 'proceed';
  commit.report(
    [
      ...renderBroken({ broken: fresh, paint: choosePaint(), isFull: options.full }),
      fresh.some(isCertain)
        ? 'The commit is stopped, because it would break a hook. Stage the fix, or accept a command under the setting "allowBroken".'
        : `This commit is stopped. ${describeRemedy({ broken: fresh })}`,
      '',
    ].join('\n'),
  );
  return 'stop';
};
