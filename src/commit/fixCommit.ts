import type { FileChange } from '../domain/Snapshot';
import { dropIgnored } from '../git/dropIgnored';
import { hasRevision, storeBlob } from '../git/history';
import { openGitSnapshot } from '../git/openGitSnapshot';
import { findLastingIndex, prepareStaging } from '../git/prepareStaging';
import { listStaged } from '../git/spawnGit';
import { rememberSynced } from '../hooks-sync/syncedCommands';
import { foldGenerated } from '../report/fold';
import { renderCommitFix, renderDrift } from '../report/terminal/renderDrift';
import { describeChange } from '../report/wording';
import { openFolder } from '../support/folder';
import { fixCommandOf } from '../support/launcher';
import { choosePaint } from '../support/paint';
import { writeChanges } from '../support/writeChanges';
import { carryFix } from './carryFix';
import { describeUndeclared, describeUndone, findHandEdits } from './handEdits';
import { findHiddenEdits } from './hiddenEdits';
import type { CommitVerdict, PendingCommit, PlannedCommit } from './PendingCommit';

/** Stores the texts of files that git does not have, and gives the lines that say where to find them. */
export const backUpUntracked = async (
  changes: FileChange[],
  { snapshot }: PendingCommit,
): Promise<string> => {
  const lines = foldGenerated(changes).map(async (change) => {
    const oid =
      change.before !== null &&
      !change.isGenerated &&
      (await storeBlob({ top: snapshot.top, text: change.before }));
    const backup = oid ? `; \`git show ${oid.slice(0, 12)}\` has it as it was` : '';
    return `rhachet-hooks: ${describeChange(change)}, which is not in git${backup}\n`;
  });
  return (await Promise.all(lines)).join('');
};

const refuse = ({ plan, options, report }: PlannedCommit): CommitVerdict => {
  const fixCommand = fixCommandOf(options);
  report(
    `${renderDrift({ plan, paint: choosePaint(), isFull: options.full, fixCommand })}then stage what it changes\n`,
  );
  return 'stop';
};

/** The fix must also go into the index that outlasts the commit, or the next commit would revert it. */
const prepareLastingIndex = async (commit: PlannedCommit): Promise<(() => Promise<void>) | undefined> => {
  const indexFile = findLastingIndex();
  if (!indexFile) return undefined;
  const snapshot = openGitSnapshot({ root: commit.snapshot.root, source: { indexFile } });
  const changes = await carryFix({ copy: snapshot, name: 'the staged copy' }, commit);
  return prepareStaging({ snapshot, changes, indexFile });
};

/** A listener makes a signal wait until the writes end, so that no temporary file is left behind. */
const writeWhole = (input: { root: string; changes: FileChange[] }): void => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.kill(process.pid, signal));
  writeChanges(input);
};

/** Puts a plan into the working copy and the index. Where it may not or cannot, it stops the commit with a report. */
export const fixCommit = async (commit: PlannedCommit): Promise<CommitVerdict> => {
  const { snapshot, options, report, warn } = commit;
  const { plan } = await dropIgnored(commit);
  const staged = { ...commit, plan };
  const fixable = new Set(plan.changes.map(({ path }) => path));
  // A supplier's agent has findings but no changes, because only the supplier's code can write its files.
  if (plan.findings.some(({ file }) => options.check || !fixable.has(file))) return refuse(staged);
  if (options.check) return 'proceed';

  const handEdits = await findHandEdits(staged);
  if (handEdits.undeclared.length > 0) {
    report(describeUndeclared(handEdits.undeclared, staged));
    return 'stop';
  }
  const places = await Promise.all(plan.changes.map(({ path }) => snapshot.locate(path)));
  const hidden = await findHiddenEdits({ top: snapshot.top, paths: places.map(({ path }) => path) });
  if (hidden) {
    warn(`${hidden.path} has unstaged edits, which ${hidden.manager} could not put back over a fix`);
    return refuse(staged);
  }

  const [local, stage, stageLasting] = await Promise.all([
    carryFix({ copy: openFolder(snapshot), name: 'the working copy' }, commit),
    prepareStaging({ snapshot, changes: plan.changes }),
    prepareLastingIndex(staged),
  ]);
  const isNew = new Set(plan.changes.filter(({ before }) => before === null).map(({ path }) => path));
  const backups = await backUpUntracked(
    local.filter(({ path, before }) => !fixable.has(path) || (isNew.has(path) && before !== null)),
    commit,
  );
  // The working copy is written first. After an interrupt the index still has the drift, and the next commit fixes it.
  writeWhole({ root: snapshot.root, changes: local });
  await Promise.all([stage(), stageLasting?.()]);
  rememberSynced(commit.survey, plan);

  report(backups);
  if (plan.changes.length === 0) return 'proceed';
  report(renderCommitFix(plan) + describeUndone(handEdits, staged));
  if ((await listStaged(snapshot)).length > 0) return 'proceed';
  // A merge is worth its commit even if it changes no file.
  if (await hasRevision({ top: snapshot.top, revision: 'MERGE_HEAD' })) return 'proceed';
  warn(
    'the fix undid all that was staged, so there is nothing to commit. To change a hook, change the role that declares it.',
  );
  return 'stop';
};
