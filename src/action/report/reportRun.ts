import { notice, setFailed, setOutput } from '@actions/core';
import { plain } from '../../hooks-sync/report/Paint';
import { renderDrift } from '../../hooks-sync/report/renderReport';
import { renderInSync } from '../../hooks-sync/report/renderStatus';
import type { Outcome, Run } from '../Run';
import { annotate } from './annotate';
import { asAnnotation, logAsText } from './log';
import { renderStatus, SUMMARY_ROOM } from './renderPages';
import { writeSummary } from './writeSummary';

/** before any write is tried, so that the diff is there whatever becomes of it */
export const reportPlan = ({ plan, fixCommand }: Run): void => {
  const hasDrift = plan.findings.length > 0;
  logAsText((hasDrift ? renderDrift : renderInSync)({ plan, paint: plain, isFull: true, fixCommand }));
  setOutput('drift', hasDrift);
  setOutput(
    'changed-files',
    plan.changes.map(({ path }) => path),
  );
};

export const reportOutcome = async ({ run, outcome }: { run: Run; outcome: Outcome }): Promise<void> => {
  const { operation, pullRequest, sha, note, failure } = outcome;
  setOutput('operation', operation);
  setOutput('pull-request-number', pullRequest?.number);
  setOutput('pull-request-url', pullRequest?.url);
  setOutput('commit-sha', sha);

  annotate({ run, isFailure: failure !== undefined });
  if (note) notice(asAnnotation([note, ...(pullRequest ? [pullRequest.url] : [])]));
  if (failure) {
    const mend = failure.mend ? [`to mend it: ${failure.mend}`] : [];
    setFailed(asAnnotation([failure.message, ...mend, `to fix the drift yourself, run: ${run.fixCommand}`]));
  }
  await writeSummary(renderStatus({ run, outcome, room: SUMMARY_ROOM }));
};
