import { formatLocation } from '../../domain/errors';
import type { CodeDiff, HookChange, Mark, Review } from '../../domain/Review';
import { type Colour, choosePaint } from '../../support/paint';
import { asPrintable, countOf } from '../../support/text';
import {
  BESIDE_HOOKS,
  describeField,
  describeFiring,
  describeMark,
  describeOwner,
  describePackage,
  describeRunning,
  describeRuntime,
  foldNotCompared,
  headlineOf,
  nameOfCode,
  sizeOfCode,
} from '../reviewWording';
import type { Style } from './renderStatus';

const MOST_DIFF_LINES = 60;
const MOST_NAMES = 5;
const MOST_CHARACTERS = 1000;

const COLOUR_OF_SIGN: Record<string, Colour> = { '+': 'green', '-': 'red', '@': 'cyan' };

/** Whatever is left out is counted, so that nothing hides past the end of a long line or list. */
const cut = (text: string, { isFull }: Style): string =>
  isFull || text.length <= MOST_CHARACTERS
    ? asPrintable(text)
    : `${asPrintable(text.slice(0, MOST_CHARACTERS))}… and ${text.length - MOST_CHARACTERS} more characters, which --full shows`;

const fold = (
  lines: string[],
  { most, noun }: { most: number; noun: string },
  { isFull, paint }: Style,
): string[] =>
  isFull || lines.length <= most + 1
    ? lines
    : [
        ...lines.slice(0, most),
        paint('yellow', `… and ${countOf(lines.length - most, `more ${noun}`)}, which --full shows`),
      ];

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const renderMarks = (marks: Mark[], style: Style): string[] =>
  marks.map((mark) =>
    style.paint('red', cut(`! ${describeMark(mark)}${mark.line === null ? '' : `: ${mark.text}`}`, style)),
  );

const renderCode = (code: CodeDiff, style: Style): string[] => {
  const lines = (code.diff ? code.diff.split('\n') : []).map((line) => {
    const colour = COLOUR_OF_SIGN[line[0] ?? ''];
    return colour ? style.paint(colour, cut(line, style)) : cut(line, style);
  });
  return [...renderMarks(code.marks, style), ...fold(lines, { most: MOST_DIFF_LINES, noun: 'line' }, style)];
};

/** Gives a heading, and the lines below it. */
const describe = (change: HookChange, style: Style): [string, string[]] => {
  const text = (line: string): string => cut(line, style);
  const titleOf = (code: CodeDiff): string => `${nameOfCode(code)} (${sizeOfCode(code)})`;
  if (change.kind === 'runtime') return [`${change.file} ${describeRuntime(change)}`, []];
  if (change.kind === 'setting')
    return [
      `${change.setting} in ${change.file}: ${change.effect}`,
      change.values.map((value) => text(`${change.change} ${value}`)),
    ];
  if (change.kind === 'code') {
    const hooks = change.hooks.map((hook) => text(`${describeRunning(hook)}: ${hook.command}`));
    return [
      titleOf(change),
      [
        ...fold(hooks.length > 0 ? hooks : [BESIDE_HOOKS], { most: MOST_NAMES, noun: 'hook' }, style),
        ...renderCode(change, style),
      ],
    ];
  }
  return [
    change.command,
    [
      ...change.otherCommands.map((command) => text(`also as ${command}`)),
      text(`${describeFiring(change)} (${describeOwner(change)}, ${formatLocation(change)})`),
      ...change.fields.map((field) => text(describeField(field, change.kind))),
      ...renderMarks(change.marks, style),
      ...change.code.flatMap((code) => [
        style.paint('bold', text(titleOf(code))),
        ...renderCode(code, style),
      ]),
    ],
  ];
};

/** Gives a review as the terminal shows it. Every line that holds someone's text is indented, or follows a label. */
export const renderReview = (review: Review, style: Style = { paint: choosePaint() }): string => {
  const { paint } = style;
  const block = (label: string, title: string, lines: string[]): string[] => [
    '',
    `${paint('yellow', label.padEnd(8))} ${paint('bold', cut(title, style))}`,
    ...indent(lines),
  ];
  const names = (all: string[], noun: string): string[] =>
    fold(
      all.map((name) => cut(name, style)),
      { most: MOST_NAMES, noun },
      style,
    );
  const { text, isQuiet } = headlineOf(review);
  return [
    `${isQuiet ? paint('green', '✓') : paint('yellow', '!')} ${text} (compared with ${asPrintable(review.base)})`,
    ...foldNotCompared(review.notCompared).flatMap(({ subjects, reason }) =>
      subjects.length === 1
        ? block('not compared', `${subjects[0]}: ${reason}`, [])
        : block('not compared', `for each of these, ${reason}`, names(subjects, 'name')),
    ),
    ...review.changes.flatMap((change) => block(change.kind, ...describe(change, style))),
    ...review.packages.flatMap((each) =>
      block('package', `${each.name} ${describePackage(each)}`, names(each.otherCode, 'file')),
    ),
    '',
  ].join('\n');
};
