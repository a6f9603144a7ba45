import { RUNTIME_AUTHOR } from '../domain/author';
import { describeSource } from '../domain/DeclaredRole';
import type { FileChange } from '../domain/Snapshot';
import type { Colour, Paint } from '../support/paint';
import { asPrintable, countOf } from '../support/text';
import { unifiedDiffLines } from './diff';
import { type FindingGroup, type FindingLine, foldFindings, subjectOf } from './foldFindings';
import {
  clip,
  describePlaces,
  describeScope,
  type ReportedPlan,
  renderBroken,
  renderNotices,
} from './renderStatus';

const MOST_FINDING_LINES = 90;
const MOST_DIFF_LINES = 150;

interface Input {
  plan: ReportedPlan;
  paint: Paint;
  /** shows every finding, and the whole diff */
  isFull?: boolean;
}

const renderLine = ({ kind, message, findings }: FindingLine, { paint, isFull }: Input): string[] => {
  const isOne = findings.length === 1;
  const subject = isOne
    ? subjectOf(findings[0])
    : countOf(findings.length, findings[0].event || findings[0].command ? 'hook' : 'file');
  const indent = ' '.repeat(13);
  return [
    `  ${paint('red', kind.padEnd(11))}${paint('cyan', asPrintable(describePlaces(findings)))}${subject ? `  ${clip(subject, isFull)}` : ''}`,
    `${indent}${isOne ? '' : 'each '}${clip(message, isFull)}`,
  ];
};

const renderGroup = ({ author, lines }: FindingGroup, input: Input): string[] => {
  const source = input.plan.roles.find((role) => role.author === author)?.source;
  const title =
    author === null ? 'all roles' : author === RUNTIME_AUTHOR ? 'the entries that call the runtime' : author;
  const from = source ? input.paint('dim', asPrintable(` (${describeSource(source)})`)) : '';
  return [
    input.paint('bold', asPrintable(title)) + from,
    ...lines.flatMap((line) => renderLine(line, input)),
  ];
};

const renderFindings = (input: Input): string[] => {
  const groups = foldFindings(input.plan.findings, input.isFull ? Number.POSITIVE_INFINITY : undefined);
  const lines: string[] = [];
  let hidden = 0;
  for (const group of groups) {
    if (input.isFull || group.author === null || lines.length < MOST_FINDING_LINES)
      for (const line of renderGroup(group, input)) lines.push(line);
    else hidden += 1;
  }
  return hidden > 0
    ? [...lines, `… and findings in ${countOf(hidden, 'more role')}, which --full shows`]
    : lines;
};

const colourOf = (line: string): Colour | undefined =>
  /^(---|\+\+\+) /.test(line) ? 'bold' : ({ '@': 'cyan', '+': 'green', '-': 'red' } as const)[line[0] as '@'];

const renderDiff = ({ plan, paint, isFull }: Input): string[] => {
  const lines: string[] = [];
  for (const line of unifiedDiffLines(plan.changes)) {
    if (!isFull && lines.length === MOST_DIFF_LINES)
      return [...lines, '… the diff goes on, and --full shows all of it'];
    const [text, colour] = [clip(line.replace(/\r$/, ''), isFull), colourOf(line)];
    lines.push(colour ? paint(colour, text) : text);
  }
  return lines;
};

/** for a report: the runtime's many files as one change to their folder */
export const foldGenerated = <T extends FileChange>(changes: T[]): T[] => {
  const generated = changes.filter(({ isGenerated }) => isGenerated);
  const [first] = generated;
  if (!first || generated.length === 1) return changes;
  // every runtime has a manifest, so the folder comes and goes with it
  const manifest = generated.find(({ path }) => path.endsWith('/manifest'));
  const textOf = (side: 'before' | 'after'): string | null => (manifest?.[side] === null ? null : '');
  const folded = {
    ...first,
    path: first.path.replace(/[^/]+$/, ''),
    before: textOf('before'),
    after: textOf('after'),
  };
  return changes.flatMap((change) => (change === first ? folded : change.isGenerated ? [] : change));
};

export const describeChange = ({ path, before, after }: FileChange): string =>
  `${before === null ? 'created' : after === null ? 'removed' : 'updated'} ${asPrintable(path)}`;

const joinSections = (sections: string[][]): string =>
  `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;

/** findings by role, the notices, the diff, and the one command that fixes it */
export const renderDrift = (input: Input & { fixCommand: string }): string => {
  const { plan, paint } = input;
  const files = new Set(plan.findings.map(({ file }) => file));
  return joinSections([
    [
      `${paint('red', '✗')} the hooks have drifted: ${countOf(plan.findings.length, 'finding')} in ${countOf(files.size, 'file')}`,
    ],
    renderFindings(input),
    renderNotices({ ...plan, paint }),
    renderDiff(input),
    [`to fix it, run: ${paint('bold', asPrintable(input.fixCommand))}`],
    renderBroken({ ...input, ...plan }),
  ]);
};

/** what a sync found, and what it wrote */
export const renderFixed = (input: Input): string => {
  const { plan, paint } = input;
  return joinSections([
    renderFindings(input),
    renderNotices({ ...plan, paint }),
    [
      ...foldGenerated(plan.changes).map(describeChange),
      `${paint('green', '✓')} fixed ${countOf(plan.findings.length, 'finding')}; now in sync: ${describeScope(plan)}`,
    ],
    renderBroken({ ...input, ...plan }),
  ]);
};
