import { ownCommand } from '../../support/launcher';
import type { AuditSink } from './AgentHookRunner';
import type { AgentRunContext } from './AgentRunContext';
import type { AuditProject } from './AuditProject';
import { chooseSinks, listWarnings } from './sinks/chooseSinks';
import { deliverStep, prepareStep } from './sinks/deliverStep';
import { listFollowUpChanges } from './step/followUpChanges';
import { type FollowUp, findFollowUp, readOpenFollowUps } from './store/followUps';
import { isTrailReadOnly, leaveInInbox } from './store/inbox';

export interface MessageOutcome {
  status: 'recorded' | 'queued' | 'failed';
  step: AgentRunContext;
  sinks: string[];
  warnings: string[];
}

const listUnknownFinished = (step: AgentRunContext, open: FollowUp[]): string[] =>
  listFollowUpChanges(step)
    .filter((change) => change.action === 'finished' && !findFollowUp(open, change))
    .map(({ title }) => `"${title}" is no open follow-up; \`${ownCommand()} audit --follow-ups\` lists them`);

/** Records the step that an agent reports about itself. */
export const recordMessage = async (input: AuditProject & { step: unknown }): Promise<MessageOutcome> => {
  const { root } = input;
  const isSandboxed = isTrailReadOnly(root);
  const inbox: AuditSink = { name: 'inbox', afterStep: (step) => leaveInInbox({ root, step }) };
  const open = readOpenFollowUps(root);
  const step = await prepareStep(input.step);
  const report = await deliverStep({ step, sinks: isSandboxed ? [inbox] : chooseSinks(input) });
  return {
    status: report.delivered.length === 0 ? 'failed' : isSandboxed ? 'queued' : 'recorded',
    step,
    sinks: report.delivered,
    warnings: [...listWarnings(report), ...listUnknownFinished(step, open)],
  };
};
