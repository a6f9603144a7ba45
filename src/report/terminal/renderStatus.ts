import type { Health } from '../../domain/Plan';
import type { Problem } from '../../domain/Problem';
import type { Paint } from '../../support/paint';
import { asPrintable, countOf } from '../../support/text';
import { type Fold, foldAlike, foldNotices, wordFold } from '../fold';
import {
  describeBroken,
  describePlaces,
  describeScope,
  describeTally,
  type ReportedPlan,
  wordNotice,
} from '../wording';

const MOST_NOTICES = 20;
const MOST_BROKEN = 30;
const MOST_CHARACTERS = 400;

export interface Style {
  paint: Paint;
  /** Nothing is cut or left out. */
  isFull?: boolean;
}

export const clip = (text: string, { isFull }: Style): string =>
  asPrintable(isFull || text.length <= MOST_CHARACTERS ? text : `${text.slice(0, MOST_CHARACTERS)}…`);

/** Gives the kind, the places and the subject on one line, and the details indented below. */
export const renderFold = (
  { fold, width, subject, details }: { fold: Fold; width: number; subject: string | null; details: string[] },
  style: Style,
): string[] => [
  `  ${style.paint('red', fold[0].kind.padEnd(width))}${style.paint('cyan', asPrintable(describePlaces(fold)))}${subject ? `  ${clip(subject, style)}` : ''}`,
  ...details.map((detail) => ' '.repeat(width + 2) + clip(detail, style)),
];

const renderCorrected = ({ corrected }: Problem): string[] => (corrected ? [`corrected: ${corrected}`] : []);

export const renderNotices = ({ notices, ...style }: Style & { notices: Problem[] }): string[] => {
  const folds = foldNotices(notices, style.isFull);
  const shown = style.isFull ? folds : folds.slice(0, MOST_NOTICES);
  const lines = shown.flatMap((fold) => {
    const [first] = fold;
    const text = `${first.file && `${describePlaces(fold)}: `}${wordFold(fold)}`;
    return [
      `${style.paint('yellow', first.kind === 'suspect' ? 'suspect' : 'notice')} ${asPrintable(text)}`,
      ...renderCorrected(first).map((line) => `        ${clip(line, style)}`),
    ];
  });
  const hidden = new Set(notices.map(wordNotice)).size - shown.length;
  return hidden > 0
    ? [...lines, `… and ${countOf(hidden, 'more notice')}, which \`check --full\` shows`]
    : lines;
};

/** Gives each cause with its place, its hook and its fix. */
export const renderBroken = ({
  broken = [],
  tally,
  ...style
}: Style & Partial<Pick<Health, 'broken' | 'tally'>>): string[] => {
  if (broken.length === 0) return [];
  const folds = foldAlike(broken);
  const shown = style.isFull ? folds : folds.slice(0, MOST_BROKEN);
  return [
    `${style.paint('red', '✗')} ${describeBroken({ broken, tally })}`,
    ...shown.flatMap((fold) => {
      const [{ command, message, fix }] = fold;
      const subject = fold.every((each) => each.command === command) ? command : countOf(fold.length, 'hook');
      const details = [message, `to fix it: ${fix}`, ...renderCorrected(fold[0])];
      return renderFold({ fold, width: fold[0].kind.length + 2, subject, details }, style);
    }),
    ...(shown.length < folds.length ? [`… and ${folds.length - shown.length} more, which --full shows`] : []),
  ];
};

/** Gives the headline of a project that is in sync. It has a tick only where no hook is broken or in doubt. */
export const renderVerdict = (verdict: string, { plan, paint }: Style & { plan: ReportedPlan }): string => {
  const { tally } = plan;
  const counts = describeTally(tally ?? {});
  if (!tally?.broken && !tally?.suspect)
    return `${paint('green', '✓')} ${verdict}: ${describeScope(plan)}${counts && `; ${counts}`}`;
  const isSynced = plan.roles.length > 0 || plan.findings.length > 0;
  return `${paint('yellow', '!')} ${isSynced ? `${verdict}, but ` : ''}${counts}; checked ${describeScope(plan)}`;
};

export const renderRepairHint = ({ repairs = [] }: Partial<Health>): string[] => {
  const { size } = new Set(repairs.map(({ file, line, command }) => `${file}:${line} ${command}`));
  return size > 0 ? [`\`check --fix\` makes the repairs for ${countOf(size, 'hook')}.`] : [];
};

/** Gives the whole report of a plan that has no drift. */
export const renderInSync = (input: Style & { plan: ReportedPlan }): string => {
  const { plan, ...style } = input;
  const head = plan.broken?.length
    ? renderBroken({ ...plan, ...style })
    : [
        renderVerdict(
          plan.roles.length === 0 && (plan.handWritten || plan.published) ? 'nothing is broken' : 'in sync',
          input,
        ),
      ];
  return [...head, ...renderNotices({ ...plan, ...style }), ...renderRepairHint(plan), ''].join('\n');
};
