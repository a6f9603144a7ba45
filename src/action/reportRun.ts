import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import {
  error as annotateError,
  ExitCode,
  getInput,
  info,
  notice,
  setFailed,
  setOutput,
  summary,
  warning,
} from '@actions/core';
import { describeError, isInputError, messageOf } from '../domain/errors';
import { needsReviewer, type Review } from '../domain/Review';
import type { TestReport } from '../domain/TestReport';
import { type Annotation, asAnnotation, listAnnotations } from '../report/annotations';
import { toJsonReport } from '../report/json/jsonReports';
import { toJsonError } from '../report/json/publicShapes';
import { renderError, renderStatus, renderTests, SUMMARY_ROOM, withReview } from '../report/markdown/pages';
import { renderDrift } from '../report/terminal/renderDrift';
import { renderReview } from '../report/terminal/renderReview';
import { renderInSync } from '../report/terminal/renderStatus';
import { describeUnplayed, listFailures, renderCase } from '../report/terminal/renderTests';
import { describeBroken, describeRemedy } from '../report/wording';
import { plain } from '../support/paint';
import { asPrintable, countOf, formatJson } from '../support/text';
import type { ActionRun, Ended } from './ActionRun';

export const warn = (message: string): void => warning(asAnnotation(message));

const annotate = ({ level, title, text, place: { file, line } }: Annotation): void =>
  ({ error: annotateError, warning, notice })[level](text, {
    title,
    ...(file && { file: asPrintable(file), startLine: line ?? undefined }),
  });

/** The runner obeys `::command::` after any indent and `##[command]` anywhere, unless it is told to stop. */
const logAsText = (text: string): void => {
  const resume = randomUUID();
  info(`::stop-commands::${resume}\n${text.trimEnd()}\n::${resume}::`);
};

/** Some runners that play GitHub's workflows have no job summary. */
export const writeSummary = async (markdown: string): Promise<void> => {
  if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(markdown).write();
};

/** This reads its inputs by itself, because a run that refused one of them needs a report too. */
const writeReportFile = (makeReport: () => object): void => {
  const file = getInput('report-file');
  if (!file) return;
  const { GITHUB_WORKSPACE = '.', GITHUB_REPOSITORY = null } = process.env;
  const path = resolve(GITHUB_WORKSPACE, file);
  const subject = {
    repository: getInput('repository') || GITHUB_REPOSITORY,
    folder: posix.join(getInput('working-directory'), '.'),
  };
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, formatJson({ ...subject, ...makeReport() }));
  } catch (error) {
    warn(`could not write the report: ${messageOf(error)}`);
  }
};

const reportFailure = async (error: unknown): Promise<void> => {
  const { file, line, mend: fix } = isInputError(error) ? error : {};
  const message = describeError(error);
  process.exitCode = ExitCode.Failure;
  annotate({
    level: 'error',
    text: asAnnotation(message, fix && `to fix it: ${fix}`),
    place: { file, line },
  });
  await writeSummary(renderError({ message, fix }));
};

/** Ends a run that could not tell whether there is drift. */
export const reportError = (error: unknown): Promise<void> => {
  writeReportFile(() => ({ ...toJsonError(error), errorCode: isInputError(error) ? error.code : null }));
  return reportFailure(error);
};

/** This comes before any write, so that the log has the diff whatever becomes of the fix. */
export const reportPlan = ({ plan, fixCommand }: ActionRun): void => {
  const hasDrift = plan.findings.length > 0;
  logAsText((hasDrift ? renderDrift : renderInSync)({ plan, paint: plain, isFull: true, fixCommand }));
  setOutput('drift', hasDrift);
  setOutput('broken', plan.broken.length > 0);
  setOutput(
    'changed-files',
    plan.changes.map(({ path }) => path),
  );
};

export const reportReview = (review: Review | undefined): void => {
  if (review) logAsText(renderReview(review, { paint: plain, isFull: true }));
  setOutput('hooks-changed', needsReviewer(review));
};

export const reportOutcome = async ({ run, outcome }: Ended): Promise<void> => {
  const { operation, pullRequest, sha, note, failure } = outcome;
  reportReview(run.review);
  if (run.update)
    setOutput(
      'changed-files',
      run.files.map(({ path }) => path),
    );
  setOutput('operation', operation);
  setOutput('pull-request-number', pullRequest?.number);
  setOutput('pull-request-url', pullRequest?.url);
  setOutput('commit-sha', sha);
  writeReportFile(() => ({
    folder: run.folder,
    commit: run.checkout.sha,
    operation,
    pullRequestUrl: pullRequest?.url ?? null,
    ...toJsonReport({ plan: run.plan, isFixed: false }),
  }));

  // The path of a file in another repository would be taken for one of the workflow's own.
  for (const each of listAnnotations({ plan: run.plan, isFailure: failure !== undefined }))
    annotate(run.trigger.isElsewhere ? { ...each, place: {} } : each);
  if (note) notice(asAnnotation(note, pullRequest?.url));
  if (failure) {
    const fix = failure.fix && `to fix it: ${failure.fix}`;
    const byHand = run.update ? undefined : `to fix the drift yourself, run: ${run.fixCommand}`;
    setFailed(asAnnotation(failure.message, fix, byHand));
  } else if (run.plan.broken.length > 0)
    setFailed(
      `${describeBroken(run.plan)}. ${pullRequest && !run.trigger.pullRequest && run.repaired ? 'Merge the pull request with the repairs, and mend any other by hand.' : 'No sync can fix that.'} ${describeRemedy(run.plan)}`,
    );
  await writeSummary(withReview(run, SUMMARY_ROOM, (room) => renderStatus({ run, outcome, room })));
};

/** Drift and broken hooks have their own verdict already, so only the cases count here. */
export const reportTests = async (play: () => TestReport): Promise<void> => {
  try {
    const report = play();
    const unplayed = report.unplayed.map((hook) => `${asPrintable(describeUnplayed(hook))}\n`);
    logAsText([...report.cases.map((each) => renderCase(each, plain)), ...unplayed].join(''));
    for (const each of report.cases.filter(({ status }) => status === 'failed'))
      annotate({ level: 'error', text: asAnnotation(each.name, ...listFailures(each)), place: each });
    if (report.counts.failed > 0) setFailed(`${countOf(report.counts.failed, 'test case')} failed`);
    await writeSummary(renderTests(report));
  } catch (error) {
    await reportFailure(error);
  }
};
