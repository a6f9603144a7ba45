import { isRewriteOfRhachet } from '../adapters/claudecode/besideRhachet';
import { claudeCode } from '../adapters/registry';
import { isPackageAuthor, RUNTIME_AUTHOR } from '../domain/author';
import { isCommand, nameOfHook } from '../domain/DeclaredRole';
import { formatLocation } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import type { Problem } from '../domain/Problem';
import { groupBy } from '../domain/values';
import { hasRevision } from '../git/history';
import { ENTRY_FILES, type FindEntries, indexCommitted, indexEntries } from '../hooks-sync/findEntries';
import { formOf, readSynced } from '../hooks-sync/syncedCommands';
import { ownCommand } from '../support/launcher';
import { asPrintableLines } from '../support/text';
import type { PlannedCommit } from './PendingCommit';

// At the end of a conflicted merge, pick, rebase or revert, a commit's entries also come from one of these.
const OTHER_ORIGINS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REBASE_HEAD', 'REVERT_HEAD^'];

const MOST_SHOWN = 10;

const isUndeclared = ({ kind }: Problem): boolean => kind === 'stale' || kind === 'orphan';

export interface HandEdits {
  /** This very commit gives these owned entries a command, a matcher or a timeout that no role declares. */
  undeclared: Problem[];
  /** In a first commit, such entries of a package's role may as well come from its previous version. */
  unclear: Problem[];
  /** This very commit deletes these declared entries. */
  deleted: Problem[];
}

/** Drift that comes from a role's change is ours to fix, but what someone typed into an entry is their work. */
export const findHandEdits = async (commit: PlannedCommit): Promise<HandEdits> => {
  const { plan, snapshot, survey } = commit;
  const findings = plan.findings.filter(
    ({ file, command, author }) => command && author !== RUNTIME_AUTHOR && ENTRY_FILES.includes(file),
  );
  const files = [...new Set(findings.map(({ file }) => file))];
  const indexAt = (revision: string): Promise<FindEntries> => indexCommitted({ snapshot, revision, files });
  const [staged, atHead] = [indexEntries(survey.configs, files), await indexAt('HEAD')];
  const synced = readSynced(snapshot.root);
  const declaredBy = new Map(survey.roles.map(({ author, hooks }) => [author, groupBy(hooks, nameOfHook)]));

  const isEdited = (finding: Problem, origins: FindEntries[]): boolean => {
    const [author, command] = [finding.author ?? '', finding.command ?? ''];
    const earlier = [
      ...origins.flatMap((find) => find(finding).map(formOf)),
      ...(synced.get(`${author} ${command}`) ?? []),
    ];
    if (isUndeclared(finding)) return earlier.length === 0;
    const declared = declaredBy.get(author)?.get(command)?.filter(isCommand) ?? [];
    const known = [...earlier, ...declared.map(formOf)];
    return staged(finding)
      .filter(isCommand)
      .some(
        (entry) =>
          !known.includes(formOf(entry)) &&
          !(isPackageAuthor(author) && isRewriteOfRhachet({ entry, declared })),
      );
  };
  let edited = findings.filter((finding) => finding.kind !== 'missing' && isEdited(finding, [atHead]));
  if (edited.length > 0) {
    const others = await Promise.all(OTHER_ORIGINS.map(indexAt));
    edited = edited.filter((finding) => isEdited(finding, [atHead, ...others]));
  }

  const isFirst = edited.length > 0 && !(await hasRevision({ top: snapshot.top, revision: 'HEAD' }));
  const isUnclear = ({ author }: Problem): boolean => isFirst && isPackageAuthor(author ?? '');
  return {
    undeclared: edited.filter((finding) => !isUnclear(finding)),
    unclear: edited.filter(isUnclear),
    deleted: findings.filter(
      (finding) => finding.kind === 'missing' && atHead(finding).length > staged(finding).length,
    ),
  };
};

const adviceFor = ({ author, file, kind, command }: Problem, { plan, survey }: PlannedCommit): string => {
  const source = plan.roles.find((role) => role.author === author)?.source;
  const isTagged =
    file !== LOCK_FILE &&
    !survey.configs.open(claudeCode).untagged?.some((entry) => entry.command === command);
  if (source?.kind === 'file' && source.path.endsWith('.json') && kind === 'changed' && isTagged)
    return `run \`${ownCommand()} import\`, which declares it in ${source.path}, and stage that`;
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
    "rhachet-hooks: the commit edits a role's entry in a way that the role does not declare, and the next sync would undo that",
    ...findings
      .slice(0, MOST_SHOWN)
      .flatMap((finding) => [
        `  ${formatLocation(finding)} ${finding.author}: ${finding.command}`,
        ...(isUndeclared(finding) ? [] : [`    it ${finding.message}`]),
        `    to keep it: ${adviceFor(finding, commit)}`,
      ]),
    ...(findings.length > MOST_SHOWN ? [`  and ${findings.length - MOST_SHOWN} more`] : []),
    `  to drop it: run \`${ownCommand()} sync\`, and stage what it changes`,
  ]);

/** Says what the fix did to edits that may have been a person's. It is empty if there were none. */
export const describeUndone = ({ unclear, deleted }: HandEdits, { survey }: PlannedCommit): string => {
  const commands = [...new Set(deleted.map(({ command }) => command))].slice(0, MOST_SHOWN);
  const lines = unclear.map(
    (finding) =>
      `  ${isUndeclared(finding) ? 'removed, since no role declares it' : 'set back to what its role declares'}: ${finding.command}`,
  );
  if (commands.length > 0)
    lines.push(
      `  a deleted hook is back, since its role declares it. To turn it off, add this to the settings in ${survey.settingsAt.document.file}:`,
      `    "disable": ${JSON.stringify(commands)}`,
    );
  return lines.length > 0 ? asPrintableLines(lines) : '';
};
