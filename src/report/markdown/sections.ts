import { RUNTIME_AUTHOR } from '../../domain/author';
import { formatLocation } from '../../domain/errors';
import type { CheckedPlan, Plan } from '../../domain/Plan';
import type { Problem } from '../../domain/Problem';
import type { FileChange } from '../../domain/Snapshot';
import { groupBy } from '../../domain/values';
import { asPrintable, countOf } from '../../support/text';
import { unifiedDiffLines } from '../diff';
import { foldNotices, wordFold } from '../fold';
import { describeBroken, describePlaces, subjectOf } from '../wording';
import { asCode, asCodeBlock, asProse, asRow, asTable } from './escape';

// In this file, `room` is the most characters that a section's own lines may take.

/** Takes as many whole lines as fit. */
const takeLines = (lines: Iterable<string>, room: number): { taken: string[]; isAll: boolean } => {
  const taken: string[] = [];
  for (const line of lines) {
    room -= line.length + 1;
    if (room < 0) return { taken, isAll: false };
    taken.push(line);
  }
  return { taken, isAll: true };
};

/** Gives a list, or with headings a table, and says how many lines did not fit. */
export const fitLines = (
  lines: string[],
  { room, noun, headings }: { room: number; noun: string; headings?: string[] },
): string => {
  if (lines.length === 0) return '';
  const { taken, isAll } = takeLines(lines, room);
  const rest = `\n\n**… and ${countOf(lines.length - taken.length, `more ${noun}`)}, not shown here.**`;
  return (headings ? asTable({ headings, rows: taken }) : taken.join('\n')) + (isAll ? '' : rest);
};

const distinct = (texts: (string | null)[]): string[] => [...new Set(texts.flatMap((text) => text ?? []))];

const asCell = (text: string | null): string => (text ? asCode(text) : '');

export const renderPackages = (
  { plan, earlier }: { plan: Plan; earlier?: Map<string, string> },
  room: number,
): string => {
  const lines = plan.roles.flatMap(({ source }) => {
    if (source.kind !== 'package') return [];
    const from = earlier?.get(source.name) ?? source.version;
    return `- ${asCode(source.name)} ${from === source.version ? '' : `${asCode(from)} → `}${asCode(source.version)}`;
  });
  return fitLines(distinct(lines), { room, noun: 'package' });
};

/** Such drift changes what a hook runs or when, so the review shows it. */
const isReviewed = ({ kind, author, command }: Problem): boolean =>
  author !== RUNTIME_AUTHOR && command !== null && ['missing', 'changed', 'stale', 'orphan'].includes(kind);

const REPAIR_OF_KIND: Record<string, string> = {
  misplaced: 'moved to the declared moment',
  duplicate: 'removed as a copy',
  untagged: 'given back the author tag',
  unanchored: 'to keep relative commands working after `cd`',
};

const repairOf = ({ author, kind }: Problem): string =>
  author === RUNTIME_AUTHOR
    ? 'to what calls the runtime'
    : (REPAIR_OF_KIND[kind] ?? 'to the lock file as a whole');

const listGenerated = ({ changes }: Plan): FileChange[] => changes.filter(({ isGenerated }) => isGenerated);

/** Counts, in one line, the edits that bring no new command. */
export const renderMechanical = (plan: Plan): string => {
  // The runtime's own files are named beside the diff.
  const generated = new Set(listGenerated(plan).map(({ path }) => path));
  const repairs = plan.findings.filter((finding) => !generated.has(finding.file) && !isReviewed(finding));
  const counts = Array.from(groupBy(repairs, repairOf), ([repair, { length }]) => `${length} ${repair}`);
  return repairs.length > 0 ? `${countOf(repairs.length, 'mechanical repair')}: ${counts.join(', ')}.` : '';
};

const verbOf = ({ before, after }: FileChange): string =>
  before === null ? 'added' : after === null ? 'removed' : 'replaced';

/** Generated files are only named, because the diff of minified code tells a reader nothing. */
export const renderGenerated = (plan: Plan, room: number): string => {
  const lines = Array.from(
    groupBy(listGenerated(plan), verbOf),
    ([verb, changes]) => `- ${verb}: ${changes.map(({ path }) => asCode(path)).join(', ')}`,
  );
  const list = fitLines(lines, { room, noun: 'line' });
  return list && `Generated files of the runtime, which the diff leaves out:\n\n${list}`;
};

/** Whoever fixes the drift gets one row for each finding, with its place. */
export const renderFindings = ({ findings }: Plan, room: number): string => {
  const rows = findings.map((each) => {
    const subjects = [formatLocation(each), each.author, subjectOf(each)];
    return asRow([each.kind, ...subjects.map(asCell), asProse(each.message)]);
  });
  return fitLines(rows, {
    room,
    noun: 'finding',
    headings: ['Finding', 'Where', 'Role', 'Hook', 'What goes wrong'],
  });
};

const renderCorrected = ({ corrected }: Problem): string =>
  corrected ? ` Corrected: ${asCode(corrected)}` : '';

export const renderBroken = (plan: CheckedPlan, room: number): string => {
  const rows = plan.broken.map((each) => {
    const fix = asProse(each.fix ?? '') + (each.corrected ? `.${renderCorrected(each)}` : '');
    return asRow([asCode(formatLocation(each)), asCell(each.command), asProse(each.message), fix]);
  });
  const table = fitLines(rows, {
    room,
    noun: 'hook',
    headings: ['Where', 'Hook', 'What goes wrong', 'To fix it'],
  });
  return (
    table &&
    `### ${plan.broken.some(({ kind }) => kind === 'broken') ? 'Broken' : 'Refused'}: ${describeBroken(plan)}\n\n${table}`
  );
};

export const renderNotices = ({ notices }: Plan, room: number): string => {
  const lines = foldNotices(notices).map((fold) => {
    const [first] = fold;
    const text = asProse(`${first.file && `${describePlaces(fold)}: `}${wordFold(fold)}`);
    return `- ${first.kind === 'suspect' ? 'In doubt' : 'Notice'}: ${text}${renderCorrected(first)}`;
  });
  return fitLines(lines, { room, noun: 'notice' });
};

function* printableDiffLines(changes: FileChange[]): Generator<string> {
  for (const line of unifiedDiffLines(changes)) yield asPrintable(line.replace(/\r$/, ''));
}

/** The diff is cut only between lines, so that no command loses its end. */
export const renderDiff = ({ changes }: Plan, room: number): string => {
  const cutTo = (most: number): string => {
    const { taken, isAll } = takeLines(printableDiffLines(changes), most);
    const note = isAll ? '' : "\n\n**The diff is cut short here.** The run's log has all of it.";
    return asCodeBlock({ language: 'diff', lines: taken }) + note;
  };
  if (changes.every(({ isGenerated }) => isGenerated)) return '';
  const diff = cutTo(room - 200);
  // Each of the two fences can be as long as the text between them.
  return diff.length <= room ? diff : cutTo(room / 3 - 200);
};
