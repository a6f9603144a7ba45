import { RUNTIME_AUTHOR } from '../../domain/author';
import { formatLocation } from '../../domain/errors';
import type { CheckedPlan, Plan } from '../../domain/Plan';
import type { Problem } from '../../domain/Problem';
import type { FileChange } from '../../domain/Snapshot';
import { groupBy } from '../../domain/values';
import { unifiedDiffLines } from '../../report/diff';
import { subjectOf } from '../../report/foldFindings';
import { describeBroken, describeNotice } from '../../report/renderStatus';
import { asCode, asCodeBlock, asProse, asRow, asTable, takeLines } from '../../support/markdown';
import { asPrintable, countOf } from '../../support/text';
import type { EarlierVersions } from '../ActionRun';

const CHANGES = ['added', 'changed', 'removed'] as const;

/** what a fix does to one hook, in however many files */
interface HookChange {
  change: (typeof CHANGES)[number];
  findings: [Problem, ...Problem[]];
}

const CHANGE_OF_KIND: Partial<Record<Problem['kind'], HookChange['change']>> = {
  missing: 'added',
  changed: 'changed',
  stale: 'removed',
  orphan: 'removed',
};

const changeOf = ({ kind, author, command }: Problem): HookChange['change'] | undefined =>
  author === RUNTIME_AUTHOR || command === null ? undefined : CHANGE_OF_KIND[kind];

/** what a reviewer must read, new commands first; and the repairs, which bring no new command */
const listHookChanges = (findings: Problem[]): { hooks: HookChange[]; repairs: Problem[] } => {
  const byChange = groupBy(findings, changeOf);
  const hooks = CHANGES.flatMap((change) =>
    Array.from(
      groupBy(byChange.get(change) ?? [], ({ author, command }) => `${author}\0${command}`).values(),
      (same) => ({ change, findings: same as HookChange['findings'] }),
    ),
  );
  return { hooks, repairs: byChange.get(undefined) ?? [] };
};

const REPAIR_OF_KIND: Partial<Record<Problem['kind'], string>> = {
  misplaced: 'moved to the declared moment',
  duplicate: 'removed as a copy',
  untagged: 'given back the author tag',
  unanchored: 'to keep relative commands working after `cd`',
};

interface Fit {
  /** the most characters that the section's own lines may take */
  room: number;
}

const fitList = (
  input: Fit & { lines: string[]; noun: string; wrap?: (lines: string[]) => string },
): string => {
  const { lines, wrap = (taken) => taken.join('\n') } = input;
  if (lines.length === 0) return '';
  const { taken, isAll } = takeLines(input);
  const rest = countOf(lines.length - taken.length, `more ${input.noun}`);
  return wrap(taken) + (isAll ? '' : `\n\n**… and ${rest}, not shown here.**`);
};

const fitTable = ({
  headings,
  ...input
}: Fit & { headings: string[]; lines: string[]; noun: string }): string =>
  fitList({ ...input, wrap: (rows) => asTable({ headings, rows }) });

const distinct = (texts: (string | null)[]): string[] => [...new Set(texts.flatMap((text) => text ?? []))];

export const renderPackages = ({
  plan,
  earlier,
  room,
}: Fit & { plan: Plan; earlier?: EarlierVersions }): string => {
  const lines = plan.roles.flatMap(({ source }) => {
    if (source.kind !== 'package') return [];
    const from = earlier?.get(source.name) ?? source.version;
    return `- ${asCode(source.name)} ${from === source.version ? '' : `${asCode(from)} → `}${asCode(source.version)}`;
  });
  return fitList({ lines: distinct(lines), room, noun: 'package' });
};

const asHookRow = ({ change, findings }: HookChange): string => {
  const [{ command, author }] = findings;
  const why = change === 'changed' ? distinct(findings.map(({ message }) => message)) : [];
  return asRow([
    change === 'added' ? '**added**' : [change, ...why.map((problem) => `it ${asProse(problem)}`)].join('; '),
    asCode(command ?? ''),
    distinct(findings.map(({ event }) => event))
      .map(asCode)
      .join(', '),
    asCode(author ?? ''),
  ]);
};

