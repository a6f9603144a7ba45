import { isPackageAuthor, RUNTIME_AUTHOR } from '../domain/author';
import { formatLocation, isInputError } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import type { Problem } from '../domain/Problem';
import { withChanges } from '../domain/Snapshot';
import { hasRevision, readCommitted } from '../git/history';
import { planSync } from '../hooks-sync/planSync';
import { readConfigs } from '../hooks-sync/readConfigs';
import { dropSynced } from '../hooks-sync/syncedCommands';
import { asPrintableLines } from '../support/text';
import type { PlannedCommit } from './PendingCommit';

// where a commit's entries come from, besides HEAD, at the end of a conflicted merge, pick, rebase or revert
const OTHER_ORIGINS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REBASE_HEAD', 'REVERT_HEAD^'];

const MOST_SHOWN = 10;

const isUndeclared = ({ kind }: Problem): boolean => kind === 'stale' || kind === 'orphan';
const isMissing = ({ kind }: Problem): boolean => kind === 'missing';
const keyOf = ({ file, author, command }: Problem): string => JSON.stringify([file, author, command]);

/** those of some findings that the same declarations would not also give for the configs of an earlier commit */
const dropInherited = async (
  { findings, revision }: { findings: Problem[]; revision: string },
  { snapshot, survey, plan }: PlannedCommit,
): Promise<Problem[]> => {
  const files = new Set(findings.map(({ file }) => file));
  const earlier = await Promise.all(
    plan.changes
      .filter(({ path }) => files.has(path))
      .map(async (change) => {
        const { path } = await snapshot.locate(change.path);
        return { ...change, after: await readCommitted({ top: snapshot.top, revision, path }) };
      }),
  );
  if (earlier.every(({ before, after }) => before === after)) return [];
  try {
    const configs = await readConfigs({ snapshot: withChanges(snapshot, earlier) });
    const inherited = new Set(planSync({ ...survey, configs }).findings.map(keyOf));
    return findings.filter((finding) => !inherited.has(keyOf(finding)));
  } catch (error) {
    // an earlier config that is not valid vouches for nothing
    if (isInputError(error)) return findings;
    throw error;
  }
};

export interface HandEdits {
  /** owned entries to which this very commit gives a command that no role declares */
  undeclared: Problem[];
  /** such entries of a package's role in a first commit, which may as well come from its previous version */
  unclear: Problem[];
  /** declared entries that this very commit deletes */
  deleted: Problem[];
}

/** drift that comes from a role's change is ours to fix, but a command that someone typed into the config is their work */
export const findHandEdits = async (commit: PlannedCommit): Promise<HandEdits> => {
  const { plan, snapshot } = commit;
  const suspects = plan.findings.filter(
    (finding) =>
      finding.command && finding.author !== RUNTIME_AUTHOR && (isUndeclared(finding) || isMissing(finding)),
  );
  const fresh = await dropInherited({ findings: suspects, revision: 'HEAD' }, commit);
  let added = dropSynced(snapshot.root, fresh.filter(isUndeclared));
  for (const revision of OTHER_ORIGINS) added = await dropInherited({ findings: added, revision }, commit);

  const isFirst = added.length > 0 && !(await hasRevision({ top: snapshot.top, revision: 'HEAD' }));
  const isUnclear = ({ author }: Problem): boolean => isFirst && isPackageAuthor(author ?? '');
  return {
    undeclared: added.filter((finding) => !isUnclear(finding)),
    unclear: added.filter(isUnclear),
    deleted: fresh.filter(isMissing),
  };
};

const adviceFor = ({ author, file }: Problem, { plan, survey }: PlannedCommit): string => {
  const source = plan.roles.find((role) => role.author === author)?.source;
  if (source?.kind === 'file' || source?.kind === 'config')
    return `declare it in ${source.path}, and stage that`;
  if (file === LOCK_FILE) return 'stage the settings or the role that it was synced from';
  const asOwn = 'remove the entry\'s "author", which makes it your own';
  if (!source) return asOwn;
  const disable = `list any hook that it replaces under "disable" in ${survey.settingsAt.document.file}`;
  return `${source.kind === 'package' ? `declare it in ${source.name}, or ` : ''}${asOwn}, and ${disable}`;
};

export const describeUndeclared = (findings: Problem[], commit: PlannedCommit): string =>
  asPrintableLines([
    "rhachet-hooks: the commit gives a role's entry a command that the role does not declare, and the next sync would remove it",
    ...findings
      .slice(0, MOST_SHOWN)
      .flatMap((finding) => [
        `  ${formatLocation(finding)} ${finding.author}: ${finding.command}`,
        `    to keep it: ${adviceFor(finding, commit)}`,
      ]),
    ...(findings.length > MOST_SHOWN ? [`  and ${findings.length - MOST_SHOWN} more`] : []),
    '  to drop it: run `rhachet-hooks sync`, and stage what it changes',
  ]);

/** what the fix did to a person's edits, or to what may have been theirs; empty where there were none */
export const describeUndone = ({ unclear, deleted }: HandEdits, { survey }: PlannedCommit): string => {
  const commands = [...new Set(deleted.map(({ command }) => command))].slice(0, MOST_SHOWN);
  const lines = unclear.map(({ command }) => `  removed, since no role declares it: ${command}`);
  if (commands.length > 0)
    lines.push(
      `  a deleted hook is back, since its role declares it. To turn it off, add this to the settings in ${survey.settingsAt.document.file}:`,
      `    "disable": ${JSON.stringify(commands)}`,
    );
  return lines.length > 0 ? asPrintableLines(lines) : '';
};
