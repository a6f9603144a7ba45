import type { HookContext } from '../../../domain/HookDefinition';
import type { Settings } from '../../../domain/Settings';
import { summarize } from '../step/summarize';
import { takeFromInbox, type WaitingStep } from '../store/inbox';
import { removeFile } from '../store/privateFiles';
import { isAbandoned, takeFile } from '../store/takeFile';
import { describeTurn, type TurnEnd } from './describeTurn';
import { originOf } from './originOf';
import { addNote, listTurnFiles, readNotes, turnFileOf } from './turnFiles';
import { writeBriefing } from './writeBriefing';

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
