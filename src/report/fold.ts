import { RUNTIME_FOLDER } from '../domain/Lock';
import { type DriftKind, MESSAGE_OF_DRIFT, type Problem } from '../domain/Problem';
import { copyFolderOf, ORIGIN_FILE } from '../domain/RoleCopy';
import type { FileChange } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { wordNotice } from './wording';

const MOST_UNFOLDED = 3;

/** The problems that share one line of a report. */
export type Fold = [Problem, ...Problem[]];

const foldBy = (problems: Problem[], keyOf: (problem: Problem) => string): Fold[] =>
  [...groupBy(problems, keyOf).values()] as Fold[];

/** Doubts with one cause share a line, and so do other notices where they are many. A full report folds only equal ones. */
export const foldNotices = (notices: Problem[], isFull = false): Fold[] =>
  foldBy(notices, ({ code }) => code).flatMap((ofCause) => {
    const equal = foldBy(ofCause, (notice) => wordNotice(notice) + (isFull ? notice.corrected : ''));
    return !isFull && (ofCause[0].kind === 'suspect' || equal.length > MOST_UNFOLDED) ? [ofCause] : equal;
  });

/** Words a fold by its first notice, and counts those that say something else. */
export const wordFold = (fold: Fold): string => {
  const text = wordNotice(fold[0]);
  const { length } = fold.filter((notice) => wordNotice(notice) !== text);
  return length > 0 ? `${text} (And ${length} more of this kind.)` : text;
};

export const foldAlike = (problems: Problem[]): Fold[] => foldBy(problems, ({ message }) => message);

/** Many findings with one message share a line. So do all the others of their kind, where they are many. */
const foldKind = (findings: Problem[], mostUnfolded: number): Fold[] => {
  const alike = foldAlike(findings);
  const rest = alike.filter(({ length }) => length <= mostUnfolded).flat();
  const ofRest = rest.length > mostUnfolded ? [rest as Fold] : rest.map((finding): Fold => [finding]);
  return [...alike.filter(({ length }) => length > mostUnfolded), ...ofRest];
};

/** Findings that differ in their messages get the general one of their kind. */
export const messageOfFold = ([{ kind, message }, ...others]: Fold): string =>
  others.every((other) => other.message === message) ? message : MESSAGE_OF_DRIFT[kind as DriftKind];

/** One role's findings. With no author, they concern a file as a whole. */
export interface FindingGroup {
  author: string | null;
  lines: Fold[];
}

/** Sorts findings by role, and within a role puts the most harmful kind first. */
export const foldFindings = (findings: Problem[], mostUnfolded = MOST_UNFOLDED): FindingGroup[] =>
  [...groupBy(findings, ({ author }) => author)]
    .sort(([a], [b]) => ((a ?? '\uffff') < (b ?? '\uffff') ? -1 : 1))
    .map(([author, own]) => {
      const byKind = groupBy(own, ({ kind }): string => kind);
      const kinds = Object.keys(MESSAGE_OF_DRIFT);
      return { author, lines: kinds.flatMap((kind) => foldKind(byKind.get(kind) ?? [], mostUnfolded)) };
    });

/** Shows the runtime's files as one change to their folder, and so too those of each copied role. */
export const foldGenerated = <T extends FileChange>(changes: T[]): T[] => {
  const folderOf = ({ path }: T): string => `${copyFolderOf(path) ?? RUNTIME_FOLDER}/`;
  return Array.from(
    groupBy(changes, (change) => (change.isGenerated ? folderOf(change) : change)).values(),
    (files): T => {
      const first = files[0] as T;
      if (files.length === 1) return first;
      // Every runtime has a loader and every copy a record, so the folder comes and goes with that file.
      const marker = copyFolderOf(first.path) ? ORIGIN_FILE : 'run';
      const marked = files.find(({ path }) => path === folderOf(first) + marker);
      const textOf = (side: 'before' | 'after'): string | null => (marked?.[side] === null ? null : '');
      return { ...first, path: folderOf(first), before: textOf('before'), after: textOf('after') };
    },
  );
};
