import { existsSync } from 'node:fs';
import type { AgentRunContext } from '../AgentRunContext';
import { listFollowUpChanges } from '../step/listFollowUpChanges';
import { makeAuditFolder } from '../store/auditFolder';
import { removeFile } from '../store/privateFiles';
import { type BeadJob, mirrorToBead } from './mirrorToBead';
import { readJobs, sendThroughOutbox } from './outbox';

// by then it is bd that is broken, not a job, and trying the rest would only hold the agent up
const MAX_FAILURES = 5;

const describeStep = (step: AgentRunContext): string =>
  [
    `${step.runType} step by ${step.agentRole}, ${step.stepStatus} at ${step.timestamp}`,
    `run ${step.runId}, step ${step.stepId}`,
    step.outputSummary ?? '',
  ]
    .join('\n')
    .trim();

export const sendToBeads = async (input: {
  root: string;
  step: AgentRunContext;
  signal: AbortSignal;
}): Promise<void> => {
  const { root, step, signal } = input;
  const folder = makeAuditFolder(root, 'outbox-beads');
  const memory = makeAuditFolder(root, 'beads');
  const jobs = listFollowUpChanges(step).map(
    (change): BeadJob => ({ ...change, note: describeStep(step), root }),
  );

  // a job that fails holds back the later ones about its bead, to keep their order, and no others
  const deliver = async (): Promise<void> => {
    const errors: unknown[] = [];
    const heldBack = new Set<string>();
    for (const { file, job } of readJobs<BeadJob>(folder)) {
      if (job.ids.some((id) => heldBack.has(id))) continue;
      try {
        await mirrorToBead(job, { memory, cwd: existsSync(job.root) ? job.root : root, signal });
        removeFile(file);
      } catch (error) {
        for (const id of job.ids) heldBack.add(id);
        if (errors.push(error) === MAX_FAILURES) break;
      }
    }
    if (errors.length > 0) throw errors[0];
  };
  await sendThroughOutbox({ folder, jobs, signal, deliver });
};
