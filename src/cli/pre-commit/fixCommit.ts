import { openFolder } from '../../domain/files/openFolder';
import { print } from '../../domain/files/print';
import type { FileChange } from '../../domain/Snapshot';
import { dropIgnored } from '../../git/dropIgnored';
import { listStaged } from '../../git/listPaths';
import { openGitSnapshot } from '../../git/openGitSnapshot';
import { findLastingIndex, prepareStaging } from '../../git/prepareStaging';
import { fixCommandOf, launcherOf } from '../../hooks-sync/report/fixCommandOf';
import { renderDrift } from '../../hooks-sync/report/renderReport';
import { writeChanges } from '../../hooks-sync/writeChanges';
import type { ExitCode } from '../Command';
import { choosePaint } from '../choosePaint';
import type { JudgedCommit } from './Commit';
import { carryFix } from './carryFix';
import { describeFix, describeLocalChange } from './describeFix';
import { findStashedFile } from './findStashedFile';
import { warn } from './warn';

const refuse = ({ survey, plan, flags }: JudgedCommit): ExitCode => {
  const fixCommand = fixCommandOf({ launcher: launcherOf(survey.hasRuntime), options: flags });
  print(
    `${renderDrift({ plan, paint: choosePaint(), isFull: flags.full, fixCommand })}then stage what it changes\n`,
  );
  return 1;
};

/** without the fix in that index too, the next commit would revert it */
const prepareLastingIndex = async (commit: JudgedCommit): Promise<(() => Promise<void>) | undefined> => {
  const indexFile = findLastingIndex();
  if (!indexFile) return undefined;
  const snapshot = openGitSnapshot({ root: commit.snapshot.root, source: { indexFile } });
  const changes = await carryFix({ copy: snapshot, name: 'the staged copy' }, commit);
  return prepareStaging({ snapshot, changes, indexFile });
};

/** a listener makes a signal wait for the end of the writes, so that no draft is left behind */
const writeWhole = (input: { root: string; changes: FileChange[] }): void => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.kill(process.pid, signal));
  writeChanges(input);
};

/** puts a plan into the working copy and the index, or fails with the report where it may not or cannot */
export const fixCommit = async (commit: JudgedCommit): Promise<ExitCode> => {
  const { snapshot, flags } = commit;
  const { plan } = await dropIgnored(commit);
  const staged = { ...commit, plan };
  const fixable = new Set(plan.changes.map(({ path }) => path));
  // a supplier's brain has findings but no changes, as only its own code can write its files
  if (plan.findings.some(({ file }) => flags.check || !fixable.has(file))) return refuse(staged);
  if (flags.check) return 0;
  const places = await Promise.all(plan.changes.map(({ path }) => snapshot.locate(path)));
  const stashed = findStashedFile(places.map(({ path }) => path));
  if (stashed) {
    warn(`${stashed} has unstaged edits, which the pre-commit framework could not put back over a fix`);
    return refuse(staged);
  }

  const [local, stage, stageLasting] = await Promise.all([
    carryFix({ copy: openFolder(snapshot), name: 'the working copy' }, commit),
    prepareStaging({ snapshot, changes: plan.changes }),
    prepareLastingIndex(staged),
  ]);
  // the working copy first: after an interrupt the index then still has the drift, and the next commit mends it
  writeWhole({ root: snapshot.root, changes: local });
  await Promise.all([stage(), stageLasting?.()]);

  print(
    local
      .filter(({ path }) => !fixable.has(path))
      .map(describeLocalChange)
      .join(''),
  );
  if (plan.changes.length === 0) return 0;
  print(describeFix(plan));
  if ((await listStaged(snapshot)).length === 0)
    warn('the fix undid all that was staged. To change a hook, change the role that declares it.');
  return 0;
};
