import { join } from 'node:path';
import { describeError } from '../../../domain/errors';
import type { HookContext } from '../../../domain/HookDefinition';
import type { AuditProject } from '../AuditProject';
import { chooseSinks, listWarnings } from '../sinks/chooseSinks';
import { deliverStep, prepareStep } from '../sinks/deliverStep';
import { summarize } from '../step/redactStep';
import {
  isAbandoned,
  makeAuditFolder,
  readJsonLines,
  removeFile,
  takeFile,
  writePrivateFile,
} from '../store/files';
import { takeFromInbox, type WaitingStep } from '../store/inbox';
import { appendToTrail } from '../store/trail';
import { writeBriefing } from './briefing';
import { describeTurn, MAX_LISTED, type TurnEnd } from './describeTurn';
import { addNote, listTurnFiles, type Origin, originOf, readNotes, turnFileOf } from './TurnNote';

const MAX_SWEPT_AT_ONCE = 20;

/** If we crash before the record is stored, the taken file is still a turn, and a later sweep finds it. */
const takeTurn = (root: string, turnFile: string, end: TurnEnd): WaitingStep[] => {
  const file = takeFile(turnFile, '.jsonl');
  if (!file) return [];
  const notes = readNotes(file);
  const asked = notes.findLast((note) => note.prompt);
  // A stop hook may send the agent back to work on the same prompt.
  if (asked && typeof end !== 'string')
    addNote(originOf({ event: end, root: asked.projectRoot }), { prompt: asked.prompt, continued: true });
  // A turn's record lists only so many commands, and each later one gets a line of its own.
  for (const { command, id, ...origin } of notes.filter((note) => note.command).slice(MAX_LISTED))
    if (command) appendToTrail({ root: root, entry: { kind: 'shell', ...origin, ...command } });
  const step = describeTurn({ notes, end });
  if (!step) removeFile(file);
  return step ? [{ file, step }] : [];
};

const takeAbandonedTurns = (root: string): WaitingStep[] =>
  listTurnFiles(root)
    .filter(isAbandoned)
    .slice(0, MAX_SWEPT_AT_ONCE)
    .flatMap((file) => takeTurn(root, file, 'interrupted'));

/** Records the steps all at once, so that together they take one time limit, and gives the warnings. */
const recordSteps = async (project: AuditProject, waiting: WaitingStep[]): Promise<string[]> => {
  const sinks = chooseSinks(project);
  const deliveries: (string[] | Promise<string[]>)[] = [];
  for (const { file, step } of waiting)
    try {
      // They are prepared one by one, so that steps reach the trail in their order.
      const delivery = deliverStep({ step: await prepareStep(step), sinks }).then((report) => {
        if (report.delivered.includes('local')) removeFile(file);
        return listWarnings(report);
      });
      deliveries.push(delivery);
    } catch (error) {
      deliveries.push([`the audit trail refused the step in ${file}: ${describeError(error)}`]);
    }
  return (await Promise.all(deliveries)).flat();
};

const MAX_REMEMBERED_WARNINGS = 50;

/** A sink that is not installed fails at every turn, and a session needs to hear that once. */
const dropRepeats = ({ projectRoot, runId }: Origin, warnings: string[]): string[] => {
  if (warnings.length === 0) return [];
  try {
    const file = join(makeAuditFolder(projectRoot), 'warnings.json');
    const given = readJsonLines<{ given: string[] }>(file)[0]?.given ?? [];
    const fresh = [...new Set(warnings)].filter((warning) => !given.includes(`${runId} ${warning}`));
    given.push(...fresh.map((warning) => `${runId} ${warning}`));
    writePrivateFile(file, JSON.stringify({ given: given.slice(-MAX_REMEMBERED_WARNINGS) }));
    return fresh;
  } catch {
    // Where nothing can be remembered, a repeat is better than silence.
    return warnings;
  }
};

/**
 * .what = Closes the session's turn when an answer ends it, or when a new prompt, a restart or an exit shows it cut short.
 * .why = No agent reports the end of a turn that the user interrupted.
 */
export const recordBoundary = async (
  ctx: HookContext,
  project: Omit<AuditProject, 'root'>,
): Promise<void> => {
  const { event, cwd: root } = ctx;
  const origin = originOf({ event, root });
  const isMidTurn = event.type === 'session:start' && event.metadata.source === 'compact';
  const own = isMidTurn
    ? []
    : takeTurn(root, turnFileOf(origin), event.type === 'prompt:response' ? event : 'interrupted');
  if (event.type === 'prompt:submit') addNote(origin, { prompt: await summarize(event.prompt) });

  const waiting = [...takeAbandonedTurns(root), ...takeFromInbox(root), ...own];
  const warnings = dropRepeats(origin, await recordSteps({ ...project, root }, waiting));
  ctx.results.push(...warnings.map((warning) => ({ warning })));
  if (event.type === 'session:start') ctx.results.push({ context: writeBriefing(origin) });
};
