import { claudeCode } from '../adapters/registry';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import type { Problem } from '../domain/Problem';
import { groupBy } from '../domain/values';
import { hasRevision } from '../git/history';
import { openGitSnapshot } from '../git/openGitSnapshot';
import type { HealthInput } from '../health/examineHooks';
import { judgeHealth } from '../health/judgeHealth';
import { healthInputOf } from '../hooks-sync/checkProject';
import { type Configs, readConfigs } from '../hooks-sync/readConfigs';
import { renderBroken } from '../report/terminal/renderStatus';
import { choosePaint } from '../support/paint';
import type { CommitVerdict, PlannedCommit } from './PendingCommit';

/** role code loads only from the folder, so an earlier commit's declarations come from its configs */
const readSyncedHooks = (configs: Configs): HooksByAuthor => {
  try {
    return { ...configs.open(claudeCode).readHooks(), ...configs.lock().hooks };
  } catch {
    return {};
  }
};

const listBrokenIn = async (revision: string, input: HealthInput & { top: string }): Promise<Problem[]> => {
  if (!(await hasRevision({ top: input.top, revision }))) return [];
  const snapshot = openGitSnapshot({ root: input.snapshot.root, source: { revision } });
  const synced = readSyncedHooks(await readConfigs({ snapshot }));
  const roles = Object.entries(synced).map(([author, hooks]) => ({
    author,
    hooks,
    source: { kind: 'builtin' as const },
  }));
  return (await snapshot.unlessGitFailed(judgeHealth({ ...input, snapshot, source: snapshot, roles }))).health
    .broken;
};

// a suggestion changes with the files around
const byCause = (broken: Problem[]): Map<string, Problem[]> =>
  groupBy(broken, ({ message }) => message.replace(/ \(did you mean .*?\)/, ''));

/** stops a commit in which more hooks fail for some cause than in any of its parents */
export const refuseBreakage = async (commit: PlannedCommit): Promise<CommitVerdict> => {
  const { snapshot, survey, options } = commit;
  const input = healthInputOf(survey, { snapshot, source: snapshot, options });
  const { broken } = (await snapshot.unlessGitFailed(judgeHealth(input))).health;
  if (broken.length === 0) return 'proceed';

  const parents = await Promise.all(
    ['HEAD', 'MERGE_HEAD'].map(async (revision) =>
      byCause(await listBrokenIn(revision, { ...input, top: snapshot.top })),
    ),
  );
  const fresh = [...byCause(broken)].flatMap(([cause, alike]) =>
    parents.some((parent) => (parent.get(cause)?.length ?? 0) >= alike.length) ? [] : alike,
  );
  if (fresh.length === 0) return 'proceed';
  commit.report(
    [
      ...renderBroken({ broken: fresh, paint: choosePaint(), isFull: options.full }),
      'This commit would break them. Stage the fix, or accept a command under the setting "allowBroken".',
      '',
    ].join('\n'),
  );
  return 'stop';
};
