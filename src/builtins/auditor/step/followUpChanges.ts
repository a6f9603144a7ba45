import { sha256 } from '../../../support/sha256';
import type { AgentRunContext } from '../AgentRunContext';

// `crypto` is slow to load, and most hook calls need no digest.
export const digestOf = (text: string): string => sha256(text).slice(0, 10);

export interface FollowUpChange {
  /** `left` opens a follow-up or repeats it. `completed` is a step that may or may not have been a follow-up. */
  action: 'left' | 'finished' | 'completed';
  /** Two changes that share any id are about the same follow-up. The first id is the one shown. */
  ids: [string, ...string[]];
  title: string;
}

const idOf = (title: string): string =>
  `fu-${digestOf(title.normalize().toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, ''))}`;

/** A step that should have delivered work is itself a follow-up until it completes. */
const listOwnChange = (step: AgentRunContext): FollowUpChange[] => {
  const { runType, stepStatus, runId, stepId } = step;
  // The end of a turn does not tell whether its task is done.
  if ((runType !== 'RESOLVE' && runType !== 'AUTOPILOT') || step.metadata.source === 'auditor') return [];
  const task = step.inputSummary ?? step.outputSummary ?? `step ${stepId} of ${runId}`;
  const ids: FollowUpChange['ids'] = [idOf(task), idOf(`${runId}/${stepId}`)];
  if (stepStatus === 'completed') return [{ action: 'completed', ids, title: task }];
  return ['failed', 'partial', 'deferred'].includes(stepStatus) ? [{ action: 'left', ids, title: task }] : [];
};

/** Lists what a step closes and then what it opens, so a follow-up that it names in both ways stays open. */
export const listFollowUpChanges = (step: AgentRunContext): FollowUpChange[] => [
  ...(step.metadata.finishedFollowUps ?? []).map(
    (title): FollowUpChange => ({
      action: 'finished',
      ids: [/^fu-[0-9a-f]{10}$/i.test(title) ? title.toLowerCase() : idOf(title)],
      title,
    }),
  ),
  ...listOwnChange(step),
  ...(step.metadata.followUps ?? []).map(
    (title): FollowUpChange => ({ action: 'left', ids: [idOf(title)], title }),
  ),
];
