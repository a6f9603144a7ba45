import { formatLocation } from '../../domain/errors';
import type { CodeDiff, HookChange, Mark, Review } from '../../domain/Review';
import { ownCommand } from '../../support/launcher';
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
  listCodeOf,
  nameOfCode,
  sizeOfCode,
} from '../reviewWording';
import { asCode, asCodeBlock, asProse, shorten } from './escape';

// GitHub refuses a comment or a pull request's body of more than 65,536 characters.
const DEFAULT_LIMIT = 64_000;
const MOST_OPEN_LINES = 25;
const MOST_NAMES = 10;
// A diff's fence, its fold and the note on what is cut take no more than this.
const DIFF_FRAME = 220;
const seeAll = (): string => `which ${asCode(`${ownCommand()} diff --full`)} shows`;

const listOf = (items: string[], noun: string): string[] => [
  ...items.slice(0, MOST_NAMES).map((item) => `- ${item}`),
  ...(items.length > MOST_NAMES
    ? [`- … and ${countOf(items.length - MOST_NAMES, `more ${noun}`)}, ${seeAll()}`]
    : []),
];

const renderMarks = (marks: Mark[]): string[] =>
  listOf(
    marks.map(
      (mark) => `⚠️ **${asProse(describeMark(mark))}**${mark.line === null ? '' : `: ${asCode(mark.text)}`}`,
    ),
    'mark',
  );

const linesOf = ({ diff }: CodeDiff): string[] =>
  diff.split('\n').map((line) => shorten({ text: asPrintable(line), most: 1000 }).join(''));

/** Shows as much of a diff as its room holds. A long one is folded. */
const renderDiff = (code: CodeDiff, room: number): string => {
  const all = linesOf(code);
  // A fence is longer than any run of backticks in the text.
  let left =
    room -
    DIFF_FRAME -
    2 * (code.diff.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, Math.min(run.length, 1000)), 0);
  const end = all.findIndex((line) => {
    left -= line.length + 1;
    return left < 0;
  });
  const lines = end < 0 ? all : all.slice(0, end);
  if (lines.length === 0) return '';
  const note = end < 0 ? '' : `\n\n**… and ${countOf(all.length - end, 'more line')}, ${seeAll()}.**`;
  const block = asCodeBlock({ language: 'diff', lines }) + note;
  return lines.length > MOST_OPEN_LINES
    ? `<details><summary>Show the diff</summary>\n\n${block}\n\n</details>`
    : block;
};

/** A text, or the place of a diff, which gets its room once all the texts have theirs. */
type Part = string | CodeDiff;

const titleOf = (code: CodeDiff): string =>
  `${asCode(nameOfCode(code))} (${code.opaque ? `⚠️ **${sizeOfCode(code)}**` : sizeOfCode(code)})`;

const partsOf = (change: HookChange): Part[] => {
  if (change.kind === 'runtime')
    return [
      `${change.isKnownRelease ? '' : '⚠️ '}**Runtime** ${asCode(change.file)} ${asProse(describeRuntime(change))}.`,
    ];
  if (change.kind === 'setting') {
    const values = listOf(
      change.values.map((value) => `${change.change} ${asCode(value)}`),
      'value',
    );
    return [
      [`**Setting** ${asCode(change.setting)} in ${asCode(change.file)}: ${change.effect}.`, ...values].join(
        '\n',
      ),
    ];
  }
  if (change.kind === 'code') {
    const hooks = change.hooks.map((hook) => `${asProse(describeRunning(hook))}: ${asCode(hook.command)}`);
    return [
      [
        `**Code** ${titleOf(change)}`,
        ...listOf(hooks.length > 0 ? hooks : [BESIDE_HOOKS], 'hook'),
        ...renderMarks(change.marks),
      ].join('\n'),
      change,
    ];
  }
  const label = { added: 'Added', removed: 'Removed', changed: 'Changed' }[change.kind];
  const details = [
    ...change.otherCommands.map((command) => `also as ${asCode(command)}`),
    `${asProse(describeFiring(change))} (${asProse(describeOwner(change))}, ${asCode(formatLocation(change))})`,
    ...change.fields.map((field) => asCode(describeField(field, change.kind))),
  ];
  return [
    [
      `**${label}** ${asCode(change.command)}`,
      ...listOf(details, 'detail'),
      ...renderMarks(change.marks),
    ].join('\n'),
    ...change.code.flatMap((code) => [
      [`It runs ${titleOf(code)}`, ...renderMarks(code.marks)].join('\n'),
      code,
    ]),
  ];
};

/** Shares the room evenly, and passes on what the short diffs do not need, so that no diff crowds out another. */
const renderDiffs = (codes: CodeDiff[], room: number): Map<CodeDiff, string> => {
  let left = room;
  return new Map(
    codes
      .toSorted((a, b) => a.diff.length - b.diff.length)
      .map((code, at) => {
        const text = renderDiff(code, left / (codes.length - at));
        left -= text.length;
        return [code, text];
      }),
  );
};

/** Gives a review as Markdown of at most `limit` characters. What changed comes first, and the diffs take the rest. */
export const renderReviewMarkdown = ({
  review,
  folder = '.',
  limit = DEFAULT_LIMIT,
}: {
  review: Review;
  /** The review's paths start at this folder of the repository. */
  folder?: string;
  limit?: number;
}): string => {
  const items: Part[][] = [
    ...foldNotCompared(review.notCompared).map(({ subjects, reason }) => [
      [`⚠️ **Not compared:** ${asProse(reason)}.`, ...listOf(subjects.map(asCode), 'name')].join('\n'),
    ]),
    ...review.changes.map(partsOf),
    ...review.packages.map((each) => [
      [
        `**Package** ${asCode(each.name)} ${asProse(describePackage(each))}.`,
        ...listOf(each.otherCode.map(asCode), 'file'),
      ].join('\n'),
    ]),
  ];
  const where = folder === '.' ? '' : `, for the project in ${asCode(folder)}`;
  const head = `### ${headlineOf(review).text}\n\nCompared with ${asCode(review.base)}${where}.`;
  const parts: Part[] = [head];
  // The closing notes need this much.
  let left = limit - head.length - 170 - 2 * seeAll().length;
  const end = items.findIndex((item) => {
    const length = item.reduce((sum, part) => sum + 2 + (typeof part === 'string' ? part.length : 0), 0);
    if (length > left) return true;
    left -= length;
    parts.push(...item);
    return false;
  });
  const shown = new Set(parts);
  const diffs = renderDiffs(
    listCodeOf(review).filter((code) => code.diff && shown.has(code)),
    left,
  );
  const omitted = [...diffs.values()].filter((text) => !text).length;
  const notes = [
    omitted > 0 ? `**There is no room here for ${countOf(omitted, 'diff')}, ${seeAll()}.**` : '',
    end < 0 ? '' : `**… and ${countOf(items.length - end, 'more change')}, ${seeAll()}.**`,
  ];
  const texts = parts.map((part) => (typeof part === 'string' ? part : diffs.get(part)));
  return `${[...texts, ...notes].filter(Boolean).join('\n\n')}\n`;
};