const repairOf = ({ author, kind }: Problem): string =>
  author === RUNTIME_AUTHOR
    ? 'to what calls the runtime'
    : (REPAIR_OF_KIND[kind] ?? 'to the lock file as a whole');

const renderRepairs = (repairs: Problem[]): string => {
  const counts = Array.from(groupBy(repairs, repairOf), ([repair, { length }]) => `${length} ${repair}`);
  return repairs.length > 0 ? `${countOf(repairs.length, 'mechanical repair')}: ${counts.join(', ')}.` : '';
};

const listGenerated = ({ changes }: Plan): FileChange[] => changes.filter(({ isGenerated }) => isGenerated);

const verbOf = ({ before, after }: FileChange): string =>
  before === null ? 'added' : after === null ? 'removed' : 'replaced';

/** by name only, as the diff of minified code tells a reader nothing */
export const renderGenerated = ({ plan, room }: Fit & { plan: Plan }): string =>
  fitList({
    lines: Array.from(
      groupBy(listGenerated(plan), verbOf),
      ([verb, changes]) => `- ${verb}: ${changes.map(({ path }) => asCode(path)).join(', ')}`,
    ),
    room,
    noun: 'line',
    wrap: (lines) => ['Generated files of the runtime, which the diff leaves out:', '', ...lines].join('\n'),
  });

/** for a reviewer: one row for each hook, and one line for all repairs */
export const renderHookChanges = ({ plan, room }: Fit & { plan: Plan }): string[] => {
  // the runtime's own code is named beside the diff
  const generated = new Set(listGenerated(plan).map(({ path }) => path));
  const { hooks, repairs } = listHookChanges(plan.findings.filter(({ file }) => !generated.has(file)));
  const headings = ['Change', 'Command', 'When', 'Role'];
  return [fitTable({ headings, lines: hooks.map(asHookRow), room, noun: 'hook' }), renderRepairs(repairs)];
};

/** for whoever fixes it: one row for each finding, with its place */
export const renderFindings = ({ plan, room }: Fit & { plan: Plan }): string => {
  const lines = plan.findings.map((finding) => {
    const { kind, author, message } = finding;
    const hook = subjectOf(finding);
    return asRow([
      kind,
      asCode(formatLocation(finding)),
      author ? asCode(author) : '',
      hook ? asCode(hook) : '',
      asProse(message),
    ]);
  });
  return fitTable({
    headings: ['Finding', 'Where', 'Role', 'Hook', 'What goes wrong'],
    lines,
    room,
    noun: 'finding',
  });
};

export const renderBroken = ({ plan: { broken }, room }: Fit & { plan: CheckedPlan }): string => {
  if (broken.length === 0) return '';
  const lines = broken.map(({ command, message, fix, ...place }) =>
    asRow([
      asCode(formatLocation(place)),
      command ? asCode(command) : '',
      asProse(message),
      asProse(fix ?? ''),
    ]),
  );
  const table = fitTable({
    headings: ['Where', 'Hook', 'What goes wrong', 'To fix it'],
    lines,
    room,
    noun: 'hook',
  });
  return `### Broken: ${describeBroken(broken)}\n\n${table}`;
};

export const renderNotices = ({ plan, room }: Fit & { plan: Plan }): string =>
  fitList({
    lines: plan.notices.map((notice) => `- Notice: ${asProse(describeNotice(notice))}`),
    room,
    noun: 'notice',
  });

function* printableDiffLines(changes: FileChange[]): Generator<string> {
  for (const line of unifiedDiffLines(changes)) yield asPrintable(line.replace(/\r$/, ''));
}

/** in whole lines only, so that no command loses its tail */
export const renderDiff = ({ plan, room }: Fit & { plan: Plan }): string => {
  const cutTo = (most: number): string => {
    const { taken, isAll } = takeLines({ lines: printableDiffLines(plan.changes), room: most });
    const note = isAll ? '' : "\n\n**The diff is cut short here.** The run's log has all of it.";
    return asCodeBlock({ language: 'diff', lines: taken }) + note;
  };
  if (plan.changes.every(({ isGenerated }) => isGenerated)) return '';
  const diff = cutTo(room - 200);
  // each of the two fences can be as long as the text between them
  return diff.length <= room ? diff : cutTo(room / 3 - 200);
};
