import { type AnnotationProperties, error, notice, warning } from '@actions/core';
import type { Location } from '../../domain/errors';
import { asPrintable } from '../../domain/text/asPrintable';
import { countOf } from '../../domain/text/countOf';
import { describePlaces, type FindingLine, foldFindings } from '../../hooks-sync/report/foldFindings';
import { subjectOf } from '../../hooks-sync/report/subjectOf';
import type { Run } from '../Run';
import { asAnnotation } from './log';

// GitHub shows ten of each level, and one is kept for the step's own verdict
const MOST_PER_LEVEL = 9;

export const placeOf = ({ file, line }: Location): AnnotationProperties =>
  file ? { file: asPrintable(file), startLine: line ?? undefined } : {};

/** each finding on its own line of the file while they all fit, else many of a kind as one */
const chooseLines = ({ plan: { findings } }: Run): FindingLine[] =>
  findings.length <= MOST_PER_LEVEL
    ? findings.map((finding) => ({ ...finding, findings: [finding] }))
    : foldFindings(findings).flatMap(({ lines }) => lines);

const describeLine = ({ problem, findings }: FindingLine): string[] => {
  const [{ author }] = findings;
  const hook = subjectOf(findings[0]);
  return [
    ...(findings.length > 1
      ? [`${countOf(findings.length, 'hook')} (${describePlaces(findings)})`, `each ${problem}`]
      : [...(hook ? [hook] : []), problem]),
    ...(author ? [`role: ${author}`] : []),
  ];
};

/** drift that fails the step is an error, and drift that is being fixed a warning */
export const annotate = ({ run, isFailure }: { run: Run; isFailure: boolean }): void => {
  // a path would be taken for one of the workflow's own repository
  const locate = (location: Location): AnnotationProperties =>
    run.trigger.isElsewhere ? {} : placeOf(location);
  for (const line of chooseLines(run).slice(0, MOST_PER_LEVEL))
    (isFailure ? error : warning)(asAnnotation(describeLine(line)), {
      title: `Hook drift: ${line.kind}`,
      ...locate(line.findings[0]),
    });
  for (const each of run.plan.notices.slice(0, MOST_PER_LEVEL))
    notice(asAnnotation([each.message]), locate(each));
};
