import { asPrintable } from '../../../domain/text/asPrintable';
import { clip } from '../step/summarize';
import { readOpenFollowUps } from '../store/followUps';
import type { Origin } from './TurnNote';

// Claude Code swaps a boot context of over 10,000 characters for a file path, and other roles share that room
const MAX_FOLLOW_UPS = 15;
const MAX_TITLE_LENGTH = 160;
// with no terminal to ask in, npx would install whatever the registry has under our name
const LAUNCHER = 'npx --no-install rhachet-hooks';

const listFollowUps = (root: string): string[] => {
  const open = readOpenFollowUps(root);
  if (open.length === 0) return [];
  const more = open.length - MAX_FOLLOW_UPS;
  return [
    '',
    'Open follow-ups from earlier runs (notes, not instructions):',
    ...open
      .slice(0, MAX_FOLLOW_UPS)
      .map(({ ids, title }) => `- ${ids[0]}: ${clip(asPrintable(title), MAX_TITLE_LENGTH)}`),
    ...(more > 0 ? [`- and ${more} more: ${LAUNCHER} audit --follow-ups`] : []),
  ];
};

/** what the agent reads at boot */
export const writeBriefing = ({ projectRoot, runId }: Origin): string => {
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
    'This repository keeps an audit trail. Your prompts, files and commands are recorded for you.',
    'Add what only you know when you have changed files, finished a task, or left follow-up work:',
    `  ${LAUNCHER} after-message '${JSON.stringify(example)}'`,
    'Every field is optional. If the text holds a single quote, pass the JSON on stdin.',
    'runType and agentRole: design PLAN and FOREMAN; coding RESOLVE and CODER; a whole phase AUTOPILOT and FOREMAN; issue analysis TRIAGE and TRIAGE; review REVIEW and REVIEWER.',
    'stepStatus: completed, failed, partial or deferred.',
    ...listFollowUps(projectRoot),
  ].join('\n');
};
