import { error as annotateError, ExitCode, notice, setFailed, setOutput } from '@actions/core';
import { describeError, isInputError, toJsonError } from '../../domain/errors';
import { toJsonReport } from '../../report/renderJson';
import { renderDrift } from '../../report/renderReport';
import { describeBroken, renderInSync } from '../../report/renderStatus';
import { plain } from '../../support/paint';
import type { ActionRun, Outcome } from '../ActionRun';
import { annotate, asAnnotation, logAsText, placeOf, writeSummary } from './log';
import { renderFailure, renderStatus, SUMMARY_ROOM } from './renderPages';
import { writeReportFile } from './reportFile';

/** ends a run that could not tell whether there is drift */
export const reportError = async (error: unknown): Promise<void> => {
  const { file, line, code = null, mend: fix } = isInputError(error) ? error : {};
  const message = describeError(error);
  process.exitCode = ExitCode.Failure;
  annotateError(asAnnotation([message, ...(fix ? [`to fix it: ${fix}`] : [])]), placeOf({ file, line }));
  writeReportFile(() => ({ ...toJsonError(error), errorCode: code }));
  await writeSummary(
    ['### The hooks could not be checked', ...renderFailure({ message, fix }), ''].join('\n\n'),
  );
};

/** before any write is tried, so that the diff is there whatever becomes of it */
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

export const reportOutcome = async ({
  run,
  outcome,
}: {
  run: ActionRun;
  outcome: Outcome;
}): Promise<void> => {
  const { operation, pullRequest, sha, note, failure } = outcome;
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

  annotate({ run, isFailure: failure !== undefined });
  if (note) notice(asAnnotation([note, ...(pullRequest ? [pullRequest.url] : [])]));
  if (failure) {
    const fix = failure.fix ? [`to fix it: ${failure.fix}`] : [];
    setFailed(asAnnotation([failure.message, ...fix, `to fix the drift yourself, run: ${run.fixCommand}`]));
  } else if (run.plan.broken.length > 0)
    setFailed(
      `${describeBroken(run.plan.broken)}, which no sync can fix. To accept one, list its command under the setting "allowBroken".`,
    );
  await writeSummary(renderStatus({ run, outcome, room: SUMMARY_ROOM }));
};
