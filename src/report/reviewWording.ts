import { withoutOpening } from '../domain/pluginCommand';
import type {
  CodeDiff,
  EntryChange,
  Mark,
  NotCompared,
  PackageChange,
  Review,
  ReviewedHook,
  RuntimeChange,
} from '../domain/Review';
import { groupBy } from '../domain/values';
import { countOf } from '../support/text';

export const listCodeOf = ({ changes }: Review): CodeDiff[] =>
  changes.flatMap((change): CodeDiff[] =>
    change.kind === 'code' ? [change] : 'code' in change ? change.code : [],
  );

const listMarksOf = (review: Review): Mark[] => [
  ...review.changes.flatMap((change) => ('code' in change ? change.marks : [])),
  ...listCodeOf(review).flatMap(({ marks }) => marks),
];

const joinWords = (parts: string[]): string =>
  parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('');

const counted = (count: number, noun: string): string[] => (count > 0 ? [countOf(count, noun)] : []);

/** The first line says whether anything that runs has changed, and never passes what was not compared as unchanged. */
export const headlineOf = (review: Review): { text: string; isQuiet: boolean } => {
  const { changes, hooksChanged, packages, notCompared } = review;
  if (changes.length === 0 && notCompared.some(({ subject }) => subject === review.base))
    return { text: 'What runs could not be compared', isQuiet: false };
  const otherCode = packages.reduce((sum, each) => sum + each.otherCode.length, 0);
  const beside = changes.filter((change) => change.kind === 'code' && change.hooks.length === 0).length;
  const changed = [
    ...counted(hooksChanged, 'hook'),
    ...counted(beside, 'file').map((files) => `${files} beside hooks' scripts`),
    ...counted(changes.filter(({ kind }) => kind === 'setting').length, 'setting'),
    ...(changes.some(({ kind }) => kind === 'runtime') ? ['the runtime'] : []),
    ...counted(otherCode, 'other file').map((files) => `${files} of role packages`),
  ];
  const gaps = counted(notCompared.length, 'thing').map((things) => `${things} could not be compared`);
  if (changed.length === 0)
    return {
      text: gaps[0] ? `No change was found, but ${gaps[0]}` : 'Nothing that runs has changed',
      isQuiet: !gaps[0],
    };
  const warnings = [
    ...counted(listMarksOf(review).length, 'mark').map((marks) => `${marks} to look at`),
    ...counted(listCodeOf(review).filter(({ opaque }) => opaque).length, 'unreadable file'),
    ...gaps,
  ];
  const withoutHooks = beside > 0 ? 'What runs may have changed' : 'No hook has changed, but these have';
  const subject = hooksChanged > 0 ? 'What runs has changed' : withoutHooks;
  return { text: `${subject}: ${[joinWords(changed), ...warnings].join('; ')}`, isQuiet: false };
};

/** Says when and where a hook fires, as in `PreToolUse Bash, in claudecode and codex`. */
export const describeFiring = ({ events, agents }: ReviewedHook): string =>
  `${events.join(' / ')}, in ${joinWords(agents)}`;

/** A plugin names no event, since it picks its own as it loads. */
export const describeRunning = (hook: ReviewedHook): string =>
  `runs at ${describeFiring(hook)}`.replace(/^runs at (?=as it decides)/, 'runs ');

export const BESIDE_HOOKS = "it lies among hooks' scripts, and we cannot tell whether one of them uses it";

export const describeOwner = ({ author, scope }: ReviewedHook): string => author ?? scope ?? 'hand-written';

const openingIn = (value: unknown): string =>
  typeof value === 'string' ? value.slice(0, value.length - withoutOpening(value).length) : '';

export const describeField = (
  { name, before, after }: EntryChange['fields'][number],
  kind: string,
): string => {
  // A plugin's long opening would hide the change, so it is shown only where it differs.
  const isOpeningKept = openingIn(before) === openingIn(after);
  const show = (value: unknown): string => {
    if (typeof value !== 'string') return value === null ? 'not set' : JSON.stringify(value);
    return isOpeningKept ? withoutOpening(value) : value;
  };
  return `${name}: ${kind === 'added' ? '' : `${show(before)} → `}${show(after)}`;
};

export const nameOfCode = ({ file, script }: CodeDiff): string =>
  script === null ? file : `${file}, script ${script}`;

/** Gives the size of a change, as in `+3 -1`, or why it has no diff. */
export const sizeOfCode = ({ diff, opaque, status, formChanges = [] }: CodeDiff): string => {
  if (opaque) return `${status}, and ${opaque}, so no one can read it`;
  const count = (sign: string): number => diff.split('\n').filter((line) => line[0] === sign).length;
  if (status === 'changed')
    return [...(diff ? [`+${count('+')} -${count('-')}`] : []), ...formChanges].join(', ');
  return status === 'added' ? `${countOf(count('+'), 'line')}, new to the hooks` : 'deleted';
};

export const describeMark = ({ line, reason }: Mark): string =>
  `${line === null ? 'it' : `line ${line}`} ${reason}`;

export const describeRuntime = ({ before, version, isKnownRelease }: RuntimeChange): string =>
  `${before && before !== version ? `${before} → ` : ''}${version ?? 'of no version'}, ${isKnownRelease ? 'a known release' : 'which is NO RELEASE that this rhachet-hooks knows, and runs at every hook call'}`;

export const describePackage = ({ before, version, otherCode }: PackageChange): string =>
  `${before === null ? `${version}, new` : `${before} → ${version}`}: ${otherCode.length === 0 ? 'no other file' : countOf(otherCode.length, 'other file')} of code changed`;

/** Joins the subjects that have one reason. */
export const foldNotCompared = (all: NotCompared[]): { subjects: string[]; reason: string }[] =>
  Array.from(
    groupBy(all, ({ reason }) => reason),
    ([reason, own]) => ({ reason, subjects: own.map(({ subject }) => subject) }),
  );
