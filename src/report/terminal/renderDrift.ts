import { RUNTIME_AUTHOR } from '../../domain/author';
import { describeSource } from '../../domain/DeclaredRole';
import { groupBy } from '../../domain/values';
import type { Colour } from '../../support/paint';
import { asPrintable, countOf } from '../../support/text';
import { unifiedDiffLines } from '../diff';
import { type FindingGroup, type Fold, foldFindings, foldGenerated, messageOfFold } from '../fold';
import { describeChange, describeNotice, describeTally, type ReportedPlan, subjectOf } from '../wording';
import {
  clip,
  renderBroken,
  renderFold,
  renderNotices,
  renderRepairHint,
  renderVerdict,
  type Style,
} from './renderStatus';

const MOST_FINDING_LINES = 90;
const MOST_DIFF_LINES = 150;
const MOST_ROLES = 5;

type Input = Style & { plan: ReportedPlan };

const renderLine = (fold: Fold, style: Style): string[] => {
  const [first] = fold;
  const isOne = fold.length === 1;
  const subject = isOne
    ? subjectOf(first)
    : countOf(fold.length, first.event || first.command ? 'hook' : 'file');
  const details = [`${isOne ? '' : 'each '}${messageOfFold(fold)}`];
  return renderFold({ fold, width: 11, subject, details }, style);
};

const originOf = (author: string | null, { roles }: ReportedPlan): string => {
  const source = roles.find((role) => role.author === author)?.source;
  return source ? asPrintable(` (${describeSource(source)})`) : '';
};

const renderGroup = ({ author, lines }: FindingGroup, { plan, ...style }: Input): string[] => {
  const title = author === RUNTIME_AUTHOR ? 'the entries that call the runtime' : (author ?? 'all roles');
  const origin = originOf(author, plan);
  const heading = style.paint('bold', asPrintable(title)) + (origin && style.paint('dim', origin));
  return [heading, ...lines.flatMap((line) => renderLine(line, style))];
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

const renderDiff = ({ plan, ...style }: Input): string[] => {
  const lines: string[] = [];
  for (const line of unifiedDiffLines(plan.changes)) {
    if (!style.isFull && lines.length === MOST_DIFF_LINES)
      return [...lines, '… the diff goes on, and --full shows all of it'];
    const [text, colour] = [clip(line.replace(/\r$/, ''), style), colourOf(line)];
    lines.push(colour ? style.paint(colour, text) : text);
  }
  return lines;
};

const joinSections = (sections: string[][]): string =>
  `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;

/** Gives the findings by role, the notices, the diff, and the one command that fixes the drift. */
export const renderDrift = (input: Input & { fixCommand: string }): string => {
  const { plan, paint } = input;
  const files = new Set(plan.findings.map(({ file }) => file));
  const counts = describeTally(plan.tally ?? {});
  return joinSections([
    [
      `${paint('red', '✗')} the hooks have drifted: ${countOf(plan.findings.length, 'finding')} in ${countOf(files.size, 'file')}${counts && `; ${counts}`}`,
    ],
    renderFindings(input),
    renderNotices({ ...input, ...plan }),
    renderDiff(input),
    [`to fix it, run: ${paint('bold', asPrintable(input.fixCommand))}`],
    renderBroken({ ...input, ...plan }),
    renderRepairHint(plan),
  ]);
};

/** Says what a sync found, and what it wrote. */
export const renderFixed = (input: Input): string => {
  const { plan } = input;
  return joinSections([
    renderFindings(input),
    renderNotices({ ...input, ...plan }),
    [
      ...foldGenerated(plan.changes).map(describeChange),
      renderVerdict(`fixed ${countOf(plan.findings.length, 'finding')}; now in sync`, input),
    ],
    renderBroken({ ...input, ...plan }),
    renderRepairHint(plan),
  ]);
};

/** Says in a few lines what pre-commit fixed in each role, which files it staged, and what follows from that. */
export const renderCommitFix = (plan: ReportedPlan): string => {
  const groups = foldFindings(plan.findings).filter(({ author }) => author && author !== RUNTIME_AUTHOR);
  const roles = groups.slice(0, MOST_ROLES).map(({ author, lines }) => {
    const byKind = groupBy(lines.flat(), ({ kind }) => kind);
    const counts = Array.from(byKind, ([kind, { length }]) => `${length} ${kind}`);
    return `${asPrintable(author ?? '')}${originOf(author, plan)}: ${counts.join(', ')}`;
  });
  const more = groups.length > MOST_ROLES ? [`and ${countOf(groups.length - MOST_ROLES, 'more role')}`] : [];
  // A changed entry may lose its approval, for example, and its hooks are then off until it gets a new one.
  const effects = plan.notices.filter(
    ({ kind, file }) => kind === 'config' && plan.changes.some(({ path }) => path === file),
  );
  const changed = foldGenerated(plan.changes).map(describeChange);
  const head = `rhachet-hooks: fixed ${countOf(plan.findings.length, 'finding')} in this commit`;
  return `${[head, ...roles, ...more, ...changed, ...effects.map(describeNotice)].join('\n  ')}\n`;
};
