import type { Location } from '../domain/errors';
import type { CheckedPlan } from '../domain/Plan';
import { asPrintable, countOf } from '../support/text';
import { type Fold, foldAlike, foldFindings, foldNotices, messageOfFold, wordFold } from './fold';
import { shorten } from './markdown/escape';
import { describePlaces, subjectOf } from './wording';

// The runner cuts an annotation at 4,096 characters, and does not say so.
const MOST_CHARACTERS = 950;
// GitHub shows ten of each level, and one is kept for the step's own verdict.
const MOST_PER_LEVEL = 9;

/** A remark that GitHub shows on a line of a file. */
export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title?: string;
  text: string;
  place: Location;
}

/** Joins a few lines of anyone's text into an annotation's message, and leaves out the absent ones. */
export const asAnnotation = (...lines: (string | null | undefined)[]): string =>
  lines
    .flatMap((line) =>
      line
        ? shorten({ text: asPrintable(line), most: MOST_CHARACTERS })
            .join(' ')
            .trimEnd()
        : [],
    )
    .join('\n');

const describeDrift = (fold: Fold): string => {
  const [first] = fold;
  const role = first.author && `role: ${first.author}`;
  return fold.length > 1
    ? asAnnotation(
        `${countOf(fold.length, 'hook')} (${describePlaces(fold)})`,
        `each ${messageOfFold(fold)}`,
        role,
      )
    : asAnnotation(subjectOf(first), first.message, role);
};

/** A broken hook is an error, and so is drift that fails the step. Drift that is being fixed is a warning. */
export const listAnnotations = ({
  plan,
  isFailure,
}: {
  plan: CheckedPlan;
  isFailure: boolean;
}): Annotation[] => {
  const broken = foldAlike(plan.broken).slice(0, MOST_PER_LEVEL);
  // Each finding stands on its own line of the file, as long as they all fit.
  const drift =
    plan.findings.length <= MOST_PER_LEVEL
      ? plan.findings.map((finding): Fold => [finding])
      : foldFindings(plan.findings).flatMap(({ lines }) => lines);
  const notices = foldNotices(plan.notices).slice(0, MOST_PER_LEVEL);
  return [
    ...broken.map(([place]): Annotation => {
      const text = asAnnotation(place.command, place.message, `to fix it: ${place.fix}`, place.corrected);
      return {
        level: 'error',
        title: place.kind === 'broken' ? 'Broken hook' : 'Undeclared hook',
        text,
        place,
      };
    }),
    ...drift.slice(0, MOST_PER_LEVEL - (isFailure ? broken.length : 0)).map((fold): Annotation => {
      const [place] = fold;
      return {
        level: isFailure ? 'error' : 'warning',
        title: `Hook drift: ${place.kind}`,
        text: describeDrift(fold),
        place,
      };
    }),
    ...notices.map(
      (fold): Annotation => ({
        level: 'notice',
        text: asAnnotation(wordFold(fold), fold[0].corrected),
        place: fold[0],
      }),
    ),
  ];
};
