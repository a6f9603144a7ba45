import { formatLocation, type Location } from '../domain/errors';
import type { Health, Plan } from '../domain/Plan';
import type { Problem } from '../domain/Problem';

import { groupBy } from '../domain/values';
import type { Paint } from '../support/paint';
import { asPrintable, countOf } from '../support/text';

const MOST_NOTICES = 20;
const MOST_BROKEN = 30;
const MOST_CHARACTERS = 400;

/** a plan, whose health may not have been judged */
export type ReportedPlan = Plan & Partial<Health>;

export const clip = (text: string, isFull?: boolean): string =>
  asPrintable(isFull || text.length <= MOST_CHARACTERS ? text : `${text.slice(0, MOST_CHARACTERS)}…`);

/** where findings are, as in `.claude/settings.json:12, 19, 26, …` */
export const describePlaces = (findings: Location[]): string =>
  [...groupBy(findings, ({ file }) => file)]
    .map(([file, own]) => {
      const lines = [...new Set(own.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b);
      return lines.length === 0
        ? file
        : `${file}:${lines.slice(0, 3).join(', ')}${lines.length > 3 ? ', …' : ''}`;
    })
    .join('; ');

/** A notice is one line, which ends with its fix. */
export const wordNotice = ({ message, fix }: Problem): string =>
  fix ? `${message}. To fix it: ${fix}.` : message;

export const describeNotice = (notice: Problem): string =>
  notice.file ? `${formatLocation(notice)}: ${wordNotice(notice)}` : wordNotice(notice);

/** the same message about several lines is one notice */
export const foldNotices = (notices: Problem[]): [Problem, ...Problem[]][] =>
  [...groupBy(notices, wordNotice).values()] as [Problem, ...Problem[]][];

export const renderNotices = ({ notices, paint }: { notices: Problem[]; paint: Paint }): string[] => {
  const folds = foldNotices(notices);
  const lines = folds.slice(0, MOST_NOTICES).map((alike) => {
    const [{ kind, file }] = alike;
    const message = wordNotice(alike[0]);
    const text = file ? `${describePlaces(alike)}: ${message}` : message;
    return `${paint('yellow', kind === 'suspect' ? kind : 'notice')} ${asPrintable(text)}`;
  });
  const hidden = folds.length - lines.length;
  return hidden > 0 ? [...lines, `… and ${countOf(hidden, 'more notice')}, which --json shows`] : lines;
};

/** hooks with one cause are one item */
export const foldBroken = (broken: Problem[]): [Problem, ...Problem[]][] =>
  [...groupBy(broken, ({ message }) => message).values()] as [Problem, ...Problem[]][];

export const describeBroken = (broken: Problem[]): string =>
  broken.every(({ command }) => command !== null)
    ? `${countOf(broken.length, 'hook')} cannot run`
    : 'hooks cannot run';

/** each cause with its place, its hook and its fix; nothing where there is none */
export const renderBroken = (input: { broken?: Problem[]; paint: Paint; isFull?: boolean }): string[] => {
  const { broken = [], paint, isFull } = input;
  if (broken.length === 0) return [];
  const folds = foldBroken(broken);
  const shown = isFull ? folds : folds.slice(0, MOST_BROKEN);
  const indent = ' '.repeat(10);
  return [
    `${paint('red', '✗')} ${describeBroken(broken)}`,
    ...shown.flatMap((alike) => {
      const [{ command, message, fix }] = alike;
      const subject = alike.every((each) => each.command === command)
        ? command
        : countOf(alike.length, 'hook');
      return [
        `  ${paint('red', 'broken')}  ${paint('cyan', asPrintable(describePlaces(alike)))}${subject ? `  ${clip(subject, isFull)}` : ''}`,
        `${indent}${clip(message, isFull)}`,
        `${indent}to fix it: ${clip(fix ?? '', isFull)}`,
      ];
    }),
    ...(shown.length < folds.length ? [`… and ${folds.length - shown.length} more, which --full shows`] : []),
  ];
};

/** as in `29 hooks of 7 roles, in claudecode` */
export const describeScope = ({ roles, brains, handWritten = 0 }: ReportedPlan): string => {
  const hooks = roles.reduce((sum, role) => sum + role.hooks, 0);
  const ofRoles = `${countOf(hooks, 'hook')} of ${countOf(roles.length, 'role')}, in ${brains.join(', ')}`;
  if (handWritten === 0) return ofRoles;
  const others = countOf(handWritten, 'hand-written hook');
  return roles.length === 0 ? others : `${ofRoles}; ${others}`;
};

/** the whole report of a plan with no drift */
export const renderInSync = (input: { plan: ReportedPlan; paint: Paint; isFull?: boolean }): string => {
  const { plan, paint } = input;
  const verdict = plan.roles.length === 0 && plan.handWritten ? 'nothing is broken' : 'in sync';
  const head = plan.broken?.length
    ? renderBroken({ ...input, ...plan })
    : [`${paint('green', '✓')} ${verdict}: ${describeScope(plan)}`];
  return [...head, ...renderNotices({ ...plan, paint }), ''].join('\n');
};
