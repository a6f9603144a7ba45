import type { HookContext } from '../../domain/HookDefinition';
import type { Settings } from '../../domain/Settings';
import { asPrintable } from '../../support/text';
import { clip, summarize } from '../step/redactStep';
import { isAbandoned, removeFile, takeFile } from '../store/files';
import { readOpenFollowUps } from '../store/followUps';
import { takeFromInbox, type WaitingStep } from '../store/inbox';
import { describeTurn, type TurnEnd } from './describeTurn';
import { addNote, listTurnFiles, type Origin, originOf, readNotes, turnFileOf } from './TurnNote';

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
const writeBriefing = ({ projectRoot, runId }: Origin): string => {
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

const MAX_SWEPT_AT_ONCE = 20;

/** if we crash before the record is stored, the taken file is still a turn, and a later sweep finds it */
const takeTurn = (turnFile: string, end: TurnEnd): WaitingStep[] => {
  const file = takeFile(turnFile, '.jsonl');
  if (!file) return [];
  const notes = readNotes(file);
  const asked = notes.findLast((note) => note.prompt);
  // a stop hook may send the agent back to work on the same prompt
  if (asked && typeof end !== 'string')
    addNote(originOf({ event: end, root: asked.projectRoot }), { prompt: asked.prompt, continued: true });
  const step = describeTurn({ notes, end });
  if (!step) removeFile(file);
  return step ? [{ file, step }] : [];
};

const takeAbandonedTurns = (root: string): WaitingStep[] =>
  listTurnFiles(root)
    .filter(isAbandoned)
    .slice(0, MAX_SWEPT_AT_ONCE)
    .flatMap((file) => takeTurn(file, 'interrupted'));

/**
 * .what = closes the session's turn when an answer ends it, or when a new prompt, a restart or an exit shows it cut short
 * .why = no agent reports the end of a turn that the user interrupted
 */
export const auditBoundary = async (ctx: HookContext, settings: Settings): Promise<void> => {
  const { event, cwd: root } = ctx;
  // Qwen Code raises an empty prompt after each tool
  if (event.type === 'prompt:submit' && !event.prompt.trim()) return;
  const origin = originOf({ event, root });
  const isMidTurn = event.type === 'session:start' && event.metadata.source === 'compact';
  const own = isMidTurn
    ? []
    : takeTurn(turnFileOf(origin), event.type === 'prompt:response' ? event : 'interrupted');
  if (event.type === 'prompt:submit') addNote(origin, { prompt: await summarize(event.prompt) });

  const waiting = [...takeAbandonedTurns(root), ...takeFromInbox(root), ...own];
  if (waiting.length > 0) {
    const warnings = await (await import('./recordSteps')).recordSteps({ waiting, root, settings });
    ctx.results.push(...warnings.map((warning) => ({ warning })));
  }
  if (event.type === 'session:start') ctx.results.push({ context: writeBriefing(origin) });
};
