import { randomUUID } from 'node:crypto';
import { type AnnotationProperties, error, info, notice, summary, warning } from '@actions/core';
import type { Location } from '../../domain/errors';
import { type FindingLine, foldFindings, subjectOf } from '../../report/foldFindings';
import { describePlaces, foldBroken, foldNotices, wordNotice } from '../../report/renderStatus';
import { shorten } from '../../support/markdown';
import { asPrintable, countOf } from '../../support/text';
import type { ActionRun } from '../ActionRun';

// the runner cuts an annotation at 4,096 characters, and does not say so
const MOST_CHARACTERS = 1200;

/** the runner obeys `::command::` after any indent and `##[command]` anywhere, unless it is told to stop */
export const logAsText = (text: string): void => {
  const resume = randomUUID();
  info(`::stop-commands::${resume}\n${text.trimEnd()}\n::${resume}::`);
};

/** up to three lines of anyone's text as an annotation's message */
export const asAnnotation = (lines: string[]): string =>
  lines
    .map((line) =>
      shorten({ text: asPrintable(line), most: MOST_CHARACTERS })
        .join(' ')
        .trimEnd(),
    )
    .join('\n');

export const warn = (message: string): void => warning(asAnnotation([message]));

// GitHub shows ten of each level, and one is kept for the step's own verdict
const MOST_PER_LEVEL = 9;

export const placeOf = ({ file, line }: Location): AnnotationProperties =>
  file ? { file: asPrintable(file), startLine: line ?? undefined } : {};

/** each finding on its own line of the file while they all fit, else many of a kind as one */
const chooseLines = ({ plan: { findings } }: ActionRun): FindingLine[] =>
  findings.length <= MOST_PER_LEVEL
    ? findings.map((finding) => ({ ...finding, findings: [finding] }))
    : foldFindings(findings).flatMap(({ lines }) => lines);

const describeLine = ({ message, findings }: FindingLine): string[] => {
  const [{ author }] = findings;
  const hook = subjectOf(findings[0]);
  return [
    ...(findings.length > 1
      ? [`${countOf(findings.length, 'hook')} (${describePlaces(findings)})`, `each ${message}`]
      : [...(hook ? [hook] : []), message]),
    ...(author ? [`role: ${author}`] : []),
  ];
};

/** a broken hook and drift that fails the step are errors, and drift that is being fixed a warning */
export const annotate = ({ run, isFailure }: { run: ActionRun; isFailure: boolean }): void => {
  // a path would be taken for one of the workflow's own repository
  const locate = (location: Location): AnnotationProperties =>
    run.trigger.isElsewhere ? {} : placeOf(location);
  const broken = foldBroken(run.plan.broken).slice(0, MOST_PER_LEVEL);
  for (const [first] of broken)
    error(
      asAnnotation([...(first.command ? [first.command] : []), first.message, `to fix it: ${first.fix}`]),
      { title: 'Broken hook', ...locate(first) },
    );
  for (const line of chooseLines(run).slice(0, MOST_PER_LEVEL - (isFailure ? broken.length : 0)))
    (isFailure ? error : warning)(asAnnotation(describeLine(line)), {
      title: `Hook drift: ${line.kind}`,
      ...locate(line.findings[0]),
    });
  for (const [each] of foldNotices(run.plan.notices).slice(0, MOST_PER_LEVEL))
    notice(asAnnotation([wordNotice(each)]), locate(each));
};

/** some runners that play GitHub's workflows have no job summary */
export const writeSummary = async (markdown: string): Promise<void> => {
  if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(markdown).write();
};
