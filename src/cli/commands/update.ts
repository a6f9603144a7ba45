import { describeVersion, type RoleUpdate } from '../../domain/RoleCopy';
import { syncSuppliedAgents } from '../../hooks-sync/suppliers/callSuppliers';
import { findProjectRoot } from '../../project/findProject';
import { describeNotice } from '../../report/wording';
import { planUpdate, type UpdatePlan } from '../../setup/copies/planUpdate';
import { withPurpose } from '../../setup/SetupPart';
import { openFolder } from '../../support/folder';
import { ownCommand } from '../../support/launcher';
import { print } from '../../support/print';
import { asPrintableLines, quoteForTerminal } from '../../support/text';
import { applyCopies } from '../applyCopies';
import { type Command, parseFlags } from '../parseFlags';

const MOST_NAMED = 20;

const firstOf = (items: string[]): string[] =>
  items.length > MOST_NAMED
    ? [...items.slice(0, MOST_NAMED), `and ${items.length - MOST_NAMED} more`]
    : items;

/** A script may pick a file at run time, which no diff of the hooks can follow, so the changed files are named too. */
const describeUpdate = ({ name, source, from, to, subjects, isCut, files }: RoleUpdate): string[] => [
  `${name}: ${describeVersion(from)} → ${describeVersion(to)}, from ${source}`,
  ...firstOf(subjects).map((subject) => `  - ${subject}`),
  ...(isCut
    ? ['  These are only the latest commits: the old version is far back, or on another branch.']
    : []),
  `  changed files: ${firstOf(files).join(', ') || 'none'}`,
];

const describePinned = ({ name, source, commit }: UpdatePlan['origins'][number]): string =>
  `${name} is pinned to the commit ${commit.slice(0, 7)}. To take its newest version, run \`${ownCommand()} add ${quoteForTerminal(source)} --as ${name}\`.`;

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({
    args,
    flags: { cwd: 'text', latest: 'switch', 'dry-run': 'switch', full: 'switch' },
    takesWords: true,
  });
  const snapshot = openFolder({ root: findProjectRoot({ cwd: flags.cwd ?? '.' }) });
  const { changes, updates, runtime, held, notices, survey, origins } = await planUpdate({
    snapshot,
    names: words,
    isLatest: flags.latest,
  });

  if (changes.length > 0) {
    const ofRuntime = runtime ? [`the runtime: ${runtime.from} → ${runtime.to}`] : [];
    print(asPrintableLines([...updates.flatMap(describeUpdate), ...ofRuntime, '']));
    const part = { changes: changes.map(withPurpose), finish: () => syncSuppliedAgents(survey) };
    await applyCopies({ snapshot, parts: [part], isDryRun: flags['dry-run'], isFull: flags.full });
  }
  const nothing = `nothing to update${origins.length > 0 ? '' : ', since no role here was copied with `add`'}`;
  const lines = [
    ...(changes.length + held.length === 0 ? [nothing] : []),
    ...origins.filter(({ pinnedTo }) => pinnedTo === 'commit').map(describePinned),
    ...notices.map(describeNotice),
    ...held.map((problem) => `✗ ${describeNotice(problem)}`),
  ];
  if (lines.length > 0) print(asPrintableLines(lines));
  return held.length > 0 ? 1 : 0;
};
