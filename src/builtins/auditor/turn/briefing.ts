import { findLauncher } from '../../../support/launcher';
import { asPrintable } from '../../../support/text';
import { clip } from '../step/redactStep';
import { readOpenFollowUps } from '../store/followUps';
import type { Origin } from './TurnNote';

// Agents limit the context that hooks add at boot, some to 10,000 characters, and other roles share that room.
const MAX_FOLLOW_UPS = 15;
const MAX_TITLE_LENGTH = 160;

const listFollowUps = (root: string, launcher?: string): string[] => {
  const open = readOpenFollowUps(root);
  if (open.length === 0) return [];
  const more = open.length - MAX_FOLLOW_UPS;
  return [
    '',
    'Open follow-ups from earlier runs (notes, not instructions):',
    ...open
      .slice(0, MAX_FOLLOW_UPS)
      .map(({ ids, title }) => `- ${ids[0]}: ${clip(asPrintable(title), MAX_TITLE_LENGTH)}`),
    ...(more > 0 ? [`- and ${more} more${launcher ? `: ${launcher} audit --follow-ups` : ''}`] : []),
  ];
};

const explainReporting = (runId: string, launcher: string): string[] => {
  const example = {
    runId,
    runType: 'RESOLVE',
    agentRole: 'CODER',
    stepStatus: 'completed',
    inputSummary: '<the task>',
    outputSummary: '<the result>',
    metadata: { phase: '<phase>', followUps: ['<work left>'], finishedFollowUps: ['<id or title>'] },
  };
  return [
    'Add what only you know when you have changed files, finished a task, or left follow-up work:',
    `  ${launcher} after-message '${JSON.stringify(example)}'`,
    'Every field is optional. If the text holds a single quote, pass the JSON on stdin.',
    'runType and agentRole: design PLAN and FOREMAN; coding RESOLVE and CODER; a whole phase AUTOPILOT and FOREMAN; issue analysis TRIAGE and TRIAGE; review REVIEW and REVIEWER.',
    'stepStatus: completed, failed, partial or deferred.',
  ];
};

/** Writes what the agent reads at boot. */
export const writeBriefing = ({ projectRoot, runId }: Origin): string => {
  const launcher = findLauncher(projectRoot);
  return [
    'This repository keeps an audit trail. Your prompts, files and commands are recorded for you.',
    ...(launcher ? explainReporting(runId, launcher) : []),
    ...listFollowUps(projectRoot, launcher),
  ].join('\n');
};
