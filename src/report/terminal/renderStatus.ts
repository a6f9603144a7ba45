import type { Problem } from '../../domain/Problem';
import type { Paint } from '../../support/paint';
import { asPrintable, countOf } from '../../support/text';
import { type Fold, foldAlike, foldNotices } from '../fold';
import { describeBroken, describePlaces, describeScope, type ReportedPlan, wordNotice } from '../wording';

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

export const renderNotices = ({ notices, paint }: { notices: Problem[]; paint: Paint }): string[] => {
  const folds = foldNotices(notices);
  const lines = folds.slice(0, MOST_NOTICES).map((fold) => {
    const [first] = fold;
    const text = `${first.file && `${describePlaces(fold)}: `}${wordNotice(first)}`;
    return `${paint('yellow', first.kind === 'suspect' ? 'suspect' : 'notice')} ${asPrintable(text)}`;
  });
  const hidden = folds.length - lines.length;
  return hidden > 0 ? [...lines, `… and ${countOf(hidden, 'more notice')}, which --json shows`] : lines;
};

/** Gives each cause with its place, its hook and its fix. */
export const renderBroken = ({ broken = [], ...style }: Style & { broken?: Problem[] }): string[] => {
  if (broken.length === 0) return [];
  const folds = foldAlike(broken);
  const shown = style.isFull ? folds : folds.slice(0, MOST_BROKEN);
  return [
    `${style.paint('red', '✗')} ${describeBroken(broken)}`,
    ...shown.flatMap((fold) => {
      const [{ command, message, fix }] = fold;
      const subject = fold.every((each) => each.command === command) ? command : countOf(fold.length, 'hook');
      return renderFold({ fold, width: 8, subject, details: [message, `to fix it: ${fix}`] }, style);
    }),
    ...(shown.length < folds.length ? [`… and ${folds.length - shown.length} more, which --full shows`] : []),
  ];
};

/** Gives the whole report of a plan that has no drift. */
export const renderInSync = ({ plan, ...style }: Style & { plan: ReportedPlan }): string => {
  const verdict = plan.roles.length === 0 && plan.handWritten ? 'nothing is broken' : 'in sync';
  const head = plan.broken?.length
    ? renderBroken({ ...plan, ...style })
    : [`${style.paint('green', '✓')} ${verdict}: ${describeScope(plan)}`];
  return [...head, ...renderNotices({ ...plan, ...style }), ''].join('\n');
};
